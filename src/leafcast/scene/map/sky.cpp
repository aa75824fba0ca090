#include "leafcast/scene/map/sky.h"

#include <algorithm>

#include "leafcast/scene/map/texture_loader.h"

namespace leafcast {
namespace {

constexpr Rgba kNoSky{128, 128, 128, 255};

using Sides = std::array<std::optional<SceneTexture>, kSkySuffixes.size()>;

bool has_any(const Sides& sides) {
    return std::ranges::any_of(sides, [](const auto& side) { return side.has_value(); });
}

Sides find_sides(const std::string& name, GameFiles& files, Warnings& warnings) {
    Sides sides;
    for (const char* joint : {"", "_"}) {
        if (name.empty() || has_any(sides)) break;
        for (size_t i = 0; i < sides.size(); ++i) {
            sides[i] = find_picture(files, "gfx/env/" + name + joint + kSkySuffixes[i], warnings);
        }
    }
    return sides;
}

void add_box(Scene& scene, Sides& sides) {
    scene.sky = {SkyKind::Box, static_cast<uint32_t>(scene.textures.size())};
    const Image grey(1, 1, kNoSky);
    for (size_t i = 0; i < sides.size(); ++i) {
        scene.textures.push_back(sides[i] ? std::move(*sides[i]) : texture_from(grey));
        scene.textures.back().name = std::string("sky_") + kSkySuffixes[i];
        scene.textures.back().traits.clamped = true;
    }
}

/// The right half of a Quake sky texture is the far layer. The left half is the near one, in
/// which index 0 is clear.
void add_clouds(Scene& scene, const SceneTexture& both) {
    const uint32_t width = both.width / 2;
    std::array<SceneTexture, 2> layers;
    for (uint32_t i = 0; i < layers.size(); ++i) {
        const bool near_layer = i == 1;
        SceneTexture& layer = layers[i] = {both.name, width, both.height, both.palette, {}, {}};
        layer.traits.masked = near_layer;
        if (near_layer) layer.palette[0].a = 0;
        for (size_t y = 0; y < both.height; ++y) {
            const uint8_t* row = &both.texels[y * both.width + (near_layer ? 0 : width)];
            layer.texels.insert(layer.texels.end(), row, row + width);
        }
    }
    scene.sky = {SkyKind::Clouds, static_cast<uint32_t>(scene.textures.size())};
    scene.textures.insert(scene.textures.end(), layers.begin(), layers.end());
}

std::string missing_sides(const std::string& name, const Sides& sides) {
    if (!has_any(sides)) return formatted("gfx/env/{}{{{}}}", name, joined(kSkySuffixes, ","));
    std::vector<std::string> names;
    for (size_t i = 0; i < sides.size(); ++i) {
        if (!sides[i]) names.push_back("gfx/env/" + name + kSkySuffixes[i]);
    }
    return joined(names, ", ");
}

std::string usual_sky(Game game) {
    return game == Game::Quake ? "" : "desert";
}

}  // namespace

std::string sky_name(const Scene& scene) {
    for (const char* key : {"skyname", "sky", "_sky", "_skyname"}) {
        if (scene.worldspawn.has(key)) return std::string(scene.worldspawn.text(key));
    }
    return usual_sky(scene.game);
}

void build_sky(Scene& scene, GameFiles& files, Warnings& warnings) {
    const auto face = std::ranges::find_if(scene.faces, [&](const SceneFace& each) {
        return !each.hidden && scene.material_of(each).kind == MaterialKind::Sky;
    });
    if (face == scene.faces.end()) return;

    const bool quake = scene.game == Game::Quake;
    const std::string fallback = usual_sky(scene.game);
    const std::string name = sky_name(scene);
    Sides sides = find_sides(name, files, warnings);
    if (const std::string missing = missing_sides(name, sides); !name.empty() && !missing.empty()) {
        warnings.push_back(diagnose(Code::MissingSky,
                                    "sky not found: {} as .tga, .png, .bmp or .jpg; looked in {}",
                                    missing, files.describe()));
    }
    if (!has_any(sides) && name != fallback) sides = find_sides(fallback, files, warnings);

    const SceneTexture& texture = scene.textures[scene.material_of(*face).texture];
    if (!has_any(sides) && quake && !texture.palette.empty() && texture.width >= 2) {
        add_clouds(scene, texture);
    } else {
        add_box(scene, sides);
    }
}

}  // namespace leafcast
