#include "leafcast/compile/tool_textures.h"

#include "leafcast/base/text.h"
#include "leafcast/formats/miptex.h"

namespace leafcast::compiler {
namespace {

struct NamedMeaning {
    std::string_view name;
    TextureMeaning meaning;
};

constexpr NamedMeaning kWholeNames[] = {
    {"null", {Tool::Null}},
    {"skip", {Tool::Null}},
    {"solidhint", {Tool::Null}},
    {"hintskip", {Tool::Null, BrushContents::Air}},
    {"contentsolid", {Tool::Null}},
    {"contentsky", {Tool::Null, BrushContents::Sky}},
    {"bevel", {.tool = Tool::Null, .bevels = Bevels::Side}},
    {"bevelhint", {.tool = Tool::Null, .bevels = Bevels::Side}},
    {"bevelbrush", {.tool = Tool::Null, .bevels = Bevels::Brush}},
    {"clipbevel", {.tool = Tool::Clip, .bevels = Bevels::Side}},
    {"clipbevelbrush", {.tool = Tool::Clip, .bevels = Bevels::Brush}},
    {"splitface", {Tool::Hint}},
    {"hint", {Tool::Hint}},
    {"origin", {Tool::Origin}},
    {"boundingbox", {Tool::Bounds}},
    {"clip", {Tool::Clip}},
    {"cliphull1", {Tool::Clip, BrushContents::Solid, Hull::Standing}},
    {"cliphull2", {Tool::Clip, BrushContents::Solid, Hull::Large}},
    {"cliphull3", {Tool::Clip, BrushContents::Solid, Hull::Crouching}},
    {"noclip", {Tool::Passable}},
    {"nullnoclip", {Tool::Passable}},
    {"contentempty", {Tool::Null, BrushContents::Illusion}},
    {"contentwater", {Tool::Null, BrushContents::Water}},
    {"*waterskip", {Tool::Null, BrushContents::Water}},
    {"*slimeskip", {Tool::Null, BrushContents::Slime}},
    {"*lavaskip", {Tool::Null, BrushContents::Lava}},
    {"trigger", {Tool::Unlit}},
    {"aaatrigger", {Tool::Unlit}},
};

/// The prefixes that may follow the * or ! of a liquid's name.
constexpr std::pair<std::string_view, BrushContents> kFluids[] = {
    {"lava", BrushContents::Lava},          {"slime", BrushContents::Slime},
    {"cur_0", BrushContents::Current0},     {"cur_90", BrushContents::Current90},
    {"cur_180", BrushContents::Current180}, {"cur_270", BrushContents::Current270},
    {"cur_up", BrushContents::CurrentUp},   {"cur_dwn", BrushContents::CurrentDown},
};

}  // namespace

std::string stored_name(std::string_view texture) {
    return std::string(texture.substr(texture.find_last_of("/\\") + 1).substr(0, 15));
}

std::string name_for_engines(std::string_view texture) {
    std::string lower = lower_case(texture);
    if (is_sky_texture(lower) || lower.starts_with("scroll") || lower.starts_with('*'))
        return lower;
    return std::string(texture);
}

TextureMeaning meaning_of(std::string_view texture, Game game, bool by_vhlt) {
    const std::string name = lower_case(texture);
    const bool half_life = game == Game::HalfLife;
    if (by_vhlt && name == "skip") return {Tool::Null, BrushContents::Illusion};
    if (by_vhlt && name == "aaatrigger") return {Tool::Null};
    const auto* whole = std::ranges::find(kWholeNames, name, &NamedMeaning::name);
    if (whole != std::end(kWholeNames)) return whole->meaning;
    if (constexpr std::string_view kHidden = "_hidden"; half_life && name.ends_with(kHidden)) {
        TextureMeaning meaning = meaning_of(name.substr(0, name.size() - kHidden.size()), game);
        meaning.is_hidden = true;
        return meaning;
    }
    if (is_sky_texture(name)) return {Tool::Unlit, BrushContents::Sky};
    if (half_life && (name.starts_with('@') || name.starts_with("translucent")))
        return {Tool::None, BrushContents::Haze};
    if (!name.starts_with('*') && !name.starts_with('!')) return {};
    for (const auto& [prefix, contents] : kFluids) {
        if (name.substr(1).starts_with(prefix) && (half_life || contents >= BrushContents::Slime))
            return {Tool::Unlit, contents};
    }
    return {Tool::Unlit, BrushContents::Water};
}

}  // namespace leafcast::compiler
