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
    {"hintskip", {Tool::Null, Matter::Air}},
    {"bevel", {Tool::Bevel}},
    {"bevelbrush", {Tool::Bevel}},
    {"hint", {Tool::Hint}},
    {"origin", {Tool::Origin}},
    {"boundingbox", {Tool::Ignored}},
    {"clip", {Tool::Clip}},
    {"cliphull1", {Tool::Clip, Matter::Solid, Hull::Standing}},
    {"cliphull2", {Tool::Clip, Matter::Solid, Hull::Large}},
    {"cliphull3", {Tool::Clip, Matter::Solid, Hull::Crouching}},
    {"noclip", {Tool::Passable}},
    {"contentempty", {Tool::Null, Matter::Illusion}},
    {"contentwater", {Tool::Null, Matter::Water}},
    {"*waterskip", {Tool::Null, Matter::Water}},
    {"*slimeskip", {Tool::Null, Matter::Slime}},
    {"*lavaskip", {Tool::Null, Matter::Lava}},
    {"trigger", {Tool::Unlit}},
    {"aaatrigger", {Tool::Unlit}},
};

/// After the * or ! of a liquid.
constexpr std::pair<std::string_view, Matter> kFluids[] = {
    {"lava", Matter::Lava},          {"slime", Matter::Slime},
    {"cur_0", Matter::Current0},     {"cur_90", Matter::Current90},
    {"cur_180", Matter::Current180}, {"cur_270", Matter::Current270},
    {"cur_up", Matter::CurrentUp},   {"cur_dwn", Matter::CurrentDown},
};

}  // namespace

std::string stored_name(std::string_view texture) {
    return std::string(texture.substr(texture.find_last_of("/\\") + 1).substr(0, 15));
}

TextureMeaning meaning_of(std::string_view texture, Game game) {
    const std::string name = lower_case(texture);
    const bool half_life = game == Game::HalfLife;
    const auto* whole = std::ranges::find(kWholeNames, name, &NamedMeaning::name);
    if (whole != std::end(kWholeNames)) return whole->meaning;
    if (is_sky_texture(name)) return {Tool::Unlit, Matter::Sky};
    if (half_life && (name.starts_with('@') || name.starts_with("translucent")))
        return {Tool::None, Matter::Haze};
    if (!name.starts_with('*') && !name.starts_with('!')) return {};
    for (const auto& [prefix, matter] : kFluids) {
        if (name.substr(1).starts_with(prefix) && (half_life || matter >= Matter::Slime))
            return {Tool::Unlit, matter};
    }
    return {Tool::Unlit, Matter::Water};
}

}  // namespace leafcast::compiler
