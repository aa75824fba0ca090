#include "stored_level.h"

#include "engine_files.h"
#include "leafcast/cook/cook.h"
#include "leafcast/leaf/level_checks.h"
#include "leafcast/scene/bsp_scene.h"

namespace leafcast::godot {
namespace {

void keep_textures_of(const Level& level, uint32_t index, std::vector<bool>& kept) {
    const Model model = level.model(index);
    for (const SpriteImage& image : model.sprite_images) kept[image.texture] = true;
    for (const Skin& skin : model.skins) {
        const Material& material = level.materials[skin.material];
        kept[material.texture] = true;
        for (const uint32_t frame :
             level.frames.subspan(material.cycles[0].first, material.cycles[0].count))
            kept[frame] = true;
    }
}

std::vector<bool> textures_of_effects(const Level& level) {
    const GameEntities& entities = level.game_entities;
    std::vector<bool> kept(level.textures.size());
    kept[level.settings->font.texture] = true;
    for (const uint32_t texture : level.shell_texture) kept[texture] = true;
    const auto keep_sprite = [&](uint32_t model) {
        if (model < level.models.size() &&
            level.model_header(model).settings.kind == ModelKind::Sprite)
            keep_textures_of(level, model, kept);
    };
    for (const Beam& beam : entities.beams) keep_sprite(beam.sprite);
    for (const Emitter& emitter : entities.emitters) {
        keep_sprite(emitter.sprite);
        keep_sprite(emitter.streak);
    }
    const bool any_may_turn = std::ranges::any_of(
        entities.renders, [](const RenderKeys& keys) { return needs_effects(keys.on_a_model()); });
    const std::vector<bool> loose = loose_actors(level);
    for (uint32_t i = 0; i < loose.size(); ++i) {
        const Actor& actor = level.actors[i];
        if (loose[i] || needs_effects(actor.appearance) ||
            (any_may_turn && !level.value_of(actor.entity, "targetname").empty()))
            keep_textures_of(level, actor.model, kept);
    }
    return kept;
}

/// A scene that has no Level still has the map's trees and its entities' keys, which is all that
/// its rules need.
std::vector<std::byte> block_from_metadata(const Variant& map) {
    const Variant trees = meta_of(map, "bsp_data");
    if (trees.is_nil())
        refuse(Code::WrongKind, "it is not an imported map, or a GoldSrcBSP that is built");
    Warnings of_faces;
    const auto bytes = trees.as<Buffer>();
    Bsp bsp = require(read_bsp(bytes, of_faces));
    for (const Variant& child : items_of(map.call("get_children"))) {
        const Variant keys = meta_of(child, "entity");
        if (keys.is_nil()) continue;
        child.call("set_meta", "entity_number", bsp.entities.size());
        Entity& entity = bsp.entities.emplace_back();
        for (const Variant& key : items_of(keys.call("keys")))
            entity.keys.emplace_back(key.as<std::string>(), keys.at(key).as<std::string>());
    }
    const EngineFiles source;
    GameFiles files(source, source.full_path("maps/saved.bsp"), {}, of_faces);
    return cook(require(build_scene(
        std::move(bsp), files, {.models = false, .sprites = false, .decals = false}, of_faces)));
}

}  // namespace

std::vector<bool> loose_actors(const Level& level) {
    std::vector<bool> loose(level.actors.size());
    for (const uint32_t piece : level.game_entities.pieces) loose[piece] = true;
    std::set<uint32_t> shown;
    for (uint32_t i = 0; i < loose.size(); ++i)
        loose[i] = loose[i] || !shown.insert(level.actors[i].entity).second;
    return loose;
}

bool needs_effects(const Appearance& appearance) {
    return appearance.effect == kDistort || appearance.effect == kHologram ||
           appearance.effect == kGlowShell;
}

Variant stored_level(const Level& whole) {
    constexpr uint32_t kColors = 256;
    const std::vector<bool> kept = textures_of_effects(whole);
    std::vector<Texture> textures(whole.textures.begin(), whole.textures.end());
    std::vector<Rgba> palettes(kColors);
    Buffer texels;
    size_t largest = 0;
    for (size_t i = 0; i < textures.size(); ++i) {
        // Textures that are not kept keep their sizes, and point at the first texels and palette.
        Texture& texture = textures[i];
        const size_t area = size_t{texture.width} * texture.height;
        const uint32_t first_texel =
            std::exchange(texture.first_texel, kept[i] ? size_of(texels) : 0);
        const uint32_t first_color = std::exchange(texture.first_color, 0);
        largest = std::max(largest, area);
        if (!kept[i]) continue;
        const Bytes own =
            whole.texels.subspan(first_texel, first_color == kNone ? sizeof(Rgba) * area : area);
        texels.insert(texels.end(), own.begin(), own.end());
        texture.first_color = first_color == kNone ? kNone : size_of(palettes);
        if (first_color != kNone)
            std::ranges::copy(whole.palettes.subspan(first_color, kColors),
                              std::back_inserter(palettes));
    }
    texels.resize(std::max(texels.size(), largest));
    std::vector<SoundEntry> sounds(whole.sounds.begin(), whole.sounds.end());
    for (SoundEntry& sound : sounds) sound.file = {};

    Level level = whole;
    level.textures = textures;
    level.palettes = palettes;
    level.texels = texels;
    level.sounds = sounds;
    level.sound_files = {};
    return Variant::of_bytes(pack_tables(level, {}), [&](std::span<uint8_t> block) {
        std::ranges::fill(block, 0);
        pack_tables(level, std::as_writable_bytes(block));
    });
}

std::vector<std::byte> block_in(const Buffer& data) {
    const auto bytes = std::as_bytes(std::span(data));
    std::vector<std::byte> block(bytes.begin(), bytes.end());
    check_level(block);
    return block;
}

std::vector<std::byte> block_of(const Variant& map) {
    const Variant level = child_of(map, "Level");
    return level.is_nil() ? block_from_metadata(map) : block_in(level["data"].as<Buffer>());
}

}  // namespace leafcast::godot
