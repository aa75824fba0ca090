#include "classes.h"
#include "engine_files.h"
#include "leafcast/base/unique_names.h"
#include "leafcast/files/game_files.h"
#include "leafcast/formats/identify.h"
#include "leafcast/scene/pictures.h"
#include "materials.h"

namespace leafcast::godot {
namespace {

class WadClass : public Instance {
public:
    static constexpr const char* kName = "GoldSrcWAD";
    static constexpr const char* kParent = "Resource";

    Error load_wad(const std::string& path) {
        pictures_.clear();
        textures_.clear();
        return try_to(path, [&](Warnings& warnings) {
            const EngineFiles source;
            GameFiles files(source, source.full_path(path), std::array{Path("res://")}, warnings);
            const Buffer start = require(require(files.input()).read(0, kSignatureBytes));
            if (identify(start) != FileKind::Wad) throw wrong_kind(start, "a WAD");
            pictures_ = require(load_pictures(files, warnings));
            path_ = files.input_path().generic_string();
        });
    }

    [[nodiscard]] std::string get_source_path() const { return path_; }
    [[nodiscard]] int64_t get_texture_count() const { return std::ssize(pictures_); }
    [[nodiscard]] bool has_texture(const std::string& name) const {
        return find(name) != pictures_.end();
    }

    [[nodiscard]] std::vector<std::string> get_texture_names() const {
        std::vector<std::string> names(pictures_.size());
        std::ranges::transform(pictures_, names.begin(), &SceneTexture::name);
        return names;
    }

    Object<"ImageTexture"> get_texture(const std::string& name) {
        const auto found = find(name);
        if (found == pictures_.end()) return {};
        Variant& texture = textures_[found->name];
        if (texture.is_nil()) {
            const Variant image = image_of(std::array{found->image()}, true);
            image.call("fix_alpha_edges");
            image.call("generate_mipmaps");
            texture = texture_of(image);
        }
        return {texture};
    }

    /// Returns the files' paths.
    [[nodiscard]] std::vector<std::string> save_pngs(const std::string& folder) const {
        std::vector<std::string> paths = get_texture_names();
        std::ranges::transform(paths, paths.begin(), lower_case);
        paths = safe_file_names(std::move(paths));
        for (size_t i = 0; i < paths.size(); ++i) {
            paths[i] = formatted("{}/{}.png", folder, paths[i]);
            if (image_of(std::array{pictures_[i].image()}, true)
                    .call("save_png", paths[i])
                    .as<int>() != 0)
                refuse(Code::CannotWrite, "cannot write {}", paths[i]);
        }
        return paths;
    }

private:
    [[nodiscard]] std::vector<SceneTexture>::const_iterator find(const std::string& name) const {
        return std::ranges::find_if(
            pictures_, [&](const SceneTexture& picture) { return same_name(picture.name, name); });
    }

    std::string path_;
    std::vector<SceneTexture> pictures_;
    std::map<std::string, Variant> textures_;
};

}  // namespace

void register_wad() {
    Class<WadClass>(
        "Loads a Half-Life or Quake WAD of textures at run time. Texture names are matched "
        "ignoring case.")
        .method("load_wad path", &WadClass::load_wad,
                "Loads a WAD. A relative path starts at [code]res://[/code].")
        .method("get_source_path", &WadClass::get_source_path,
                "Returns the path of the file that was loaded.")
        .method("get_texture name", &WadClass::get_texture,
                "Returns a texture, with mipmaps, or null if the WAD has none of that name.")
        .method("get_texture_names", &WadClass::get_texture_names,
                "Returns the textures' names, in the file's order.")
        .method("has_texture name", &WadClass::has_texture,
                "Returns whether the WAD has a texture of that name.")
        .method("get_texture_count", &WadClass::get_texture_count,
                "Returns the number of textures.")
        .method("save_pngs folder", &WadClass::save_pngs,
                "Writes each texture to the folder as a PNG, and returns the files' paths.");
}

}  // namespace leafcast::godot
