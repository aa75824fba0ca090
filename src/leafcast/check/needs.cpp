// What a map's own textures and entities name.
#include "leafcast/check/parts.h"
#include "leafcast/scene/entities/brushes.h"
#include "leafcast/scene/entities/entity_class.h"
#include "leafcast/scene/entities/stock_sounds.h"
#include "leafcast/scene/map/sky.h"
#include "leafcast/scene/map/texture_loader.h"

namespace leafcast {
namespace {

using Kind = Need::Kind;
using State = Need::State;
using Asker = NeedList::Asker;

/// Half-Life's own classes load these, whatever their names end in.
bool is_precached_as_a_model(std::string_view class_name, std::string_view key,
                             std::string_view value) {
    if (value.starts_with('*') || value.find(';') != std::string_view::npos) return false;
    return (key == "gibmodel" && is_among(class_name, "func_breakable func_pushable")) ||
           (key == "shootmodel" && class_name == "env_shooter") ||
           (key == "texture" && is_among(class_name, "env_beam env_laser env_lightning")) ||
           (key == "model" && is_among(class_name,
                                       "cycler cycler_sprite cycler_weapon cycler_wreckage "
                                       "env_glow env_sprite monster_furniture monster_generic"));
}

class NeedFinder {
public:
    NeedFinder(const Scene& scene, NeedList& needs)
        : scene_(scene), needs_(needs), files_(needs.files()) {}

    void find(size_t textures) {
        add_textures(std::span(scene_.textures).first(textures));
        if (scene_.sky.first_texture != kNone) needs_.add_sky(sky_name(scene_));
        for (const SceneDecal& decal : scene_.decals) add_decal(scene_.textures[decal.texture]);
        for (const auto& [entity, texture] : scene_.waiting_decals)
            add_decal(scene_.textures[texture]);
        for (const Entity& entity : scene_.entities) {
            for (const auto& [key, value] : entity.keys) add_named(entity.class_name(), key, value);
            add_implied(entity);
            if (model_number(entity) >= scene_.brush_models.size())
                needs_.add(Kind::Model, std::string(entity.text("model")), std::nullopt,
                           Asker::Playing);
        }
        // Any that no key has named are those of the entities' classes.
        for (const std::string& name : scene_.model_files) needs_.add_model(name, Asker::Game);
        for (const SceneSound& sound : scene_.sounds) needs_.add_sound(sound.name, Asker::Game);
    }

private:
    Need* add_texture(Kind kind, const SceneTexture& texture) {
        if (texture.name.empty() || !needs_.is_new(kind, lower_case(texture.name))) return nullptr;
        return &needs_.add(
            {kind, texture.name, texture.missing ? State::Missing : State::Found, texture.source});
    }

    void add_decal(const SceneTexture& texture) {
        Need* need = add_texture(Kind::Decal, texture);
        if (need && !need->file.empty() && !same_name(files_.name_of(need->file), "decals.wad"))
            need->state = State::Unlisted;
    }

    void add_textures(std::span<const SceneTexture> textures) {
        // Quake never opens a map's WADs: they were for the compiler.
        const std::string_view key =
            scene_.game == Game::Quake ? "" : scene_.worldspawn.text("wad");
        const std::vector<ListedWad> listed = find_listed_wads(files_, key);
        TextureLoader loader(files_, key, ignored_);
        std::set<Path> sources;
        bool lacks_textures = false;
        for (const SceneTexture& texture : textures) {
            Need* need = add_texture(Kind::Texture, texture);
            if (!need) continue;
            const auto holds_it = [&](const ListedWad& wad) {
                return wad.file && wad.file->path() == need->file;
            };
            if (const auto lump =
                    texture.missing ? loader.wads().find_texture(texture.name) : std::nullopt) {
                need->file = lump->archive;
                NeedList::note(*need, attempt([&] { loader.load_lump(texture.name, *lump); }));
            } else if (!need->file.empty() && std::ranges::none_of(listed, holds_it)) {
                need->state = State::Unlisted;
            }
            sources.insert(need->file);
            lacks_textures |= need->is_lacking();
        }
        for (const ListedWad& wad : listed) add_wad(wad, sources, lacks_textures);
        if (scene_.game == Game::Quake)
            needs_.add(Kind::Palette, "gfx/palette.lmp", files_.find("gfx/palette.lmp"));
    }

