// Finds which of a drawable tree's items are in view.
#pragma once

#include <bit>

#include "leafcast/runtime/draw/visibility.h"

namespace leafcast {

/// Tests bounding spheres against a view's four side planes and its reach.
class SphereTest {
public:
    /// Bit 0 is set if the sphere is in view at all, and bit 8 if it is wholly so.
    enum Verdict : uint32_t { Outside = 0, Crossing = 1, Inside = 0x101 };

    /// `reach` is 0 for no limit.
    SphereTest(const View& view, float reach);

    [[nodiscard, gnu::always_inline]] Verdict of(const Sphere& sphere) const {
        const vec3 offset = sphere.centre - eye_;
        // The view is symmetrical, so one test serves for left and right, and one for top and
        // bottom.
        const vec2 heights = slopes_ * dot_add(forward_, offset, 0) + widths_ -
                             abs(vec2(dot_add(left_, offset, 0), dot_add(up_, offset, 0)));
        const float least = std::min(heights.x, heights.y);
        const float square = dot_add(offset, offset, 0);
        const float outer = reach_ + sphere.radius;
        const float inner = reach_ - sphere.radius;
        // This has no branches, since the CPU could not predict them.
        const auto both = [](bool one, bool other) {
            return static_cast<uint32_t>(one) & static_cast<uint32_t>(other);
        };
        return static_cast<Verdict>(both(least >= -sphere.radius, square <= outer * outer) |
                                    both(least >= sphere.radius, square <= inner * std::abs(inner))
                                        << 8);
    }

private:
    vec3 eye_, forward_;
    vec3 left_, up_;  ///< these and the next two are divided by the length of their planes' normals
    vec2 slopes_, widths_;
    float reach_;
};

/// Culls a tree of bounding spheres. Each depth has a string of bits, in which each node above owns
/// one byte. A pass runs along one string and writes the next, with no stack, and reads only the
/// spheres that it must.
class TreeCuller {
public:
    /// It serves any tree of up to `most_items` items.
    TreeCuller(Arena& arena, uint32_t most_items);

    /// The size of all of a tree's bit strings together.
    static uint32_t bytes_for(const DrawableTree& tree);

    /// Writes to `seeds` the bit strings of the spheres that are in the PVS.
    static void seed(const Level& level, const Visibility& visibility, const DrawableTree& tree,
                     std::span<const Sphere> spheres, std::span<uint8_t> seeds);

    /// Returns a bit for each item, the lowest first, which is set if the item is in view. They are
    /// valid until the next call. With no `seeds`, the PVS hides nothing.
    std::span<const uint8_t> cull(const DrawableTree& tree, std::span<const Sphere> spheres,
                                  const SphereTest& test, std::span<const uint8_t> seeds = {});

private:
    std::span<uint8_t> seen_;
    /// Where a byte of `seen_` is not 0, this marks the spheres that are wholly in view.
    std::span<uint8_t> whole_;
};

/// Calls `visit(number)` for each bit that is set, in rising order.
template <class Visit>
[[gnu::always_inline]] inline void for_each_bit(std::span<const uint8_t> bytes, Visit visit) {
    for (uint32_t i = 0; i < bytes.size(); ++i) {
        for (uint32_t bits = bytes[i]; bits != 0; bits &= bits - 1)
            visit(8 * i + static_cast<uint32_t>(std::countr_zero(bits)));
    }
}

}  // namespace leafcast
