#pragma once

#include <map>

#include "leafcast/base/image.h"
#include "leafcast/runtime/frame.h"

#include "variant.h"

namespace leafcast::godot {

/// A value of GeometryInstance3D's `cast_shadow`.
inline constexpr int kCastsNoShadow = 0;

/// Whether something with this appearance can be seen before any render effect acts on it.
inline bool shows(const Appearance& appearance) {
    return appearance.blend == Blend::Opaque || appearance.amount > 0;
}

/// A Godot Image. `mips` is the picture, optionally followed by its whole mip chain.
Variant image_of(std::span<const Image> mips, bool has_alpha);
Variant texture_of(const Variant& image);

void set_parameter(const Variant& material, std::string_view name, const Variant& value);
/// Gives a material the shader, tint and cut of a draw state. `family` is how the name of a file in
/// `shaders/` starts.
void restyle(const Variant& material, std::string_view family, const DrawState& draw_state);
/// The fog as two texels, which all of a map's materials read: see
/// `shaders/parts/common.gdshaderinc`.
Variant image_of(const Fog& fog, Game game);

/// A level's textures, shaders and materials, each made when it is first asked for.
class Materials {
public:
    /// Further parameters for a material's shader. Materials are shared only if their keys are
    /// equal.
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

    /// What all the materials of one scene have alike.
    struct Shared {
        float unit = 1;  ///< the size of a map unit, in metres
        bool nearest = false;
        Variant fog{};
    };

    explicit Materials(const Frame& frame) : frame_(frame), level_(*frame.level) {}

    /// Sets the values for the materials that are made after this call.
    void share(const Shared& shared) { shared_ = shared; }

    /// A level's texture, with the game's gamma and mips. With `glow`, only its fullbright texels.
    const Variant& texture(uint32_t index, bool glow = false);
    const Variant& of(std::string_view family, const DrawState& draw_state, const Extras& extras);
    const Variant& of_sky();
    void give_texture(const Variant& material, uint32_t index);

    [[nodiscard]] std::string_view name_of(uint32_t texture) const {
        return level_.name_of(level_.textures[texture]);
    }

private:
    const Frame& frame_;
    const Level& level_;
    std::map<std::pair<uint32_t, bool>, Variant> textures_;
    std::map<std::tuple<std::string, uint32_t, uint32_t, Blend, uint8_t, uint8_t, bool,
                        std::vector<float>>,
             Variant>
        materials_;
    Variant sky_;
    Shared shared_;
};

}  // namespace leafcast::godot
