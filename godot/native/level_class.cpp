#include "classes.h"
#include "leafcast/cook/running_level.h"

#include "leafcast/inspect/cells.h"
#include "leafcast/runtime/trace.h"
#include "map_light.h"
#include "model_light.h"
#include "stored_level.h"

namespace leafcast::godot {
namespace {

class LevelClass : public Instance {
public:
    static constexpr const char* kName = "LeafcastLevel";
    static constexpr const char* kParent = "RefCounted";

    Error load_data(const Buffer& data, float scale) {
        running_.reset();
        return try_to(kName, [&](Warnings& /*warnings*/) {
            check_scale(scale);
            space_.scale = scale;
            source_ = {};
            World& world = running_.emplace(block_in(data)).world();
            frame_ = world.build_effects(start_camera(world.level()), 1, {});
        });
    }

    [[nodiscard]] bool is_loaded() const { return running_.has_value(); }

    glm::mat4 model_light_at(vec3 position, const std::vector<float>& brightness) {
        check(position);
        const StyleValues styles = with_brightness(*frame_.styles, brightness);
        Frame styled = frame_;
        styled.styles = &styles;
        return shader_light_at(styled, space_.game_point(position), source_, space_);
    }

    bool is_light_steady_at(vec3 position) {
        model_light_at(position, {});
        return is_steady(*frame_.level, source_);
    }

    [[nodiscard]] std::string texture_at(vec3 position, vec3 normal, uint32_t model) const {
        constexpr float kReach = 4;
        check(position + normalize(normal));
        const Level& level = *frame_.level;
        if (model >= level.brush_models.size())
            refuse(Code::BadIndex, "there is no model {}", model);
        const vec3 point = space_.game_point(position);
        const vec3 out = space_.game_direction(normal) * kReach;
        // On a face's very edge the tree may lead to neither face, so it also looks a little to
        // each side.
        const vec3 across = axis_in_plane({out / kReach, 0}) / 2.0F;
        const vec3 up = cross(out / kReach, across);
        for (const vec3 aside : {vec3(0), across, -across, up, -up}) {
            const uint32_t surface =
                first_seen_surface(level, point + aside + out, point + aside - out, model).surface;
            if (surface != kNone)
                return std::string(
                    level.name_of(level.textures[level.material_of(surface).texture]));
        }
        return "";
    }

private:
    void check(vec3 position) const {
        if (!running_) refuse(Code::CannotRead, "no level is loaded");
        if (!std::isfinite(length(position))) refuse(Code::BadValue, "that is no place");
    }

    std::optional<RunningLevel> running_;
    Frame frame_;
    Space space_;
    LightSource source_{};
};

}  // namespace

void register_level() {
    Class<LevelClass>(
        "Looks up the light and textures of a map's faces. Scripts normally use the map's Level "
        "node, which calls this.")
        .method("load_data data scale", &LevelClass::load_data,
                "Loads the [code]data[/code] of a Level node. [param scale] is the size of a map "
                "unit in metres.")
        .method("is_loaded", &LevelClass::is_loaded, "Returns whether a level is loaded.")
        .method("model_light_at position brightness", &LevelClass::model_light_at,
                "Returns the model shader's [code]level_light[/code] at a point in the map's local "
                "space. [param brightness] has the brightness of each light style.")
        .method("is_light_steady_at position", &LevelClass::is_light_steady_at,
                "Returns true if no light at that point flickers or can be switched.")
        .method("texture_at position normal model", &LevelClass::texture_at,
                "Returns the name of the texture at a point in a brush model's local space, or an "
                "empty string if no face is there.");
}

}  // namespace leafcast::godot