    void add_wad(const ListedWad& wad, const std::set<Path>& sources, bool lacks_textures) {
        // The engine passes over players' own sprays.
        const bool is_spray = wad.name.find("pldecal") != std::string::npos ||
                              wad.name.find("tempdecal") != std::string::npos;
        if (is_spray || !needs_.is_new(Kind::Wad, wad.name)) return;
        Need& need = needs_.add(Kind::Wad, wad.name, wad.file);
        if (wad.file) NeedList::note(need, files_.textures_in(*wad.file).first_error());
        // What cannot be read may hold the very textures that are lacking.
        need.unused = need.state >= State::Damaged ? !lacks_textures : !sources.contains(need.file);
    }

    /// What a class needs though the scene leaves it out.
    void add_implied(const Entity& entity) {
        const bool is_maker = entity.class_name().ends_with("maker");
        // Quake's level holds the entities of every skill and of deathmatch, and the scene only
        // some.
        const Entity made =
            is_maker ? Entity{{{"classname", std::string(entity.text("monstertype"))}}} : entity;
        if (const EntityClass& row = class_of(made, scene_.game);
            !row.is_a_guess &&
            (is_maker || (!is_in_play(entity, scene_.game) && !entity.has("model"))))
            needs_.add_model(row.model_in(scene_.worldspawn),
                             is_maker ? Asker::Game : Asker::Playing);
        const EntityClass& row = class_of(entity, scene_.game);
        if (!row.sky_key.empty()) needs_.add_sky(entity.text(row.sky_key));
        if (!row.map_key.empty() && entity.has(row.map_key)) add_map(entity.text(row.map_key));
        const SoundNames sounds = row.sounds ? row.sounds(entity, scene_.game) : SoundNames();
        for (const std::string& sound : {sounds.start, sounds.running, sounds.stop})
            needs_.add_sound(sound, Asker::Game);
    }

    void add_map(std::string_view spelt) {
        // Half-Life's code puts the name in lower case.
        const std::string name = with_plain_slashes(formatted(
            "maps/{}.bsp", scene_.game == Game::Quake ? std::string(spelt) : lower_case(spelt)));
        if (needs_.is_new(Kind::Map, name)) needs_.add(Kind::Map, name, files_.find(name));
    }

    /// The engines take a backslash to start an escape, and drop the letter after it.
    void check_slashes(std::string_view name) {
        if (files_.engine() == MapEngine::Xash3d || files_.engine() == MapEngine::SvenCoop) return;
        for (size_t at = name.find('\\'); at != std::string_view::npos;
             at = name.find('\\', at + 2)) {
            if (!is_among(name.substr(at + 1, 1), "\\ / *"))
                return needs_.add_fault(formatted(
                    "{} has a backslash, and so loses the letter after it: write /", name));
        }
    }

    /// Mods' classes name files in keys of their own, so every key is tried.
    void add_named(std::string_view class_name, std::string_view key, std::string_view value) {
        const bool is_message = key == "message";
        const bool is_for_the_screen =
            is_message && class_name != "ambient_generic" &&
            (class_name == "game_text" || value.find(' ') != std::string_view::npos);
        const bool is_for_the_compiler = key.starts_with('_') || key.starts_with("zhlt_");
        const bool names_an_entity =
            is_among(key, "targetname target killtarget globalname master");
        if (is_for_the_screen || is_for_the_compiler || names_an_entity || value.empty()) return;
        if (is_precached_as_a_model(class_name, key, value)) {
            check_slashes(value);
            return needs_.add_model(value);
        }
        const bool speaks =
            (class_name == "scripted_sentence" && key == "sentence") ||
            (class_name == "speaker" && is_message) ||
            (class_name == "ambient_generic" && is_message && value.starts_with('!'));
        // Sven Co-op puts a + before a sound that stands for a sentence, and a ; between several.
        for (std::string_view name : split(value, ";")) {
            if (name.starts_with('+') && lower_case(key).ends_with("sentence"))
                name.remove_prefix(1);
            if (is_among(extension_of(name), ".mdl .spr") || is_sound_name(name)) {
                check_slashes(name);
                needs_.add_by_extension(key == "item_icon" ? "sprites/" + std::string(name)
                                                           : std::string(name));
            } else if (speaks) {
                needs_.add_sentence(name.substr(name.starts_with('!') ? 1 : 0));
            }
        }
    }

    const Scene& scene_;
    NeedList& needs_;
    GameFiles& files_;
    Warnings ignored_;  ///< building the scene has given them
};

}  // namespace

void add_needs_of(const Scene& scene, size_t textures, NeedList& needs) {
    NeedFinder(scene, needs).find(textures);
}

}  // namespace leafcast
