#pragma once

#include <cstring>
#include <limits>

#include "leafcast/base/four_floats.h"
#include "leafcast/cook/land/soup.h"

namespace leafcast::baker {

/// The most triangles round a site that can still collapse, or be collapsed onto.
inline constexpr size_t kLargestFan = 24;

/// The triangles round one site, its hub, laid out to be worked on four at a time.
class Fan {
public:
    /// Where the hub's old place lies in each triangle, once the hub has moved.
    struct Places {
        /// The least of its barycentric weights, which is below 0 if it lies outside.
        std::array<float, kLargestFan> depths;
        std::array<std::array<float, kLargestFan>, 3> weights;

        /// The weights of a point of the triangle that is at or near that place.
        [[nodiscard]] vec3 within(size_t wedge) const {
            const vec3 kept =
                max(vec3(weights[0][wedge], weights[1][wedge], weights[2][wedge]), 0.0F);
            return kept / (kept.x + kept.y + kept.z);
        }
    };

    size_t count = 0;
    std::array<TriangleCorners, kLargestFan> corners;        ///< each with the hub first
    std::array<std::array<uint32_t, 2>, kLargestFan> sites;  ///< of the other two

    /// `next` and `last` are from the hub to those two.
    void add(TriangleCorners points, std::array<uint32_t, 2> rim, vec3 next, vec3 last) {
        if (count % 4 == 0) fours_[count / 4] = Four{};
        Four& four = fours_[count / 4];
        four.next.set(count % 4, next);
        four.last.set(count % 4, last);
        four.front.set(count % 4, cross(next, last));
        corners[count] = points;
        sites[count++] = rim;
    }

    [[nodiscard]] vec3 next_of(size_t wedge) const { return fours_[wedge / 4].next[wedge % 4]; }

    /// Fills in `places` for a move of the hub to next_of(along). Returns false instead if that
    /// would turn a triangle too far.
    bool try_move(size_t along, Places& places) const {
        const vec3 place = next_of(along);
        const Vectors hub{FourFloats{} + place.x, FourFloats{} + place.y, FourFloats{} + place.z};
        const auto store = [](float& first, FourFloats four) {
            std::memcpy(&first, &four, sizeof(four));
        };
        std::array<float, kLargestFan> leans;
        for (size_t first = 0; first < count; first += 4) {
            const Four& four = fours_[first / 4];
            const Vectors of_next = four.last.cross(hub);
            const Vectors of_last = hub.cross(four.next);
            const Vectors now = four.front + of_next + of_last;
            const FourFloats kept = four.front.dot(now);
            const FourFloats scale = 1 / now.dot(now);
            const std::array weights{kept * scale, of_next.dot(now) * scale,
                                     of_last.dot(now) * scale};
            // The cosine of the turn must stay above a quarter.
            store(leans[first],
                  weights[0] * greater_of(kept, FourFloats{}) - four.front.dot(four.front) / 16);
            store(places.depths[first], lesser_of(weights[0], lesser_of(weights[1], weights[2])));
            for (size_t i = 0; i < weights.size(); ++i) store(places.weights[i][first], weights[i]);
        }
        const uint32_t target = sites[along][0];
        for (size_t i = 0; i < count; ++i) {
            const bool goes = sites[i][0] == target || sites[i][1] == target;
            if (!goes && !(leans[i] > 0)) return false;
            if (goes) places.depths[i] = std::numeric_limits<float>::lowest();
        }
        return true;
    }

private:
    struct Vectors {
        FourFloats x, y, z;

        Vectors operator+(const Vectors& b) const { return {x + b.x, y + b.y, z + b.z}; }
        [[nodiscard]] FourFloats dot(const Vectors& b) const { return x * b.x + y * b.y + z * b.z; }
        [[nodiscard]] Vectors cross(const Vectors& b) const {
            return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
        }

        vec3 operator[](size_t i) const { return {x[i], y[i], z[i]}; }
        void set(size_t i, vec3 value) {
            x[i] = value.x;
            y[i] = value.y;
            z[i] = value.z;
        }
    };
    struct Four {
        Vectors next, last, front;
    };

    std::array<Four, kLargestFan / 4> fours_;
};

}  // namespace leafcast::baker
