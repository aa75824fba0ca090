#include "classes.h"
#include "engine_files.h"
#include "figure_nodes.h"
#include "leafcast/formats/identify.h"
#include "leafcast/scene/figure_scene.h"
#include "staged.h"

namespace leafcast::godot {
namespace {

template <class Table>
const auto& entry_of(const Table& table, int64_t index, const char* what) {
    if (index < 0 || index >= std::ssize(table))
        refuse(Code::BadIndex, "there is no {} {}", what, index);
    return table[static_cast<size_t>(index)];
}

/// What a model's class and a sprite's share.
class FigureClass : public Instance {
public:
    float scale_factor = kUsualScale;

protected:
    Error take(const std::string& path, bool is_sprite) {
        staged_.reset();
        path_ = path;
        return try_to(path, [&](Warnings& warnings) {
            const EngineFiles source;
            GameFiles files(source, source.full_path(path), std::array{Path("res://")}, warnings);
            const Buffer bytes = require(require(files.input()).read());
            const FileKind kind = identify(bytes);
            if (is_sprite ? kind != FileKind::Sprite
                          : kind != FileKind::StudioModel && kind != FileKind::QuakeModel)
                throw wrong_kind(bytes, is_sprite ? "a sprite" : "a model");
            FigureFile file = require(read_input_figure(bytes, files, warnings));
            // By the numbers in a sprite's header.
            const Transparency clear =
                file.images.empty() ? Transparency::None : file.images[0].transparency;
            texture_format_ = file.is_additive                    ? 1
                              : clear == Transparency::IndexAlpha ? 2
                              : clear == Transparency::LastIndex  ? 3
                                                                  : 0;
            staged_.emplace(figure_scene(files.input_path().filename().string(), std::move(file),
                                         files, warnings));
        });
    }

    Staged& staged() {
        if (!staged_) refuse(Code::CannotRead, "nothing is loaded");
        return *staged_;
    }
    /// An empty one until something is loaded.
    [[nodiscard]] const SceneFigure& figure() const {
        return staged_ ? staged_->scene.figures[0] : nothing_;
    }
    FigureNodes nodes() {
        return {staged().scene, staged().frame, staged().materials, scale_factor};
    }
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] int texture_format() const { return texture_format_; }

private:
    std::string path_;
    std::optional<Staged> staged_;
    SceneFigure nothing_;
    int texture_format_ = 0;
};

class MdlClass : public FigureClass {
public:
    static constexpr const char* kName = "GoldSrcMDL";
    static constexpr const char* kParent = "Node3D";

    Error load_mdl(const std::string& path) { return take(path, false); }
    Error build_model() {
        return try_to(path(), [&](Warnings& /*warnings*/) {
            rebuild([&](const Variant& root) {
                nodes().add_whole_model(root, staged().scene.actors[0]);
            });
            set_skin(skin_);
        });
    }

    [[nodiscard]] int64_t get_sequence_count() const {
        return std::ssize(figure().tables.sequences);
    }
    [[nodiscard]] std::string get_sequence_name(int64_t index) const {
        return entry_of(figure().names.sequences, index, "sequence");
    }
    [[nodiscard]] float get_sequence_fps(int64_t index) const {
        return entry_of(figure().tables.sequences, index, "sequence").frames_per_second;
    }
    [[nodiscard]] int64_t get_sequence_num_frames(int64_t index) const {
        return entry_of(figure().tables.sequences, index, "sequence").frames;
    }
    [[nodiscard]] int64_t get_bodypart_count() const { return std::ssize(figure().tables.parts); }
    [[nodiscard]] std::string get_bodypart_name(int64_t index) const {
        return entry_of(figure().names.parts, index, "body part");
    }
    [[nodiscard]] int64_t get_bone_count() const { return std::ssize(figure().tables.bones); }
    [[nodiscard]] int64_t get_skin_count() const { return figure().tables.skin_families(); }

    void set_skin(int64_t family) {
        skin_ = family;
        if (self().call("has_node", "Wardrobe").as<bool>())
            self().call("get_node", "Wardrobe").call("set_skin", family);
    }

    std::string get_skin_info() {
        const FigureTables<Vector>& tables = figure().tables;
        std::string text;
        for (size_t i = 0; i < tables.skins.size(); ++i) {
            if (i % tables.settings.skin_slots == 0)
                text += formatted("{}skin {}:", i > 0 ? "\n" : "", i / tables.settings.skin_slots);
            text += " " + staged().materials.name_of(
                              staged().scene.materials[tables.skins[i].material].texture);
        }
        return text;
    }

private:
    int64_t skin_ = 0;
};

class SprClass : public FigureClass {
public:
    static constexpr const char* kName = "GoldSrcSPR";
    static constexpr const char* kParent = "Resource";

    Error load_spr(const std::string& path) { return take(path, true); }
    [[nodiscard]] int64_t get_frame_count() const {
        return std::ssize(figure().tables.sprite_images);
    }
    Object get_frame_texture(int64_t index) {
        return {staged().materials.texture(
            entry_of(figure().tables.sprite_images, index, "frame").texture)};
    }
    [[nodiscard]] glm::ivec2 get_frame_origin(int64_t index) const {
        return entry_of(figure().tables.sprite_images, index, "frame").corner;
    }
    [[nodiscard]] int get_type() const { return static_cast<int>(figure().tables.settings.facing); }
    [[nodiscard]] int get_texture_format() const { return texture_format(); }

    Object build_scene() {
        FigureNodes maker = nodes();
        const Variant sprite = make("Sprite3D").set("name", Path(figure().name).stem().string());
        maker.dress_sprite(sprite, staged().scene.actors[0]);
        return {sprite};
    }
};

}  // namespace

void register_figures() {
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
