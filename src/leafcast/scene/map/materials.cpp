#include "leafcast/scene/map/materials.h"

#include <algorithm>
#include <map>

#include "leafcast/base/text.h"

namespace leafcast {
namespace {

/// Textures by the rest of their name, then by their frame's character.
using Sequences = std::map<std::string, std::map<char, uint32_t>>;

Sequences find_sequences(const Scene& scene, char prefix, char first, char last) {
    Sequences sequences;
    for (uint32_t i = 0; i < scene.materials.size(); ++i) {
        const std::string name = lower_case(scene.textures[i].name);
        if (name.size() >= 2 && name[0] == prefix && name[1] >= first && name[1] <= last) {
            sequences[name.substr(2)].try_emplace(name[1], i);
        }
    }
    return sequences;
}

std::vector<uint32_t> frames_of(const Sequences& sequences, const std::string& name) {
    std::vector<uint32_t> frames;
    const auto found = sequences.find(name.substr(2));
    if (found == sequences.end()) return frames;
    for (const auto& [character, texture] : found->second) frames.push_back(texture);
    return frames;
}

void link_animations(Scene& scene) {
    const Sequences digits = find_sequences(scene, '+', '0', '9');
    const Sequences letters = find_sequences(scene, '+', 'a', 'j');
    const auto store = [&](const std::vector<uint32_t>& frames) {
        const auto first = static_cast<uint32_t>(scene.frames.size());
        scene.frames.insert(scene.frames.end(), frames.begin(), frames.end());
        return Range{first, static_cast<uint32_t>(frames.size())};
    };
    for (Material& material : scene.materials) {
        const std::string name = lower_case(scene.textures[material.texture].name);
        if (name.size() < 2 || name[0] != '+') continue;
        const bool lettered = name[1] >= 'a' && name[1] <= 'j';
        if (!lettered && (name[1] < '0' || name[1] > '9')) continue;
        const Range own = store(frames_of(lettered ? letters : digits, name));
        const Range other = store(frames_of(lettered ? digits : letters, name));
        material.cycles = {own, other.count > 0 ? other : own};
    }
}

MaterialKind kind_of(std::string_view name, Game game) {
    if (is_sky_texture(name)) return MaterialKind::Sky;
    if (name.starts_with('*') || name.starts_with('!')) return MaterialKind::Water;
    if (game == Game::Quake) return MaterialKind::Plain;
    if (name.starts_with("water") || name.starts_with("laser")) return MaterialKind::Water;
    if (name.starts_with("scroll") || name.starts_with("{scroll")) return MaterialKind::Scroll;
    return MaterialKind::Plain;
}

/// Half-Life's water textures keep their fog in the palette.
Fog half_life_water_fog(const SceneTexture& texture) {
    Fog fog;
    if (!texture.traits.takes_gamma) return fog;  // a placeholder or a loose image
    fog.color = texture.palette[3];
    fog.density = 0.000025F * static_cast<float>(texture.palette[4].r);
    constexpr float kSkyDistance = 2048;
    fog.sky_clear = std::exp(-fog.density * kSkyDistance);
    return fog;
}

/// Quake tints the whole view under a liquid, and its maps may ask for liquids to be translucent.
void apply_quake_liquid(Material& material, std::string_view name, const Entity& worldspawn) {
    struct Liquid {
        std::string_view prefix;
        std::string_view alpha_key;
        Rgba tint;
    };
    constexpr Liquid kLiquids[] = {{"lava", "lavaalpha", {255, 80, 0, 150}},
                                   {"slime", "slimealpha", {0, 25, 5, 150}},
                                   {"tele", "telealpha", {130, 80, 50, 128}},
                                   {"", "wateralpha", {130, 80, 50, 128}}};
    const Liquid& liquid = *std::ranges::find_if(
        kLiquids, [&](const Liquid& each) { return name.substr(1).starts_with(each.prefix); });
    material.fog.color = liquid.tint;
    material.fog.clear = material.fog.sky_clear = 1 - static_cast<float>(liquid.tint.a) / 255;

    for (const std::string_view key : {std::string_view("wateralpha"), liquid.alpha_key}) {
        for (const std::string& spelling : {std::string(key), formatted("_{}", key)}) {
            const float alpha = worldspawn.number(spelling);
            if (alpha > 0) material.amount = static_cast<uint8_t>(255 * std::min(alpha, 1.0F));
        }
    }
}

}  // namespace

void build_materials(Scene& scene) {
    for (uint32_t i = 0; i < scene.textures.size(); ++i) {
        SceneTexture& texture = scene.textures[i];
        const std::string name = lower_case(texture.name);
        const bool quake = scene.game == Game::Quake;
        Material& material = scene.materials.emplace_back();
        material.texture = i;
        material.kind = kind_of(name, scene.game);
        material.cut_out = quake && texture.traits.masked;
        material.frames_per_second = quake ? 5 : 10;
        if (material.kind != MaterialKind::Water) continue;
        texture.traits.fullbright = false;
        if (quake) {
            apply_quake_liquid(material, name, scene.worldspawn);
        } else {
            material.fog = half_life_water_fog(texture);
        }
    }
    link_animations(scene);
}

std::vector<std::vector<uint32_t>> random_tile_sets(const Scene& scene) {
    const Sequences sequences = find_sequences(scene, '-', '0', '9');
    std::vector<std::vector<uint32_t>> sets(scene.materials.size());
    for (size_t i = 0; i < sets.size() && scene.game == Game::HalfLife; ++i) {
        const std::string name = lower_case(scene.textures[i].name);
        if (name.size() >= 2 && name[0] == '-' && name[1] >= '0' && name[1] <= '9') {
            sets[i] = frames_of(sequences, name);
        }
    }
    return sets;
}

uint32_t pick_random_tile(std::span<const uint32_t> variants, vec2 cell) {
    constexpr float kTableSide = 20;
    const vec2 wrapped = clamp(mod(floor(cell), kTableSide), 0.0F, kTableSide - 1);
    auto hash = static_cast<uint32_t>(wrapped.x * kTableSide + wrapped.y) + 1;
    for (int round = 0; round < 2; ++round) {
        hash *= 0x9e3779b1U;
        hash ^= hash >> 15;
    }
    return variants[hash % variants.size()];
}

}  // namespace leafcast
