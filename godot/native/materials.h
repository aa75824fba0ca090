#pragma once

#include <map>

#include "leafcast/runtime/frame.h"
#include "leafcast/scene/scene.h"
#include "variant.h"

namespace leafcast::godot {

/// A value of GeometryInstance3D's `cast_shadow`.
inline constexpr int kCastsNoShadow = 0;

/// `mips` are the picture and, if there are more, each half of the last.
Variant image_of(std::span<const Image> mips, bool has_alpha);
Variant texture_of(const Variant& image);

/// A level's textures, shaders and materials, each made when it is first asked for.
class Materials {
public:
    /// Further values for a material's shader. Two materials are one if their keys are.
    struct Extras {
        std::vector<float> key{};
        std::vector<std::pair<const char*, Variant>> values{};

        Extras& with(const char* name, float value) {
            key.insert(key.end(),
                       {static_cast<float>(std::hash<std::string_view>()(name) % 65521), value});
            values.emplace_back(name, value);
            return *this;
        }
    };

    Materials(const Scene& scene, const Frame& frame) : scene_(scene), frame_(frame) {}

    /// The size in Godot of one of the game's units, for materials made from now on.
    void set_unit(float unit) { unit_ = unit; }

    /// With the game's gamma and mips.
    const Variant& texture(uint32_t index, bool glow = false);
    /// `family` is how the name of a file in `shaders/` starts.
    const Variant& of(std::string_view family, const DrawState& draw_state, const Extras& extras);
    const Variant& of_sky();

    [[nodiscard]] const std::string& name_of(uint32_t texture) const {
        return scene_.textures[texture].name;
    }

private:
    void add_fog(const Variant& material) const;

    const Scene& scene_;
    const Frame& frame_;
    std::map<std::pair<uint32_t, bool>, Variant> textures_;
    std::map<std::tuple<std::string, uint32_t, uint32_t, Blend, uint8_t, uint8_t, bool,
                        std::vector<float>>,
             Variant>
        materials_;
    Variant sky_;
    float unit_ = 1;
};

}  // namespace leafcast::godot
