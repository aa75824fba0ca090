#include "leafcast/check/need_list.h"

#include "leafcast/check/engine_rules.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/picture.h"
#include "leafcast/formats/text_file.h"
#include "leafcast/formats/wav.h"
#include "leafcast/scene/entities/sounds.h"
#include "leafcast/scene/map/sky.h"
#include "leafcast/scene/models/models.h"

namespace leafcast {
namespace {

using Kind = Need::Kind;
using State = Need::State;

/// Whether a name's folder and extension suit that kind. A map may name any file for anything, and
/// a file of another kind is never read nor listed.
bool is_of_kind(Kind kind, std::string_view name) {
    const std::string extension = extension_of(name);
    const bool is_content = is_content_folder(name.substr(0, name.find('/')));
    switch (kind) {
    case Kind::Sound: return is_sound_name(name);
    case Kind::Model:
    case Kind::Sprite: return is_among(extension, ".mdl .spr .bsp .glb .gltf");
    case Kind::Companion:
        return is_among(extension, ".mdl .bin .glbin .glbuf .png .jpg .jpeg .tga .bmp");
    case Kind::Picture: return is_among(extension, ".tga .bmp .png .jpg");
    case Kind::List: return is_content && is_among(extension, ".txt .gmr .gsr .cfg");
    case Kind::Script: return is_content && extension == ".as";
    default: return true;
    }
}

Result<void> try_as_picture(const File& file) {
    return file.read().and_then(read_picture).map([](const Image&) {});
}

}  // namespace

bool is_sound_name(std::string_view name) {
    return is_among(
        extension_of(name),
        ".wav .mp3 .ogg .flac .opus .aiff .au .wma .mp2 .mid .midi .mod .it .s3m .xm .fsb");
}

Need& NeedList::add(Kind kind, const std::string& name, const std::optional<File>& file,
                    Asker asker) {
    Need& need = add({kind, name});
    need.is_precached = asker == Asker::Map || asker == Asker::Game;
    if (!file) return need;
    need.file = file->path();
    const std::string found_as = files_.name_of(need.file);
    const bool is_spelt_so = found_as == name || file->is_in_an_archive() ||
                             !minds_letter_case(files_.engine()) ||
                             (asker == Asker::Game && found_as == lower_case(name));
    need.state = !is_of_kind(kind, found_as)                                   ? State::WrongKind
                 : !same_name(found_as, name) || !files_.is_mounted(need.file) ? State::Unlisted
                 : is_spelt_so                                                 ? State::Found
                                                                               : State::OtherCase;
    return need;
}

void NeedList::note(Need& need, const Result<void>& reading) {
    if (reading) return;
    need.state = State::Damaged;
    need.fault = reading.error().message;
}

void NeedList::add_fault(const std::string& words) {
    if (is_new(Kind::Map, "fault: " + words)) faults_.push_back(words);
}

bool NeedList::is_wanted(Kind kind, const std::string& name, Asker asker) {
    constexpr size_t kLongestName = 63;
    const std::string folder = kind == Kind::Sound ? "sound/" : "";
    if (name.empty() || replaced_.contains(lower_case(name)) ||
        (asker == Asker::Guess && !files_.find(folder + name)) || !is_new(kind, name))
        return false;
    if (name.size() > kLongestName && files_.engine() != MapEngine::SvenCoop)
        add_fault(formatted("{} has {} letters, and the name of a file may have {}", name,
                            name.size(), kLongestName));
    return true;
}

void NeedList::add_by_extension(std::string_view name, Asker asker) {
    if (is_among(extension_of(name), ".mdl .spr")) add_model(name, asker);
    if (is_sound_name(name)) add_sound(name, asker);
}

void NeedList::add_model(std::string_view spelt, Asker asker) {
    const std::string name = with_plain_slashes(spelt);
    const Kind kind = extension_of(name) == ".spr" ? Kind::Sprite : Kind::Model;
    if (!is_wanted(kind, name, asker)) return;
    const std::optional<File> file = files_.find(name);
    Need& need = add(kind, name, file, asker);
    if (file && need.state != State::WrongKind)
        note(need, attempt([&] { read_model(name, *file); }));
}

void NeedList::read_model(const std::string& name, const File& file) {
    const Buffer bytes = require(file.read());
    Warnings warnings;
    if (identify(bytes) == FileKind::Bsp) {
        const Report alone =
            check_alone(require(read_bsp(bytes, warnings)), files_, files_.engine());
        for (const std::string& fault : alone.faults) add_fault(formatted("{}: {}", name, fault));
        for (const LimitUse& use : alone.limits) hold_to(use, name);
        return;
    }
    if (is_gltf(bytes)) {
        add_fault(formatted("{} is glTF, which it does not read", name));
        return add_parts_of_gltf(file, bytes);
    }
    std::vector<Need*> companions;
    const std::string stem = name.substr(0, name.rfind('.'));
    const FindCompanion find = [&](const std::string& suffix) {
        const std::string companion = stem + suffix;
        std::optional<File> found = files_.find(companion);
        if (!is_new(Kind::Companion, companion)) return found;
        // The game adds the T, and Valve's own files have it in lower case.
        const std::string with_small_t = stem + lower_case(suffix);
        const bool has_small_t = found && files_.name_of(found->path()) == with_small_t;
        companions.push_back(
            &add(Kind::Companion, has_small_t ? with_small_t : companion, found, Asker::Game));
        return found;
    };
    const ModelFile model = require(read_model_file(bytes, file.path(), find, warnings));
    for (Need* companion : companions) {
        for (const Diagnostic& warning : warnings) {
            const std::string about = warning.message.substr(0, warning.message.find(": "));
            if (same_name(about, companion->file.filename().string()))
                note(*companion, tl::make_unexpected(warning));
        }
    }
    hold_to_the_engine(name, model);
    add_events_of(model, file);
}

void NeedList::add_parts_of_gltf(const File& file, Bytes bytes) {
    if (!read_gltf_) return;
    const std::string folder = Path(files_.name_of(file.path())).parent_path().generic_string();
    const ReadNamed read_named = [&](const std::string& uri) -> Result<Buffer> {
        const std::string name = with_plain_slashes(folder + "/" + uri);
        const std::optional<File> part = files_.find_from(file.path(), uri);
        if (is_new(Kind::Companion, name)) add(Kind::Companion, name, part);
        if (part) return part->read();
        return tl::make_unexpected(diagnose(Code::CannotRead, "not found"));
    };
    Warnings ignored;
    require(read_gltf_(bytes, read_named, ignored, GltfUse::AsItLooks));
}

void NeedList::hold_to_the_engine(const std::string& name, const ModelFile& model) {
    const MapEngine engine = files_.engine();
    const bool is_quakes = model.format == "Quake MDL v6" || model.format == "SPR v1";
    const bool is_half_lifes = model.format == "MDL v10" || model.format == "SPR v2";
    // Half-Life kept Quake's loader of models, though not that of its sprites.
    if (engine != MapEngine::Xash3d &&
        !(is_of_quake(engine) ? is_quakes
                              : is_half_lifes || model.tables.settings.kind == ModelKind::Morphed))
        add_fault(formatted("{} is {}, which it does not read", name, model.format));
    if (model.has_idle_image && engine != MapEngine::Xash3d)
        add_fault(formatted("{} has a group of images with a time that is not above 0", name));
    if (model.tables.settings.kind != ModelKind::Morphed) return;
    const EngineRules rules = rules_of(engine, BspFormat::Bsp29);
    const uint32_t points = model.tables.shapes[0].points.count;
    for (const LimitUse& use :
         {LimitUse{"vertices", points, rules.model_points},
          {"triangles", model.tables.corners.size() / 3, rules.model_triangles},
          {"poses", model.tables.poses.size() / std::max(points, 1U), rules.model_poses},
          {"skins", model.tables.skins.size(), rules.model_skins},
          {"rows in a skin", model.images[0].height, rules.skin_height}})
        hold_to(use, name);
}

void NeedList::hold_to(const LimitUse& use, const std::string& name) {
    if (use.limit != 0 && use.is_over())
        add_fault(formatted("{} has {} {}: the limit is {}", name, use.used, use.name, use.limit));
}

void NeedList::add_events_of(const ModelFile& model, const File& file) {
    constexpr std::array kSoundEvents{1004, 1008, 5004};
    constexpr int kOwnMuzzleFlash = 5005;  // Sven Co-op's
    // Valve's models name sounds that the game never had.
    const Asker asker = files_.is_of_base_game(file.path()) ? Asker::Guess : Asker::Playing;
    for (const Event& event : model.tables.events) {
        const std::string_view name = event.options.data();
        if (std::ranges::count(kSoundEvents, event.code) > 0 && is_sound_name(name))
            add_sound(name, asker);
        if (event.code != kOwnMuzzleFlash || extension_of(name) != ".txt") continue;
        const std::string text = add_text(Kind::List, "events/" + std::string(name));
        add_by_extension(value_in(lines_of(text), "spritename"), Asker::Playing);
    }
}

void NeedList::add_sound(std::string_view spelt, Asker asker) {
    if (spelt.starts_with('*')) spelt.remove_prefix(1);
    const std::string name = with_plain_slashes(spelt);
    if (!is_wanted(Kind::Sound, name, asker)) return;
    if (!extension_of(name).empty() && !is_sound_name(name))
        return void(add({Kind::Sound, name, State::WrongKind}));
    const std::optional<File> file = find_sound(files_, name);
    const bool is_wav = extension_of(name) == ".wav";
    // Half-Life has one place for its WAVs. Music, and Quake's later engines, have others.
    std::string folder = "sound/";
    if (file && !name.starts_with("..") && (is_of_quake(files_.engine()) || !is_wav)) {
        folder = lower_case(files_.name_of(file->path()));
        folder.resize(folder.size() - std::min(folder.size(), name.size()));
    }
    Need& need = add(Kind::Sound, with_plain_slashes(folder + name), file, asker);
    if (file && is_wav) note(need, file->read().and_then(read_wav).map([](const Sound&) {}));
}

void NeedList::add_picture(std::string_view spelt) {
    const std::string name = with_plain_slashes(spelt);
    if (name.empty() || !is_new(Kind::Picture, name)) return;
    const std::optional<File> file = files_.find(name);
    Need& need = add(Kind::Picture, name, file);
    if (file && need.state != State::WrongKind) note(need, try_as_picture(*file));
}

void NeedList::add_sky_side(const std::string& stem, const std::string& side) {
    const MapEngine engine = files_.engine();
    for (const char* joint : {"", "_"}) {
        for (const std::string extension : kPictureExtensions) {
            const std::string name = formatted("{}{}{}{}", stem, joint, side, extension);
            const std::optional<File> file = files_.find(name);
            if (!file) continue;
            // Half-Life takes no joint, and only a TGA or a BMP.
            const bool takes_any = engine == MapEngine::Xash3d || is_of_quake(engine);
            note(
                add(Kind::Sky,
                    takes_any ? name : stem + side + (extension == ".bmp" ? ".bmp" : ".tga"), file),
                try_as_picture(*file));
            return;
        }
    }
    add(Kind::Sky, stem + side + ".tga", std::nullopt);
}

void NeedList::add_sky(std::string_view name) {
    const std::string stem = with_plain_slashes("gfx/env/" + std::string(name));
    if (name.empty() || !is_new(Kind::Sky, stem)) return;
    for (const char* side : kSkySuffixes) add_sky_side(stem, side);
}

std::string NeedList::add_text(Kind kind, std::string_view spelt) {
    const std::string name = with_plain_slashes(spelt);
    if (!is_new(kind, name)) return "";
    const std::optional<File> file = files_.find(name);
    Need& need = add(kind, name, file);
    if (!file || need.state == State::WrongKind) return "";
    const Result<std::string> text = file->read_text();
    note(need, text.map([](const std::string&) {}));
    return text.value_or("");
}

void NeedList::add_sentences_in(std::string_view list) {
    const std::string text = add_text(Kind::List, list);
    const Path path = text.empty() ? Path() : needs_.back().file;
    for (Sentence& sentence : read_sentences(text)) {
        for (const std::string& sound : sentence.sounds) add_sound(sound, Asker::Guess);
        sentences_.push_back({std::move(sentence), path});
    }
}

void NeedList::add_sentence(std::string_view name) {
    constexpr const char* kGamesList = "sound/sentences.txt";
    if (!is_new(Kind::Sentence, lower_case(name))) return;
    if (const std::optional<File> list =
            std::exchange(has_games_sentences_, true) ? std::nullopt : files_.find(kGamesList)) {
        const Result<std::string> text = list->read_text();
        if (!text) note(add(Kind::List, kGamesList, list), tl::make_unexpected(text.error()));
        for (Sentence& sentence : read_sentences(text.value_or("")))
            sentences_.push_back({std::move(sentence), list->path()});
    }
    Need& need = add({Kind::Sentence, std::string(name)});
    for (const auto& [sentence, list] : sentences_) {
        if ((!same_name(sentence.name, name) && !same_name(sentence.group(), name)) ||
            (!need.file.empty() && need.file != list))
            continue;
        need.state = State::Found;
        need.file = list;
        for (const std::string& sound : sentence.sounds) add_sound(sound, Asker::Playing);
    }
}

std::vector<Need> NeedList::sorted() const {
    std::vector<Need> needs(needs_.begin(), needs_.end());
    std::ranges::stable_sort(
        needs, {}, [](const Need& need) { return std::pair(need.kind, lower_case(need.name)); });
    return needs;
}

}  // namespace leafcast
