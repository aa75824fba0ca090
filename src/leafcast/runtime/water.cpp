#include "leafcast/runtime/water.h"

#include <cmath>

#include "leafcast/geometry/polygon.h"

namespace leafcast {
namespace {

constexpr float kTurn = 6.2831853F;

/// The games read sines from a table of 256 steps a turn.
float stepped_sine(float steps) {
    return std::sin(glm::mod(std::trunc(steps), 256.0F) * (kTurn / 256));
}

class WaterCutter {
public:
    WaterCutter(const Frame& frame, const Frustum& frustum, const Facet& face, uint32_t order,
                FramePools& pools, Pool<Polygon>& out)
        : frame_(frame),
          rules_(frame.level->settings->rules),
          frustum_(frustum),
          face_(face),
          brush_(frame.brushes[face.owner]),
          wave_height_(brush_.wave_height),
          order_(wave_height_ == 0 ? order : kNone),
          pools_(pools),
          out_(out) {}

    void add() {
        const Level& level = *frame_.level;
        const std::span<const uint32_t> corners = level.corners_of(face_.surface);
        pools_.scratch.clear();
        for (const uint32_t corner : corners) pools_.scratch.add(level.vertices[corner]);
        // Waves rise toward the eye, so that it never ends up on their wrong side.
        if (brush_.placement.to_world(pools_.scratch[0]).z >= frame_.view.eye.origin.z) {
            wave_height_ = -wave_height_;
        }
        cut(pools_.scratch.used());
    }

private:
    /// `piece` is in the model's space.
    void cut(std::span<const vec3> piece) {
        constexpr size_t kReserve = 64;  // triangles kept for the halves that wait
        if (piece.empty()) return;
        const Box bounds = Box::around(piece);
        const Box in_world = brush_.placement.to_world(bounds);
        if (frustum_.rejects(in_world.grown(kHighestWave * std::abs(wave_height_)))) return;

        const std::optional<Plane> plane = next_water_cut(bounds, rules_.water_grid);
        if (!plane) return add_fan(piece);
        if (!pools_.scratch.has_room(piece.size() + 1) || !has_room(kReserve)) {
            ++pools_.shortfall;
            return add_fan(piece);
        }
        const uint32_t held = pools_.scratch.size();
        for (const Plane& side : {*plane, plane->flipped()}) {
            const std::span<const vec3> half = clip_polygon(piece, side, pools_.scratch.room());
            pools_.scratch.resize(held + half.size());
            cut(half);
            pools_.scratch.resize(held);
        }
    }

    [[nodiscard]] bool has_room(size_t triangles) const {
        return pools_.facets.has_room(triangles) && out_.has_room(triangles) &&
               pools_.points.has_room(3 * triangles);
    }

    [[nodiscard]] MeshVertex vertex_at(vec3 point) const {
        const float time = frame_.time;
        const Level& level = *frame_.level;
        const vec2 still = level.mappings[level.surfaces[face_.surface].mapping].texture.at(point);
        const vec2 steps = (still * rules_.water_frequency + time) * (256 / kTurn);
        const vec2 sway(stepped_sine(steps.y), stepped_sine(steps.x));
        if (wave_height_ != 0) {
            const auto wave = [](float step) { return 4 * stepped_sine(step) + 8; };
            point.z += wave_height_ * (wave(160 * time + point.x + point.y) +
                                       0.8F * wave(171 * time + 5 * point.x - point.y));
        }
        return {brush_.placement.to_world(point), still + sway * rules_.water_sway, 1};
    }

    void add_fan(std::span<const vec3> piece) {
        if (!has_room(piece.size() - 2)) {
            ++pools_.shortfall;
            return;
        }
        const MeshVertex hub = vertex_at(piece[0]);
        MeshVertex previous = vertex_at(piece[1]);
        for (const vec3 point : piece.subspan(2)) {
            const MeshVertex next = vertex_at(point);
            add_triangle({hub, previous, next});
            previous = next;
        }
    }

    void add_triangle(const Triangle& triangle) {
        if (!has_area(triangle)) return;
        const Facet fitted = facet_through(triangle, face_.paint);
        Facet facet = face_;
        facet.texture = fitted.texture;
        if (wave_height_ != 0) facet.plane = fitted.plane;
        pools_.add_polygon(
            facet, std::array{triangle[0].position, triangle[1].position, triangle[2].position}, {},
            order_, out_);
    }

    const Frame& frame_;
    const Rules& rules_;
    const Frustum& frustum_;
    const Facet& face_;
    const Brush& brush_;
    float wave_height_;
    uint32_t order_;
    FramePools& pools_;
    Pool<Polygon>& out_;
};

}  // namespace

std::optional<Plane> next_water_cut(const Box& bounds, float grid) {
    constexpr float kSliver = 8;
    for (int axis = 0; axis < 3; ++axis) {
        const float at = grid * std::floor(bounds.center()[axis] / grid + 0.5F);
        if (bounds.max[axis] - at >= kSliver && at - bounds.min[axis] >= kSliver)
            return Plane::across(axis, at);
    }
    return std::nullopt;
}

void add_water(const Frame& frame, const Frustum& frustum, const Facet& face, uint32_t order,
               FramePools& pools, Pool<Polygon>& out) {
    WaterCutter(frame, frustum, face, order, pools, out).add();
}

}  // namespace leafcast
