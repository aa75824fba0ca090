#include "leafcast/scene/figure_library.h"

#include "leafcast/base/limits.h"
#include "leafcast/formats/identify.h"
#include "leafcast/scene/bsp_scene.h"
#include "leafcast/scene/figures.h"
#include "leafcast/scene/merge.h"

namespace leafcast {

FigureLibrary::FigureLibrary(Scene& scene, GameFiles& files, TextureLoader& textures,
                             GltfReader read_gltf, Warnings& warnings)
    : scene_(scene),
      files_(files),
      textures_(textures),
      read_gltf_(read_gltf),
      warnings_(warnings) {}

FigureLibrary::Entry FigureLibrary::placeholder() {
    if (!placeholder_)
        placeholder_ = add_figure(scene_, "placeholder", placeholder_figure(), textures_);
    return {Entry::Kind::Placeholder, *placeholder_};
}

FigureLibrary::Entry FigureLibrary::read(const File& file, const std::string& name) {
    check_limit(bytes_ + file.size(), limits::kFileBytes, "bytes of models in one level");
    bytes_ += file.size();
    const Buffer bytes = require(file.read());
    const FindCompanion find = [&](const std::string& suffix) {
        return files_.find(name.substr(0, name.rfind('.')) + suffix);
    };
    if (is_gltf(bytes)) {
        Warnings its_own;
        FigureFile figure =
            require(read_gltf_figure(bytes, file.path(), files_, read_gltf_, its_own));
        for (const Diagnostic& warning : its_own)
            warnings_.push_back(diagnose(warning.code, "{}: {}", name, warning.message));
        return {Entry::Kind::Figure, add_figure(scene_, name, std::move(figure), textures_)};
    }
    if (identify(bytes) != FileKind::Bsp) {
        return {Entry::Kind::Figure,
                add_figure(scene_, name, require(read_figure(bytes, file.path(), find, warnings_)),
                           textures_)};
    }
    // Its own entities are not shown, so a map that names itself goes no deeper.
    Warnings its_own;
    Scene other =
        require(build_scene(require(read_bsp(bytes, its_own)), find(".lit"), files_,
                            {.models = false, .sprites = false, .decals = false}, its_own));
    for (const Diagnostic& warning : its_own) {
        if (warning.code != Code::MissingPalette || scene_.game != Game::Quake) {
            warnings_.push_back(diagnose(warning.code, "{}: {}", name, warning.message));
        }
    }
    return {Entry::Kind::BrushModel, add_as_model(scene_, std::move(other))};
}

FigureLibrary::Entry FigureLibrary::place(std::string_view name) {
    const Entry entry = load(name);
    if (entry.kind == Entry::Kind::Placeholder) return entry;
    // A face of a brush costs a frame about what eight corners of a model do.
    const uint64_t cost = entry.kind == Entry::Kind::BrushModel
                              ? uint64_t{8} * scene_.models[entry.index].faces.count
                              : scene_.figures[entry.index].tables.corners.size() +
                                    scene_.figures[entry.index].tables.bones.size() +
                                    scene_.figures[entry.index].rig.joints.size();
    if (placed_ + cost <= limits::kReferences) {
        placed_ += cost;
        return entry;
    }
    warnings_.push_back(
        diagnose(Code::OverLimit,
                 "further copies of {} show a box: the limit on a level's models is {} corners",
                 name, limits::kReferences));
    return loaded_[normal_name(name)] = placeholder();
}

FigureLibrary::Entry FigureLibrary::load(std::string_view name) {
    const std::string normal = normal_name(name);
    if (const auto found = loaded_.find(normal); found != loaded_.end()) return found->second;
    scene_.figure_files.emplace_back(name);
    const std::optional<File> file = files_.find(name);
    if (!file) {
        missing_.emplace_back(name);
        return loaded_[normal] = placeholder();
    }
    const Result<Entry> entry = attempt([&] { return read(*file, normal); });
    if (!entry) warnings_.push_back(unusable(*file, entry.error()));
    return loaded_[normal] = entry ? *entry : placeholder();
}

void FigureLibrary::warn_of_missing() const {
    if (missing_.empty()) return;
    warnings_.push_back(diagnose(Code::MissingModel,
                                 "missing models and sprites show a box: {}; looked in {}",
                                 some_of(missing_), files_.describe()));
}

}  // namespace leafcast
