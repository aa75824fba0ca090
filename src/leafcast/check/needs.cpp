#include <set>

#include "leafcast/check/parts.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/sentences.h"
#include "leafcast/formats/wav.h"
#include "leafcast/scene/brushes.h"
#include "leafcast/scene/figures.h"
#include "leafcast/scene/sky.h"
#include "leafcast/scene/sounds.h"

namespace leafcast {
namespace {

using Kind = Need::Kind;
using State = Need::State;

std::string with_plain_slashes(std::string_view name) {
    std::vector<std::string_view> parts = split(name, "/\\");
    std::erase(parts, ".");
    return joined(parts, "/");
}

Path path_of(const std::optional<File>& file) {
    return file ? file->path() : Path();
}

class NeedFinder {
public:
    NeedFinder(const Scene& scene, GameFiles& files) : scene_(scene), files_(files) {}

    std::vector<Need> find(size_t textures) && {
        add_textures(std::span(scene_.textures).first(textures));
        add_sky();
        for (const SceneDecal& decal : scene_.decals)
            add_picture(Kind::Decal, scene_.textures[decal.texture]);
        for (const auto& [entity, texture] : scene_.waiting_decals)
            add_picture(Kind::Decal, scene_.textures[texture]);
        for (const std::string& name : scene_.figure_files) add_figure(name);
        for (const SceneSound& sound : scene_.sounds) add_sound(sound.name);
        for (const Entity& entity : scene_.entities) {
            for (const auto& [key, value] : entity.keys) add_named(entity, key, value);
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

    /// `name` is how the file's path should end.
    Need& add(Kind kind, const std::string& name, const Path& file) {
        const bool as_spelt = files_.is_packed(file) || file.generic_string().ends_with(name);
        return needs_.emplace_back(Need{kind, name,
                                        file.empty() ? State::Missing
                                        : as_spelt   ? State::Found
                                                     : State::OtherCase,
                                        file});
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

    void add_textures(std::span<const SceneTexture> textures) {
        std::set<Path> sources;
        for (const SceneTexture& texture : textures) sources.insert(texture.source);
        std::set<Path> listed;
        // Quake never opens a map's WADs: they were for the compiler.
        for (const ListedWad& wad : find_listed_wads(
                 files_, scene_.game == Game::Quake ? "" : scene_.worldspawn.text("wad"))) {
            if (!is_new(Kind::Wad, wad.name)) continue;
            Need& need = add(Kind::Wad, wad.name, path_of(wad.file));
            need.unused = wad.file
                              ? !sources.contains(wad.file->path())
                              : std::ranges::none_of(textures, [](const SceneTexture& texture) {
                                    return texture.missing && !texture.name.empty();
                                });
            if (!wad.file) continue;
            listed.insert(wad.file->path());
            note(need, wad.file->read_archive(ignored_).map([](const Archive&) {}));
        }
        for (const SceneTexture& texture : textures) {
            Need* need = add_picture(Kind::Texture, texture);
            if (need && !need->file.empty() && !listed.contains(need->file))
                need->state = State::Unlisted;
        }
        if (scene_.game == Game::Quake)
            add(Kind::Palette, "gfx/palette.lmp", path_of(files_.find("gfx/palette.lmp")));
    }

    void add_sky() {
        const std::string name = sky_name(scene_);
        if (scene_.sky.first_texture == kNone || name.empty()) return;
        const std::string stem = with_plain_slashes("gfx/env/" + name);
        for (uint32_t side = 0; side < kSkySuffixes.size(); ++side) {
            const Path shown = scene_.sky.kind == SkyKind::Box
                                   ? scene_.textures[scene_.sky.first_texture + side].source
                                   : Path();
            const std::string found_as = lower_case(files_.name_of(shown));
            // The scene may show another sky in its place.
            if (found_as.starts_with(lower_case(stem))) {
                add(Kind::Sky, stem + found_as.substr(stem.size()), shown);
            } else {
                add(Kind::Sky, stem + kSkySuffixes[side] + ".tga", {});
            }
        }
    }

    void add_figure(std::string_view spelt) {
        const std::string name = with_plain_slashes(spelt);
        const Kind kind = lower_case(name).ends_with(".spr") ? Kind::Sprite : Kind::Model;
        if (!is_new(kind, name)) return;
        const std::optional<File> file = files_.find(name);
        const FindCompanion find = [&](const std::string& suffix) {
            const std::string companion = name.substr(0, name.rfind('.')) + suffix;
            std::optional<File> found = files_.find(companion);
            if (is_new(Kind::Companion, companion)) add(Kind::Companion, companion, path_of(found));
            return found;
        };
        const Result<void> reading = attempt([&] {
            if (!file) return;
            const Buffer bytes = require(file->read());
            if (identify(bytes) == FileKind::Bsp) {
                require(read_bsp(bytes, ignored_));
            } else {
                require(read_figure(bytes, file->path(), find, ignored_));
            }
        });
        note(add(kind, name, path_of(file)), reading);
    }

    void add_sound(std::string_view spelt) {
        if (spelt.starts_with('*')) spelt.remove_prefix(1);
        std::string name = with_plain_slashes(spelt);
        if (!is_new(Kind::Sound, name)) return;
        const std::optional<File> file = find_sound(files_, name);
        // Its folder as the game would spell it, wherever it was found.
        const std::string found_as =
            file ? lower_case(files_.name_of(file->path())) : "sound/" + name;
        name = found_as.substr(0, found_as.size() - std::min(found_as.size(), name.size())) + name;
        Need& need = add(Kind::Sound, name, path_of(file));
        if (file && lower_case(name).ends_with(".wav"))
            note(need, file->read().and_then(read_wav).map([](const Sound&) {}));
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

    /// Mods' classes name files in keys of their own, so every key is tried.
    void add_named(const Entity& entity, std::string_view key, std::string_view value) {
        const std::string extension =
            lower_case(value.substr(std::min(value.rfind('.'), value.size())));
        const bool speaks = (entity.class_name() == "scripted_sentence" && key == "sentence") ||
                            (entity.class_name() == "ambient_generic" && key == "message" &&
                             value.starts_with('!'));
        if (key.starts_with('_') || key.starts_with("zhlt_")) return;  // for the compiler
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
