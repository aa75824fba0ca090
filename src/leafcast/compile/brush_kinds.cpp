#include "leafcast/compile/brush_kinds.h"

namespace leafcast::compiler {
namespace {

/// A brush's contents come from its sides' textures: by Quake's rule, from the first side. But
/// plain undrawn sides do not make a liquid solid, and by VHLT's rule a wall with one side of sky
/// is still a wall.
BrushContents contents_of(std::span<const TextureMeaning> meanings, LightRules rules) {
    if (std::ranges::count(meanings, Tool::Hint, &TextureMeaning::tool) > 0)
        return BrushContents::Air;
    for (const TextureMeaning& meaning : meanings) {
        if (!meaning.is_drawn() && is_open(meaning.contents)) return meaning.contents;
    }
    const auto drawn = std::ranges::find_if(meanings, &TextureMeaning::is_drawn);
    if (drawn != meanings.end() && is_fluid(drawn->contents)) return drawn->contents;
    if (rules == LightRules::Quake)
        return meanings.empty() ? BrushContents::Solid : meanings[0].contents;
    const bool has_sky =
        std::ranges::count(meanings, BrushContents::Sky, &TextureMeaning::contents) > 0;
    return has_sky && std::ranges::count(meanings, Tool::None, &TextureMeaning::tool) == 0
               ? BrushContents::Sky
               : BrushContents::Solid;
}

Brush filled_with(BrushContents contents, const ReadBrush& source, const BrushOwner& owner) {
    const Entity& entity = owner.entity;
    Brush brush = owner.solid;
    // Quake's entities are solid, whatever they wear.
    const bool keeps_contents = owner.is_world
                                    ? contents != BrushContents::Solid
                                    : contents <= BrushContents::Illusion ||
                                          (owner.game == Game::HalfLife && is_open(contents));
    if (keeps_contents) brush.contents = contents;
    const bool wears_a_liquid =
        source.has(Tool::Unlit) && entity.integer("zhlt_embedlightmap") == 0;
    // The games themselves draw both sides of an entity's liquid, but only if it wears a liquid's
    // texture.
    brush.two_sided = entity.has("_mirrorinside")
                          ? entity.integer("_mirrorinside") != 0
                          : is_fluid(contents) &&
                                (owner.is_world || (is_fluid(brush.contents) && !wears_a_liquid));
    if (seals(brush.contents) || brush.contents == BrushContents::Air) brush.detail.level = 0;
    if (brush.contents == BrushContents::Illusion)
        brush.detail.level = std::max<uint8_t>(brush.detail.level, 1);
    return brush;
}

}  // namespace

std::vector<Brush> kinds_of(const ReadBrush& brush, const BrushOwner& owner) {
    Brush kind = filled_with(contents_of(brush.meanings, owner.rules), brush, owner);
    if (brush.has(Tool::Passable)) kind.in_hull = {true};
    if (!brush.has(Tool::Clip)) return {kind};
    kind.contents = BrushContents::Solid;
    kind.in_hull = {};
    for (const TextureMeaning& meaning : brush.meanings) {
        for (size_t hull = 1; hull <= kClipHulls && meaning.tool == Tool::Clip; ++hull)
            kind.in_hull[hull] |=
                !meaning.only_hull || meaning.only_hull == static_cast<Hull>(hull);
    }
    if (!brush.has(Tool::None)) return {kind};
    return {kind, filled_with(BrushContents::Illusion, brush, owner)};
}

DetailLevel detail_level_of(const Entity& entity, BrushContents contents) {
    const auto number = [&](std::string_view key, int least) {
        return static_cast<uint8_t>(std::clamp(entity.integer(key), least, UINT8_MAX));
    };
    const bool is_detail = contents != BrushContents::Solid;
    // Quake's detail, which has no levels, cuts all that it touches.
    return {is_detail ? number("zhlt_detaillevel", 1) : uint8_t{0},
            entity.has("zhlt_detaillevel") ? number("zhlt_chopdown", 0) : uint8_t{UINT8_MAX},
            number("zhlt_chopup", 0),
            static_cast<int8_t>(
                std::clamp(entity.integer("zhlt_coplanarpriority"), INT8_MIN, INT8_MAX))};
}

}  // namespace leafcast::compiler
