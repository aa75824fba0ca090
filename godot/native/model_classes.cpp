#include "classes.h"
#include "cooked_scene.h"
#include "engine_files.h"
#include "leafcast/formats/identify.h"
#include "leafcast/scene/models/model_scene.h"
#include "model_nodes.h"

namespace leafcast::godot {
namespace {

template <class Table>
const auto& entry_of(const Table& table, int64_t index, const char* what) {
    if (index < 0 || index >= std::ssize(table))
        refuse(Code::BadIndex, "there is no {} {}", what, index);
    return table[static_cast<size_t>(index)];
}

/// What a model's class and a sprite's share.
class ModelClass : public Instance {
public:
    float scale_factor = kUsualScale;

protected:
    Error take(const std::string& path, bool is_sprite) {
        cooked_.reset();
        path_ = path;
        return try_to(path, [&](Warnings& warnings) {
            const EngineFiles source;
            GameFiles files(source, source.full_path(path), std::array{Path("res://")}, warnings);
            const Buffer bytes = require(require(files.input()).read());
            const FileKind kind = identify(bytes);
            if (is_sprite ? kind != FileKind::Sprite
                          : kind != FileKind::StudioModel && kind != FileKind::QuakeModel)
                throw wrong_kind(bytes, is_sprite ? "a sprite" : "a model");
            ModelFile file = require(read_input_model(bytes, files, warnings));
            // By the numbers in a sprite's header.
            const Transparency clear =
                file.images.empty() ? Transparency::None : file.images[0].transparency;
            texture_format_ = file.is_additive                    ? 1
                              : clear == Transparency::IndexAlpha ? 2
                              : clear == Transparency::LastIndex  ? 3
                                                                  : 0;
            cooked_.emplace(model_scene(files.input_path().filename().string(), std::move(file),
                                        files, warnings));
        });
    }

    CookedScene& cooked() {
        if (!cooked_) refuse(Code::CannotRead, "nothing is loaded");
        return *cooked_;
    }
    /// An empty one until something is loaded.
    [[nodiscard]] const SceneModel& model() const {
        return cooked_ ? cooked_->scene.models[0] : nothing_;
    }
    ModelNodes nodes() {
        return {cooked().scene, cooked().frame, cooked().materials, scale_factor};
    }
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] int texture_format() const { return texture_format_; }

private:
    std::string path_;
    std::optional<CookedScene> cooked_;
    SceneModel nothing_;
    int texture_format_ = 0;
};

class MdlClass : public ModelClass {
public:
    static constexpr const char* kName = "GoldSrcMDL";
    static constexpr const char* kParent = "Node3D";

    Error load_mdl(const std::string& path) { return take(path, false); }
    Error build_model() {
        return try_to(path(), [&](Warnings& /*warnings*/) {
            rebuild([&](const Variant& root) {
                nodes().add_whole_model(root, cooked().scene.actors[0]);
            });
            set_skin(skin_);
        });
    }

    [[nodiscard]] int64_t get_sequence_count() const {
        return std::ssize(model().tables.sequences);
    }
    [[nodiscard]] std::string get_sequence_name(int64_t index) const {
        return entry_of(model().names.sequences, index, "sequence");
    }
    [[nodiscard]] float get_sequence_fps(int64_t index) const {
        return entry_of(model().tables.sequences, index, "sequence").frames_per_second;
    }
    [[nodiscard]] int64_t get_sequence_num_frames(int64_t index) const {
        return entry_of(model().tables.sequences, index, "sequence").frames;
    }
    [[nodiscard]] int64_t get_bodypart_count() const { return std::ssize(model().tables.parts); }
    [[nodiscard]] std::string get_bodypart_name(int64_t index) const {
        return entry_of(model().names.parts, index, "body part");
    }
    [[nodiscard]] int64_t get_bone_count() const { return std::ssize(model().tables.bones); }
    [[nodiscard]] int64_t get_skin_count() const { return model().tables.skin_families(); }

    void set_skin(int64_t family) {
        skin_ = family;
        if (self().call("has_node", "Wardrobe").as<bool>())
            self().call("get_node", "Wardrobe").call("set_skin", family);
    }

    std::string get_skin_info() {
        const ModelTables<Vector>& tables = model().tables;
        std::string text;
        for (size_t i = 0; i < tables.skins.size(); ++i) {
            if (i % tables.settings.skin_slots == 0)
                text += formatted("{}skin {}:", i > 0 ? "\n" : "", i / tables.settings.skin_slots);
            text += " " + cooked().materials.name_of(
                              cooked().scene.materials[tables.skins[i].material].texture);
        }
        return text;
    }

private:
    int64_t skin_ = 0;
};

class SprClass : public ModelClass {
public:
    static constexpr const char* kName = "GoldSrcSPR";
    static constexpr const char* kParent = "Resource";

    Error load_spr(const std::string& path) { return take(path, true); }
    [[nodiscard]] int64_t get_frame_count() const {
        return std::ssize(model().tables.sprite_images);
    }
    Object get_frame_texture(int64_t index) {
        return {cooked().materials.texture(
            entry_of(model().tables.sprite_images, index, "frame").texture)};
    }
    [[nodiscard]] glm::ivec2 get_frame_origin(int64_t index) const {
        return entry_of(model().tables.sprite_images, index, "frame").corner;
    }
    [[nodiscard]] int get_type() const { return static_cast<int>(model().tables.settings.facing); }
    [[nodiscard]] int get_texture_format() const { return texture_format(); }

    Object build_scene() {
        ModelNodes maker = nodes();
        const Variant sprite = make("Sprite3D").set("name", Path(model().name).stem().string());
        maker.dress_sprite(sprite, cooked().scene.actors[0]);
        return {sprite};
    }
};

}  // namespace

void register_models() {
    Class<SprClass>()
        .property("scale_factor", &SprClass::scale_factor)
        .method("load_spr path", &SprClass::load_spr)
        .method("get_frame_count", &SprClass::get_frame_count)
        .method("get_frame_texture index", &SprClass::get_frame_texture, "ImageTexture")
        .method("get_frame_origin index", &SprClass::get_frame_origin)
        .method("get_type", &SprClass::get_type)
        .method("get_texture_format", &SprClass::get_texture_format)
        .method("build_scene", &SprClass::build_scene, "Sprite3D");
    Class<MdlClass>()
        .property("scale_factor", &MdlClass::scale_factor)
        .method("load_mdl path", &MdlClass::load_mdl)
        .method("build_model", &MdlClass::build_model)
        .method("get_sequence_count", &MdlClass::get_sequence_count)
        .method("get_sequence_name index", &MdlClass::get_sequence_name)
        .method("get_sequence_fps index", &MdlClass::get_sequence_fps)
        .method("get_sequence_num_frames index", &MdlClass::get_sequence_num_frames)
        .method("get_bodypart_count", &MdlClass::get_bodypart_count)
        .method("get_bodypart_name index", &MdlClass::get_bodypart_name)
        .method("get_bone_count", &MdlClass::get_bone_count)
        .method("get_skin_count", &MdlClass::get_skin_count)
        .method("set_skin family", &MdlClass::set_skin)
        .method("get_skin_info", &MdlClass::get_skin_info);
}

}  // namespace leafcast::godot
