#include "leafcast/compile/textures.h"

#include <set>

#include "leafcast/compile/tool_textures.h"
#include "leafcast/core/limits.h"
#include "leafcast/scene/map/texture_loader.h"

namespace leafcast::compiler {
namespace {

/// The size stated for a texture that is nowhere.
constexpr uint32_t kUnknownSide = 64;

std::string_view listed_wads_of(const Entity& world) {
    return world.text(world.has("wad") ? "wad" : "_wad");
}

/// The games find a texture's frames, and its random tiles, only among the map's own, and stop at
/// a gap. So earlier ones are named even if they are in no WAD here: the players' may have them.
void add_frames(std::vector<std::string>& names, WadSet& wads) {
    std::set<std::string> known;
    for (const std::string& name : names) known.insert(lower_case(name));
    for (std::string name : std::vector(names)) {
        if (name.size() < 2 || (name[0] != '+' && name[0] != '-')) continue;
        const char used = lower_case(name)[1];

        for (const char frame :
             std::string_view(name[0] == '+' ? "0123456789abcdefghij" : "0123456789")) {
            name[1] = frame;
            const bool must_be_there = frame < used && (frame > '9') == (used > '9') && used <= 'j';
            if ((must_be_there || wads.find_texture(name)) && known.insert(lower_case(name)).second)
                names.push_back(name);
        }
    }
}

/// A texture's record with its pixels; or nothing, if the game could not read them from the map.
std::optional<Buffer> embedded(const SceneTexture& picture, const WadSet::Lump& lump, Game game) {
    const bool half_life = game == Game::HalfLife;
    if (picture.missing || picture.palette.empty() ||
        (!half_life && lump.format != ArchiveFormat::Wad2))
        return std::nullopt;
    Buffer palette;
    for (const Rgba color : picture.palette) append(palette, std::array{color.r, color.g, color.b});
    const Result<Buffer> record = lump.file.read().and_then([&](const Buffer& bytes) {
        return write_miptex(
            {picture.name, picture.width, picture.height, {}, half_life ? Bytes(palette) : Bytes()},
            bytes);
    });
    return record ? std::optional(*record) : std::nullopt;
}

Buffer name_and_size_of(const SceneTexture& picture) {
    const glm::uvec2 size =
        picture.missing ? glm::uvec2(kUnknownSide) : glm::uvec2(picture.width, picture.height);
    return require(write_miptex({picture.name, size.x, size.y, {}, {}}, {}));
}

bool is_seen(std::string_view texture, Game game) {
    const TextureMeaning meaning = meaning_of(texture, game);
    return meaning.tool == Tool::None || is_fluid(meaning.contents) ||
           (meaning.contents == BrushContents::Sky && game == Game::Quake);
}

void warn_of_unembedded(const std::vector<std::string>& unused_wads,
                        const std::vector<std::string>& left_out, Game game, Warnings& warnings) {
    if (!unused_wads.empty())
        warnings.push_back(diagnose(Code::MissingTexture,
                                    "no texture of the map comes from {}, which was to be embedded",
                                    some_of(unused_wads)));
    if (!left_out.empty())
        warnings.push_back(diagnose(
            Code::MissingTexture,
            "the game may not show textures that are in no {}, as they cannot be embedded: {}",
            game == Game::Quake ? "WAD2" : "WAD", some_of(left_out)));
}

}  // namespace

Game game_of(const MapSource& source, GameFiles& files) {
    if (same_name(source.game, "Half-Life")) return Game::HalfLife;
    if (same_name(source.game, "Quake")) return Game::Quake;
    const auto world = std::ranges::find(source.entities, "worldspawn", &Entity::class_name);
    Warnings told_later;
    WadSet wads(files, world == source.entities.end() ? "" : listed_wads_of(*world), told_later);
    std::set<std::string_view> names;
    for (const MapEntity& entity : source.entities) {
        for (const MapBrush& brush : entity.brushes) {
            for (const MapSide& side : brush.sides) names.insert(side.texture);
        }
    }
    int lead = 0;
    for (const std::string_view name : names) {
        if (const auto lump = wads.find_texture(stored_name(name)))
            lead += lump->format == ArchiveFormat::Wad3 ? 1 : -1;
    }
    return lead > 0 || (lead == 0 && source.is_valve_220) ? Game::HalfLife : Game::Quake;
}

void name_loose_textures(MapSource& source, GameFiles& files) {
    const auto world = std::ranges::find(source.entities, "worldspawn", &Entity::class_name);
    if (world == source.entities.end()) return;
    std::map<std::string, std::vector<std::string*>> uses;
    std::set<std::string> taken;
    for (MapEntity& entity : source.entities) {
        for (MapBrush& brush : entity.brushes) {
            for (MapSide& side : brush.sides) {
                stored_name(side.texture) == side.texture
                    ? void(taken.insert(lower_case(side.texture)))
                    : uses[normal_name(side.texture)].push_back(&side.texture);
            }
        }
    }
    Warnings told_later;
    WadSet wads(files, listed_wads_of(*world), told_later);
    std::erase_if(uses, [&](const auto& use) {
        const std::string name = stored_name(use.first);
        // A WAD's can be embedded, and a tool's name is its meaning.
        const bool is_loose = !wads.find_texture(name) &&
                              meaning_of(name, Game::HalfLife).is_drawn() &&
                              std::ranges::any_of(kPictureExtensions, [&](const char* end) {
                                  return files.find(loose_stem_of(use.first) + end).has_value();
                              });
        if (!is_loose) taken.insert(name);
        return !is_loose;
    });
    check_limit(world->keys.size() + uses.size(), limits::kEntityKeys / 2,
                "loose textures with long names");
    for (const auto& [whole, sides] : uses) {
        std::string name = stored_name(whole);
        for (int number = 2; !taken.insert(name).second; ++number)
            name = formatted("{:.10}_{}", stored_name(whole), number);
        world->set(std::string(kLooseNameKey) + name, with_plain_slashes(*sides[0]));
        for (std::string* texture : sides) *texture = name;
    }
}

MapTextures gather_textures(Plan& plan, GameFiles& files, const CompileOptions& options,
                            Warnings& warnings) {
    const bool embeds_all = options.embed_textures && options.embedded_wads.empty();
    std::vector<std::string> unmatched = options.embedded_wads;
    Entity& world = plan.entities[0];
    const std::string listed(listed_wads_of(world));
    TextureLoader loader(files, listed, warnings);
    loader.take_loose_names(world);
    WadSet& wads = loader.wads();
    add_frames(plan.textures, wads);
    check_limit(plan.textures.size(), limits::kTextures, "textures");

    MapTextures textures;
    std::vector<std::string> missing;
    std::vector<std::string> left_out;
    std::vector<std::string> needed;
    const auto need = [&](const std::string& wad) {
        if (std::ranges::count(needed, wad) == 0) needed.push_back(wad);
    };
    for (const std::string& name : plan.textures) {
        const SceneTexture& picture =
            textures.pictures.emplace_back(loader.load(Miptex{name, 0, 0, {}, {}}));
        const std::optional<WadSet::Lump> lump = wads.find_texture(name);
        const auto names_its_wad = [&](const std::string& wad) {
            return lump && same_name(Path(with_plain_slashes(wad)).stem().string(),
                                     lump->archive.stem().string());
        };
        std::erase_if(unmatched, names_its_wad);
        const bool embed = embeds_all || std::ranges::any_of(options.embedded_wads, names_its_wad);
        std::optional<Buffer> record =
            embed && lump ? embedded(picture, *lump, plan.game) : std::nullopt;
        if (record) {
            textures.records.push_back(std::move(*record));
            continue;
        }
        textures.records.push_back(name_and_size_of(picture));
        if (lump) need(lump->archive.filename().string());
        if (picture.missing) {
            textures.missing.push_back(name);
            for (const std::string& wad : wads.missing()) need(wad);
            if (is_seen(name, plan.game)) missing.push_back(name);
        } else if (embed) {
            left_out.push_back(name);
        }
    }
    loader.warn_of_missing(missing);
    warn_of_unembedded(unmatched, left_out, plan.game, warnings);
    // A client refuses a map that lists a WAD that it lacks, needed or not.
    world.set("_wad", "");
    world.set("wad", joined(needed, ";"));
    // But with no key at all, Half-Life's search for a texture reads a null pointer.
    if (needed.empty() && plan.game == Game::HalfLife &&
        (!textures.missing.empty() || !left_out.empty() || !embeds_all))
        world.keys.emplace_back("wad", "");
    return textures;
}

}  // namespace leafcast::compiler
