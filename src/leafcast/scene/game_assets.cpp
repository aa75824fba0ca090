#include "leafcast/scene/game_assets.h"

#include "leafcast/core/limits.h"
#include "leafcast/formats/picture.h"
#include "leafcast/formats/wav.h"
#include "leafcast/scene/map/texture_loader.h"
#include "leafcast/scene/models/model_scene.h"
#include "leafcast/scene/models/models.h"

namespace leafcast {
namespace {

enum class AssetKind : uint8_t { Model, Sound, Picture, PartOfAModel, Other };

/// A studio model's textures may be in `NAMET.mdl`, and its sequences in `NAME01.mdl` and on.
bool is_part_of_a_model(const FileSource& source, const Path& file) {
    const std::string stem = lower_case(file.stem().string());
    const size_t suffix =
        stem.ends_with('t')                                                         ? 1
        : stem.size() > 2 && stem.find_last_not_of("0123456789") + 3 <= stem.size() ? 2
                                                                                    : 0;
    const std::string whole = stem.substr(0, stem.size() - suffix) + ".mdl";
    return suffix > 0 &&
           std::ranges::any_of(source.list(file.parent_path()),
                               [&](const std::string& name) { return same_name(name, whole); });
}

AssetKind kind_of_asset(const FileSource& source, const Path& file) {
    const std::string extension = extension_of(file.string());
    if (extension == ".bin" || (extension == ".mdl" && is_part_of_a_model(source, file)))
        return AssetKind::PartOfAModel;
    if (is_among(extension, ".mdl .spr .glb .gltf")) return AssetKind::Model;
    if (is_among(extension, ".png .tga .bmp .pvr")) return AssetKind::Picture;
    return extension == ".wav" ? AssetKind::Sound : AssetKind::Other;
}

void list_files(const FileSource& source, const Path& folder, uint32_t depth,
                std::vector<File>& files) {
    constexpr uint32_t kMostDepth = 16, kMostFiles = 4096;
    check_limit(depth, kMostDepth, "folders within one another among the assets");
    std::vector<std::string> names = source.list(folder);
    std::ranges::sort(names);
    for (const std::string& name : names) {
        if (name.starts_with('.')) continue;
        const std::optional<File> file = File::open(source, folder / name);
        file ? files.push_back(*file) : list_files(source, folder / name, depth + 1, files);
        check_limit(files.size(), kMostFiles, "assets");
    }
}

void add_spares(Scene& scene, const File& file, const Buffer& bytes, const SceneOptions& options,
                Warnings& warnings) {
    GameFiles beside(*options.assets->source, file.path(), {}, warnings);
    TextureLoader textures(beside, "", warnings);
    ModelFile model =
        require(read_input_model(bytes, beside, warnings, options.read_gltf, GltfUse::Model));
    Actor actor{.playback = {}, .appearance = {}, .visible = false};
    if (model.tables.settings.kind == ModelKind::Sprite) dress_lone_sprite(model, actor);
    actor.model = add_model(scene, file.path().filename().string(), std::move(model), textures);
    check_limit(scene.actors.size() + options.assets->spares, limits::kEntities,
                "actors in one level");
    scene.actor_names.resize(scene.actors.size());
    scene.actor_names.insert(scene.actor_names.end(), options.assets->spares,
                             file.path().filename().string());
    scene.actors.insert(scene.actors.end(), options.assets->spares, actor);
}

void add_picture(Scene& scene, const std::string& name, const Buffer& bytes) {
    // On the console, a larger one may be compressed or shrunk.
    constexpr uint32_t kMostExactSide = 256;
    SceneTexture picture = texture_from(require(read_picture(bytes)));
    picture.name = name;
    picture.traits = {.clamped = true,
                      .flat = std::max(picture.width, picture.height) <= kMostExactSide};
    scene.pictures.push_back(size_of(scene.textures));
    scene.textures.push_back(std::move(picture));
}

Diagnostic left_out(const File& file, bool is_music) {
    return diagnose(Code::WrongKind, "{} is left out: {}", file.path().string(),
                    is_music
                        ? "music is WAV"
                        : "assets are models, sprites, WAVs, and PNG, TGA, BMP or PVR pictures");
}

}  // namespace

Result<GameAssets> GameAssets::in(const FileSource& source, const Path& folder, uint32_t spares,
                                  Warnings& warnings) {
    return attempt([&] {
        std::vector<File> all;
        list_files(source, folder, 0, all);
        if (all.empty()) refuse(Code::CannotRead, "there are no assets in {}", folder.string());
        GameAssets assets{&source, {}, {}, {}, spares};
        std::map<std::tuple<bool, AssetKind, std::string>, Path> names;
        for (const File& file : all) {
            const std::string top =
                lower_case(file.path().lexically_relative(folder).begin()->string());
            const AssetKind kind = kind_of_asset(source, file.path());
            if (kind == AssetKind::PartOfAModel) continue;
            if (kind == AssetKind::Other || (top == "music" && kind != AssetKind::Sound)) {
                warnings.push_back(left_out(file, top == "music"));
                continue;
            }
            const auto [other, is_new] = names.try_emplace(
                {top == "music", kind, lower_case(file.path().stem().string())}, file.path());
            if (!is_new)
                refuse(Code::BadValue, "{} and {} would have one name", other->second.string(),
                       file.path().string());
            (top == "music"   ? assets.music
             : top == "title" ? assets.title_files
                              : assets.files)
                .push_back(file);
        }
        return assets;
    });
}

void add_game_assets(Scene& scene, std::span<const File> files, const SceneOptions& options,
                     Warnings& warnings) {
    for (const File& file : files) {
        const Result<void> outcome = attempt([&] {
            const std::string name = file.path().filename().string();
            Buffer bytes = require(file.read());
            switch (kind_of_asset(*options.assets->source, file.path())) {
            case AssetKind::Model: return add_spares(scene, file, bytes, options, warnings);
            case AssetKind::Picture: return add_picture(scene, name, bytes);
            default:
                const Sound facts = require(read_wav(bytes));
                scene.sounds.push_back({name, options.sounds ? facts : Sound(),
                                        options.sounds ? std::move(bytes) : Buffer()});
            }
        });
        if (!outcome)
            refuse(outcome.error().code, "{}: {}", file.path().string(), outcome.error().message);
    }
}

Result<Scene> blank_scene(const FileSource& source, const SceneOptions& options,
                          Warnings& warnings) {
    return attempt([&] {
        GameFiles none(source, kBlankLevel, {}, warnings);
        Scene scene = model_scene("dot", dot_sprite(), none, warnings);
        scene.actors[0].visible = false;
        scene.rules.background = kBlack;
        scene.start = {};
        if (!options.assets) return scene;
        add_game_assets(scene, options.assets->files, options, warnings);
        add_game_assets(scene, options.assets->title_files, options, warnings);
        return scene;
    });
}

}  // namespace leafcast
