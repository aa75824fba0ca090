#include <set>

#include "leafcast/check/parts.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/picture.h"
#include "leafcast/formats/sentences.h"
#include "leafcast/formats/wav.h"
#include "leafcast/scene/actor_classes.h"
#include "leafcast/scene/brushes.h"
#include "leafcast/scene/figures.h"
#include "leafcast/scene/sky.h"
#include "leafcast/scene/sounds.h"
#include "leafcast/scene/stock_sounds.h"
#include "leafcast/scene/texture_loader.h"

namespace leafcast {
namespace {

using Kind = Need::Kind;
using State = Need::State;

Path path_of(const std::optional<File>& file) {
    return file ? file->path() : Path();
}

class NeedFinder {
public:
    NeedFinder(const Scene& scene, GameFiles& files) : scene_(scene), files_(files) {}

    std::vector<Need> find(size_t textures) && {
        add_textures(std::span(scene_.textures).first(textures));
        add_sky();
        for (const SceneDecal& decal : scene_.decals) add_decal(scene_.textures[decal.texture]);
        for (const auto& [entity, texture] : scene_.waiting_decals)
            add_decal(scene_.textures[texture]);
        for (const std::string& name : scene_.figure_files) add_figure(name);
        for (const SceneSound& sound : scene_.sounds) add_sound(sound.name);
        for (const Entity& entity : scene_.entities) {
            const std::string_view class_name = entity.class_name();
            for (const auto& [key, value] : entity.keys) add_named(class_name, key, value);
            add_implied(entity);
            if (model_number(entity) >= scene_.models.size())
                add(Kind::Model, std::string(entity.text("model")), {});
        }
        std::ranges::stable_sort(needs_, {}, [](const Need& need) {
            return std::pair(need.kind, lower_case(need.name));
        });
        return std::move(needs_);
    }

private:
    /// Each spelling counts by itself, since one may be found on Linux and another not.
    bool is_new(Kind kind, const std::string& name) { return seen_.emplace(kind, name).second; }

    [[nodiscard]] State state_of(const std::string& name, const Path& file) const {
        if (file.empty()) return State::Missing;
        const std::string found_as = files_.name_of(file);
        if (!same_name(found_as, name)) return State::Unlisted;
        return found_as == name || files_.is_packed(file) ? State::Found : State::OtherCase;
    }

    /// `name` is what the game will open.
    Need& add(Kind kind, const std::string& name, const Path& file) {
        return needs_.emplace_back(Need{kind, name, state_of(name, file), file});
    }

    static void note(Need& need, const Result<void>& reading) {
        if (reading) return;
        need.state = State::Damaged;
        need.fault = reading.error().message;
    }

    Need* add_picture(Kind kind, const SceneTexture& texture) {
        if (texture.name.empty() || !is_new(kind, lower_case(texture.name))) return nullptr;
        return &needs_.emplace_back(Need{
            kind, texture.name, texture.missing ? State::Missing : State::Found, texture.source});
    }

    void add_decal(const SceneTexture& texture) {
        Need* need = add_picture(Kind::Decal, texture);
        if (need && !need->file.empty() && !same_name(files_.name_of(need->file), "decals.wad"))
            need->state = State::Unlisted;
    }

    void add_textures(std::span<const SceneTexture> textures) {
        // Quake never opens a map's WADs: they were for the compiler.
        const std::string_view key =
            scene_.game == Game::Quake ? "" : scene_.worldspawn.text("wad");
        const std::vector<ListedWad> listed = find_listed_wads(files_, key);
        WadSet wads(files_, key, ignored_);
        TextureLoader loader(files_, key, ignored_);
        for (const SceneTexture& texture : textures) {
            Need* need = add_picture(Kind::Texture, texture);
            if (!need) continue;
            if (const auto lump =
                    texture.missing ? wads.find_texture(texture.name) : std::nullopt) {
                need->file = lump->wad;
                note(*need, attempt([&] { loader.load_lump(texture.name, *lump); }));
            } else if (!need->file.empty() &&
                       std::ranges::none_of(listed, [&](const ListedWad& wad) {
                           return path_of(wad.file) == need->file;
                       })) {
                need->state = State::Unlisted;
            }
        }
        add_wads(listed);
        if (scene_.game == Game::Quake)
            add(Kind::Palette, "gfx/palette.lmp", path_of(files_.find("gfx/palette.lmp")));
    }

    /// `needs_` must hold the textures, and nothing else yet.
    void add_wads(std::span<const ListedWad> listed) {
        const bool lacks_textures = std::ranges::any_of(needs_, &Need::is_lacking);
        std::set<Path> sources;
        for (const Need& texture : needs_) sources.insert(texture.file);
        for (const ListedWad& wad : listed) {
            if (!is_new(Kind::Wad, wad.name)) continue;
            Need& need = add(Kind::Wad, wad.name, path_of(wad.file));
            if (wad.file) note(need, wad.file->read_archive(ignored_).map([](const Archive&) {}));
            // What cannot be read may hold the very textures that are lacking.
            need.unused =
                need.state >= State::Damaged ? !lacks_textures : !sources.contains(need.file);
        }
    }

    void add_sky_side(const std::string& stem, const std::string& side) {
        for (const char* joint : {"", "_"}) {
            for (const char* extension : kPictureExtensions) {
                const std::string name = formatted("{}{}{}{}", stem, joint, side, extension);
                const std::optional<File> file = files_.find(name);
                if (!file) continue;
                // Only Quake's engines take a joint.
                note(add(Kind::Sky, scene_.game == Game::Quake ? name : stem + side + extension,
                         file->path()),
                     file->read().and_then(read_picture).map([](const Image&) {}));
                return;
            }
        }
        add(Kind::Sky, stem + side + ".tga", {});
    }

