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
    bool nearest_filter = false;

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
    /// The model, which is empty until a file is loaded.
    [[nodiscard]] const SceneModel& model() const {
        return cooked_ ? cooked_->scene.models[0] : nothing_;
    }
    ModelNodes nodes() {
        check_scale(scale_factor);
        cooked().materials.share({scale_factor, nearest_filter});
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
            rebuild([&](const Variant& root) { nodes().add_model(root, 0, faces_forward); });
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
        if (const Variant wardrobe = child_of(self(), "Wardrobe"); !wardrobe.is_nil())
            wardrobe.call("set_skin", family);
    }

    std::string get_skin_info() {
        const ModelTables<Vector>& tables = model().tables;
        std::string text;
        for (size_t i = 0; i < tables.skins.size(); ++i) {
            if (i % tables.settings.skin_slots == 0)
                text += formatted("{}skin {}:", i > 0 ? "\n" : "", i / tables.settings.skin_slots);
            text.append(" ").append(cooked().materials.name_of(
                cooked().scene.materials[tables.skins[i].material].texture));
        }
        return text;
    }

    bool faces_forward = false;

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
    Object<"ImageTexture"> get_frame_texture(int64_t index) {
        return {cooked().materials.texture(
            entry_of(model().tables.sprite_images, index, "frame").texture)};
    }
    [[nodiscard]] glm::ivec2 get_frame_origin(int64_t index) const {
        return entry_of(model().tables.sprite_images, index, "frame").corner;
    }
    [[nodiscard]] int get_type() const { return static_cast<int>(model().tables.settings.facing); }
    [[nodiscard]] int get_texture_format() const { return texture_format(); }

    Object<"Sprite3D"> build_scene() {
        ModelNodes maker = nodes();
        const Variant sprite = make("Sprite3D").set("name", Path(model().name).stem().string());
        maker.dress_sprite(sprite, cooked().scene.actors[0]);
        return {sprite};
    }
};

}  // namespace

void register_models() {
    constexpr const char* kScale = "The size of one of the game's units, in metres.";
    constexpr const char* kNearest = "If true, textures use nearest-neighbour filtering.";
    Class<SprClass> sprite("Loads a Half-Life or Quake sprite at run time.");
    sprite.property("scale_factor", kScale, &SprClass::scale_factor)
        .property("nearest_filter", kNearest, &SprClass::nearest_filter)
        .method("load_spr path", &SprClass::load_spr,
                "Loads a sprite. A relative path starts at [code]res://[/code].")
        .method("get_frame_count", &SprClass::get_frame_count,
                "Returns the number of frames, counting each picture of a frame group.")
        .method("get_frame_texture index", &SprClass::get_frame_texture,
                "Returns a frame's texture, as the game shows it.")
        .method("get_frame_origin index", &SprClass::get_frame_origin,
                "Returns how far a frame's upper left corner is to the right of the sprite's "
                "origin and above it, in texels.")
        .method("get_type", &SprClass::get_type,
                "Returns how the sprite turns, from [constant SPR_VP_PARALLEL_UPRIGHT] to "
                "[constant SPR_VP_PARALLEL_ORIENTED].")
        .method(
            "get_texture_format", &SprClass::get_texture_format,
            "Returns how the sprite blends, from [constant SPR_NORMAL] to [constant SPR_ALPHTEST].")
        .method("build_scene", &SprClass::build_scene,
                "Returns a new node that plays the sprite. The caller owns it.");
    sprite
        .constant("SPR_VP_PARALLEL_UPRIGHT", 0,
                  "The sprite stays upright, and turns parallel to the screen.")
        .constant("SPR_FACING_UPRIGHT", 1, "The sprite stays upright, and turns toward the camera.")
        .constant("SPR_VP_PARALLEL", 2, "The sprite is parallel to the screen.")
        .constant("SPR_ORIENTED", 3, "The sprite keeps its node's rotation.")
        .constant("SPR_VP_PARALLEL_ORIENTED", 4,
                  "The sprite is parallel to the screen, and rolled by its entity's angle.")
        .constant("SPR_NORMAL", 0, "The sprite is opaque.")
        .constant("SPR_ADDITIVE", 1, "The sprite is added to what is behind it.")
        .constant("SPR_INDEXALPHA", 2, "The sprite has one colour, and each texel is its alpha.")
        .constant("SPR_ALPHTEST", 3, "The sprite is alpha-tested: each texel is opaque or clear.");
    Class<MdlClass>("Loads a Half-Life or Quake model at run time, and builds its nodes.")
        .property("scale_factor", kScale, &MdlClass::scale_factor)
        .property("nearest_filter", kNearest, &MdlClass::nearest_filter)
        .property("faces_forward", "If true, the model is built to face -Z. If false, it faces +X.",
                  &MdlClass::faces_forward)
        .method("load_mdl path", &MdlClass::load_mdl,
                "Loads a model, with its separate texture and sequence files if it has any.")
        .method("build_model", &MdlClass::build_model,
                "Builds the model's nodes as children, replacing those of an earlier build.")
        .method("get_sequence_count", &MdlClass::get_sequence_count,
                "Returns the number of animation sequences.")
        .method("get_sequence_name index", &MdlClass::get_sequence_name,
                "Returns a sequence's name, as the file spells it.")
        .method("get_sequence_fps index", &MdlClass::get_sequence_fps,
                "Returns a sequence's frames a second.")
        .method("get_sequence_num_frames index", &MdlClass::get_sequence_num_frames,
                "Returns the number of frames in a sequence.")
        .method("get_bodypart_count", &MdlClass::get_bodypart_count,
                "Returns the number of body groups.")
        .method("get_bodypart_name index", &MdlClass::get_bodypart_name,
                "Returns a body group's name, as the file spells it.")
        .method("get_bone_count", &MdlClass::get_bone_count,
                "Returns the number of bones, which is 0 for a Quake model.")
        .method("get_skin_count", &MdlClass::get_skin_count, "Returns the number of skin families.")
        .method("set_skin family", &MdlClass::set_skin,
                "Shows a skin family. If the model has no such family, it shows the first.")
        .method("get_skin_info", &MdlClass::get_skin_info,
                "Returns a line of text for each skin family, with its textures' names.");
}

}  // namespace leafcast::godot
