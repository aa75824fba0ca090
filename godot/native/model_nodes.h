#pragma once

#include "leafcast/runtime/pose.h"
#include "materials.h"
#include "space.h"

namespace leafcast::godot {

/// The nodes of models and sprites. Copies share their meshes, skins and animations.
class ModelNodes {
public:
    ModelNodes(const Scene& scene, const Frame& frame, Materials& materials, float scale)
        : scene_(scene), frame_(frame), materials_(materials), space_{scale, true} {
        check_scale(scale);
        materials.set_unit(scale);
    }

    /// All of a model, for Godot's lights: every body, skin, sequence, attachment and hit box.
    void add_whole_model(const Variant& root, const Actor& actor);
    /// One in a map, with only what it wears and plays, lit by the map. `node` faces -Z.
    void add_placed_model(const Variant& node, const Actor& actor);

    /// Fills in a Sprite3D.
    void dress_sprite(const Variant& sprite, const Actor& actor);

private:
    /// How a model is posed in its meshes.
    struct Rig {
        Playback playback;
        float frame = 0;
        bool skinned = false;
        Range poses{};  ///< a Quake model's blend shapes
    };

    [[nodiscard]] Model model_of(const Actor& actor) const {
        return frame_.level->model(actor.model);
    }
    Variant mesh_of(const Actor& actor, const Rig& rig, const BodyShape& shape, uint32_t mesh);
    Variant material_of(const Actor& actor, const Skin& skin, const Materials::Extras* light);
    Variant add_skeleton(const Variant& root, const Actor& actor);
    /// Calls `made(instance, part, shape, mesh)` for each, and returns their paths from the root.
    std::vector<std::string> add_meshes(
        const Variant& parent, const Actor& actor, const Rig& rig, bool all_shapes,
        const std::function<void(const Variant&, uint32_t, uint32_t, const ModelMesh&)>& made);
    void add_fittings(const Variant& skeleton, const Actor& actor) const;
    [[nodiscard]] Materials::Extras light_of(const Actor& actor) const;

    const Scene& scene_;
    const Frame& frame_;
    Materials& materials_;
    Space space_;
    /// By model, mesh and rig.
    std::map<std::tuple<uint32_t, uint32_t, uint32_t, float, bool, uint32_t>, Variant> meshes_;
    std::map<uint32_t, Variant> skins_;  ///< by model
    /// By model, body, sequence, first frame and rate.
    std::map<std::tuple<uint32_t, uint32_t, uint32_t, float, float>, Variant> libraries_;
};

/// Legal in Godot, and no two alike.
std::vector<std::string> bone_names(const SceneModel& model);
/// In lower case, with `_` for what Godot does not allow, and no two alike.
std::vector<std::string> animation_names(const SceneModel& model);

/// One pass through a sequence. `meshes` are the paths of a Quake model's, whose shapes are
/// `poses`.
Variant animation_of(const SceneModel& source, const Model& model, const Playback& playback,
                     Space space, std::span<const std::string> meshes, Range poses);

}  // namespace leafcast::godot