    void add_sky() {
        const std::string name = sky_name(scene_);
        if (scene_.sky.first_texture == kNone || name.empty()) return;
        for (const char* side : kSkySuffixes)
            add_sky_side(with_plain_slashes("gfx/env/" + name), side);
    }

    void add_figure(std::string_view spelt) {
        const std::string name = with_plain_slashes(spelt);
        const Kind kind = lower_case(name).ends_with(".spr") ? Kind::Sprite : Kind::Model;
        if (!is_new(kind, name)) return;
        const std::optional<File> file = files_.find(name);
        const size_t first_companion = needs_.size();
        const FindCompanion find = [&](const std::string& suffix) {
            const std::string companion = name.substr(0, name.rfind('.')) + suffix;
            std::optional<File> found = files_.find(companion);
            if (is_new(Kind::Companion, companion)) add(Kind::Companion, companion, path_of(found));
            return found;
        };
        Warnings warnings;
        const Result<void> reading = attempt([&] {
            if (!file) return;
            const Buffer bytes = require(file->read());
            if (identify(bytes) == FileKind::Bsp) {
                require(read_bsp(bytes, ignored_));
            } else if (!is_gltf(bytes)) {
                require(read_figure(bytes, file->path(), find, warnings));
            }
        });
        for (Need& companion : std::span(needs_).subspan(first_companion)) {
            for (const Diagnostic& warning : warnings) {
                const std::string about = warning.message.substr(0, warning.message.find(": "));
                if (same_name(about, companion.file.filename().string()))
                    note(companion, tl::make_unexpected(warning));
            }
        }
        note(add(kind, name, path_of(file)), reading);
    }

    void add_sound(std::string_view spelt) {
        if (spelt.starts_with('*')) spelt.remove_prefix(1);
        const std::string name = with_plain_slashes(spelt);
        if (name.empty() || !is_new(Kind::Sound, name)) return;
        const std::optional<File> file = find_sound(files_, name);
        const bool is_wav = lower_case(name).ends_with(".wav");
        // Half-Life has one place for its WAVs. Music, and Quake's later engines, have others.
        std::string folder = "sound/";
        if (file && (scene_.game == Game::Quake || !is_wav)) {
            folder = lower_case(files_.name_of(file->path()));
            folder.resize(folder.size() - std::min(folder.size(), name.size()));
        }
        Need& need = add(Kind::Sound, folder + name, path_of(file));
        if (file && is_wav) note(need, file->read().and_then(read_wav).map([](const Sound&) {}));
    }

    /// One sentence, or a group of them: those that go on with a number.
    void add_sentence(std::string_view name) {
        if (!is_new(Kind::Sentence, lower_case(name))) return;
        const std::optional<File> list = files_.find("sound/sentences.txt");
        if (!sentences_)
            sentences_ = read_sentences(as_text(list ? list->read().value_or(Buffer()) : Buffer()));
        bool found = false;
        for (const Sentence& sentence : *sentences_) {
            const std::string_view group =
                std::string_view(sentence.name)
                    .substr(0, sentence.name.find_last_not_of("0123456789") + 1);
            if (!same_name(sentence.name, name) && !same_name(group, name)) continue;
            found = true;
            for (const std::string& sound : sentence.sounds) add_sound(sound);
        }
        needs_.push_back({Kind::Sentence, std::string(name), found ? State::Found : State::Missing,
                          found ? path_of(list) : Path()});
    }

    /// What a class needs though the scene leaves it out.
    void add_implied(const Entity& entity) {
        const std::string_view name = entity.class_name();
        if (name.ends_with("maker")) {
            const Entity made{{{"classname", std::string(entity.text("monstertype"))}}};
            if (const ActorClass* row = find_actor_class(scene_.game, made, scene_.worldspawn))
                add_figure(row->model);
        }
        const NoiseNames noises = name == "func_tracktrain" ? track_train_noises(entity)
                                  : name == "func_trackchange" || name == "func_trackautochange"
                                      ? platform_noises(entity, scene_.game)
                                      : NoiseNames();
        for (const std::string& sound : {noises.start, noises.running, noises.stop})
            add_sound(sound);
    }

    /// Mods' classes name files in keys of their own, so every key is tried.
    void add_named(std::string_view class_name, std::string_view key, std::string_view value) {
        const std::string extension =
            lower_case(value.substr(std::min(value.rfind('.'), value.size())));
        const bool is_message = key == "message";
        const bool speaks =
            (class_name == "scripted_sentence" && key == "sentence") ||
            (class_name == "speaker" && is_message) ||
            (class_name == "ambient_generic" && is_message && value.starts_with('!'));
        const bool is_for_the_screen =
            is_message && (class_name == "game_text" || value.find(' ') != std::string_view::npos);
        const bool is_for_the_compiler = key.starts_with('_') || key.starts_with("zhlt_");
        if (is_for_the_screen || is_for_the_compiler) return;
        if (extension == ".mdl" || extension == ".spr") {
            add_figure(value);
        } else if (extension == ".wav" || extension == ".ogg" || extension == ".mp3") {
            add_sound(value);
        } else if (speaks && !value.empty()) {
            add_sentence(value.substr(value.starts_with('!') ? 1 : 0));
        }
    }

    const Scene& scene_;
    GameFiles& files_;
    std::vector<Need> needs_;
    std::set<std::pair<Kind, std::string>> seen_;
    std::optional<std::vector<Sentence>> sentences_;
    Warnings ignored_;  ///< building the scene has given them
};

}  // namespace

std::vector<Need> needs_of(const Scene& scene, size_t textures, GameFiles& files) {
    return NeedFinder(scene, files).find(textures);
}

}  // namespace leafcast
