#include "leafcast/scene/models/model_library.h"

#include "leafcast/core/limits.h"
#include "leafcast/formats/identify.h"
#include "leafcast/scene/bsp_scene.h"
#include "leafcast/scene/map/merge.h"
#include "leafcast/scene/map/side_files.h"
#include "leafcast/scene/models/models.h"
#include "leafcast/scene/models/worlds.h"

namespace leafcast {
namespace {

/// Counts the points and triangles of a glTF model or world.
uint64_t records_in(const ModelFile& model) {
    uint64_t count = model.rig.points.size() + model.tables.corners.size() / 3;
    for (const ModelFile& member : model.cast) count += records_in(member);
    for (const std::vector<MeshPart>& parts : model.scenery.meshes) {
        for (const MeshPart& part : parts) count += part.points.size() + part.triangles.size();
    }
    return count;
}

}  // namespace

ModelLibrary::ModelLibrary(Scene& scene, GameFiles& files, TextureLoader& textures,
                           GltfReader read_gltf, Warnings& warnings)
    : scene_(scene),
      files_(files),
      textures_(textures),
      read_gltf_(read_gltf),
      warnings_(warnings) {}

ModelLibrary::Entry ModelLibrary::placeholder() {
    if (!placeholder_)
        placeholder_ = add_model(scene_, "placeholder", placeholder_model(), textures_);
    return {Entry::Kind::Placeholder, *placeholder_};
}

Buffer ModelLibrary::bytes_of(const File& file) {
    check_limit(bytes_ + file.size(), limits::kFileBytes, "bytes of models in one level");
    bytes_ += file.size();
    return require(file.read());
}

void ModelLibrary::pass_on(const Warnings& warnings, const std::string& name) {
    for (const Diagnostic& warning : warnings) {
        if (warning.code != Code::MissingPalette || scene_.game != Game::Quake)
            warnings_.push_back(diagnose(warning.code, "{}: {}", name, warning.message));
    }
}

ModelFile ModelLibrary::gltf_of(const File& file, const std::string& name, GltfUse use) {
    // Bytes are no measure here: any number of primitives may share one accessor.
    check_limit(gltf_records_, limits::kLevelGltfRecords,
                "points and triangles of glTF in one level");
    Warnings its_own;
    Result<ModelFile> model =
        read_gltf_model(bytes_of(file), file.path(), files_, read_gltf_, use, its_own);
    if (!model && model.error().code == Code::OverLimit) gltf_records_ += limits::kRigPoints;
    if (!model) throw Diagnostic(model.error());
    gltf_records_ += records_in(*model);
    pass_on(its_own, name);
    return std::move(*model);
}

bool ModelLibrary::place_world(std::string_view name, const Actor& place) {
    const std::optional<File> file = files_.find(name);
    if (!file) return false;
    const std::string normal = normal_name(name);
    const Result<void> outcome = attempt([&] {
        add_world(scene_, normal, gltf_of(*file, normal, GltfUse::World), place, textures_);
    });
    outcome ? void(scene_.model_files.emplace_back(name))
            : warnings_.push_back(unusable(*file, outcome.error()));
    return outcome.has_value();
}

ModelLibrary::Entry ModelLibrary::read(const File& file, const std::string& name) {
    if (is_gltf(require(file.read(0, kTextStartBytes))))
        return {Entry::Kind::Model,
                add_model(scene_, name, gltf_of(file, name, GltfUse::Model), textures_)};
    const Buffer bytes = bytes_of(file);
    const FindCompanion find = [&](const std::string& suffix) {
        return files_.find(name.substr(0, name.rfind('.')) + suffix);
    };
    if (identify(bytes) != FileKind::Bsp) {
        return {
            Entry::Kind::Model,
            add_model(scene_, name, require(read_model_file(bytes, file.path(), find, warnings_)),
                      textures_)};
    }
    // Its own entities are not shown, so a map that names itself goes no deeper.
    Warnings its_own;
    Bsp bsp = require(read_bsp(bytes, its_own));
    if (const std::optional<File> lit = find(".lit")) take_lit(bsp, file, *lit, its_own);
    Scene other = require(build_scene(
        std::move(bsp), files_,
        {.models = false, .sprites = false, .decals = false, .effects = false}, its_own));
    pass_on(its_own, name);
    return {Entry::Kind::BrushModel, add_as_model(scene_, std::move(other))};
}

ModelLibrary::Entry ModelLibrary::place(std::string_view name) {
    const Entry entry = load(name);
    if (entry.kind == Entry::Kind::Placeholder) return entry;
    // A face of a brush costs a frame about what eight corners of a model do.
    const uint64_t cost = entry.kind == Entry::Kind::BrushModel
                              ? uint64_t{8} * scene_.brush_models[entry.index].faces.count
                              : scene_.models[entry.index].tables.corners.size() +
                                    scene_.models[entry.index].tables.bones.size() +
                                    scene_.models[entry.index].rig.joints.size();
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

ModelLibrary::Entry ModelLibrary::load(std::string_view name) {
    const std::string normal = normal_name(name);
    if (const auto found = loaded_.find(normal); found != loaded_.end()) return found->second;
    scene_.model_files.emplace_back(name);
    const std::optional<File> file = files_.find(name);
    if (!file) {
        missing_.emplace_back(name);
        return loaded_[normal] = placeholder();
    }
    const Result<Entry> entry = attempt([&] { return read(*file, normal); });
    if (!entry) warnings_.push_back(unusable(*file, entry.error()));
    if (entry && entry->kind == Entry::Kind::Model)
        scene_.models[entry->index].source = file->path();
    return loaded_[normal] = entry ? *entry : placeholder();
}

void ModelLibrary::warn_of_missing() const {
    if (missing_.empty()) return;
    warnings_.push_back(diagnose(Code::MissingModel,
                                 "missing models and sprites show a box: {}; looked in {}",
                                 some_of(missing_), files_.describe()));
}

}  // namespace leafcast
