#pragma once

#include "leafcast/base/diagnostics.h"
#include "leafcast/geometry/transform.h"
#include "variant.h"

namespace leafcast::godot {

inline constexpr float kUsualScale = 0.025F;

inline void check_scale(float scale) {
    if (!(scale > 0) || std::isinf(scale))
        refuse(Code::BadValue, "scale_factor cannot be {}", scale);
}

/// Between the games' space and Godot's, by goldsrc-godot's axes: a map's (x, y, z) is (-x, z, y),
/// and a model's is (x, z, -y).
struct Space {
    float scale = kUsualScale;
    bool of_model = false;

    [[nodiscard]] vec3 direction(vec3 v) const {
        return of_model ? vec3(v.x, v.z, -v.y) : vec3(-v.x, v.z, v.y);
    }
    [[nodiscard]] vec3 point(vec3 v) const { return direction(v) * scale; }
    [[nodiscard]] vec3 game_direction(vec3 v) const {
        return of_model ? vec3(v.x, -v.z, v.y) : vec3(-v.x, v.z, v.y);
    }
    [[nodiscard]] vec3 game_point(vec3 v) const { return game_direction(v) / scale; }

    [[nodiscard]] Box game_box(const Aabb& box) const {
        return Box::around(
            std::array{game_point(box.position), game_point(box.position + box.size)});
    }

    [[nodiscard]] Aabb box(const Box& in_game) const {
        const Box own = Box::around(std::array{point(in_game.min), point(in_game.max)});
        return {own.min, own.size()};
    }

    [[nodiscard]] std::vector<vec3> points(std::span<const vec3> in_game) const {
        std::vector<vec3> converted(in_game.size());
        std::ranges::transform(in_game, converted.begin(), [this](vec3 v) { return point(v); });
        return converted;
    }

    /// The transform of a node whose geometry has itself been converted to this space.
    [[nodiscard]] Transform3D transform(const Transform& placement) const {
        const auto axis = [&](vec3 own) { return direction(placement.turn(game_direction(own))); };
        return with_axes(axis({1, 0, 0}), axis({0, 1, 0}), axis({0, 0, 1}),
                         point(placement.origin));
    }

    /// The transform of a node that faces -Z, as Godot's own do.
    [[nodiscard]] Transform3D facing(const Transform& placement) const {
        return with_axes(direction(-placement.left), direction(placement.up),
                         direction(-placement.forward), point(placement.origin));
    }

    static Transform3D with_axes(vec3 x, vec3 y, vec3 z, vec3 origin) {
        return {{vec3(x.x, y.x, z.x), vec3(x.y, y.y, z.y), vec3(x.z, y.z, z.z)}, origin};
    }
};

inline glm::mat4 matrix_of(const Transform3D& transform) {
    glm::mat4 matrix(transpose(glm::mat3(transform.rows[0], transform.rows[1], transform.rows[2])));
    matrix[3] = vec4(transform.origin, 1);
    return matrix;
}

/// Between the games' space and Godot's global one, for a map wherever it now stands.
class Placing {
public:
    Placing(const Variant& map, Space space)
        : to_godot_(matrix_of(map["global_transform"].as<Transform3D>()) *
                    matrix_of(Space::with_axes(space.point({1, 0, 0}), space.point({0, 1, 0}),
                                               space.point({0, 0, 1}), vec3(0)))),
          to_game_(inverse(to_godot_)) {}

    [[nodiscard]] vec3 point(vec3 v) const { return to_godot_ * vec4(v, 1); }
    [[nodiscard]] vec3 way(vec3 v) const { return to_godot_ * vec4(v, 0); }
    [[nodiscard]] vec3 game_point(vec3 v) const { return to_game_ * vec4(v, 1); }
    [[nodiscard]] vec3 game_way(vec3 v) const { return to_game_ * vec4(v, 0); }

    /// The global transform of a node that faces -Z.
    [[nodiscard]] Transform3D facing(const Transform& placement) const {
        return Space::with_axes(normalize(way(-placement.left)), normalize(way(placement.up)),
                                normalize(way(-placement.forward)), point(placement.origin));
    }
    [[nodiscard]] Transform game_facing(const Transform3D& transform) const {
        const glm::mat4 own = to_game_ * matrix_of(transform);
        return {-normalize(vec3(own[2])), -normalize(vec3(own[0])), normalize(vec3(own[1])),
                own[3]};
    }

private:
    glm::mat4 to_godot_, to_game_;
};

/// Godot's layers count from 1.
constexpr uint32_t layer_bit(uint32_t layer) {
    return 1U << (layer - 1);
}

/// The render layer of everything that a map's own light lights.
inline constexpr uint32_t kMapRenderLayer = layer_bit(2);

/// The physics layers, which docs/godot.md lists.
enum PhysicsLayer : uint32_t {
    kSolid = layer_bit(1),
    kPlayer = layer_bit(2),
    kWater = layer_bit(3),
    kSky = layer_bit(9),
    kHitBoxes = layer_bit(10),
    kClips = layer_bit(11),
    kFaces = layer_bit(12),
    kTriggers = layer_bit(13),
    kLadders = layer_bit(14),
    kFittings = layer_bit(15),
};

}  // namespace leafcast::godot
