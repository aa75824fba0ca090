#pragma once

#include <set>

#include "leafcast/runtime/pose.h"
#include "leafcast/scene/scene.h"
#include "materials.h"
#include "space.h"

namespace leafcast::godot {

/// The nodes of models and sprites. Copies share their meshes, skins and animations.
class ModelNodes {
public:
    ModelNodes(const Scene& scene, const Frame& frame, Materials& materials, float scale)
        : scene_(scene), frame_(frame), materials_(materials), space_{scale, true} {}

    /// Adds a model's nodes, with every body, skin, attachment and hit box. It faces -Z with
    /// `faces_forward`, and otherwise +X. With `only`, it has just those sequences.
    void add_model(const Variant& root, uint32_t model, bool faces_forward,
                   const std::set<uint32_t>* only = nullptr);

    /// Fills in a Sprite3D.
    void dress_sprite(const Variant& sprite, const Actor& actor);

private:
    Variant mesh_of(uint32_t index, const BodyShape& shape, uint32_t mesh);
    Variant material_of(uint32_t index, const Skin& skin);
    Variant add_skeleton(const Variant& root, uint32_t index);
    std::vector<Variant> add_meshes(const Variant& parent, uint32_t index);
    void add_fittings(const Variant& skeleton, uint32_t index) const;
    [[nodiscard]] Variant library_of(uint32_t index, std::span<const std::string> meshes,
                                     bool faces_forward, const std::set<uint32_t>* only) const;

    const Scene& scene_;
    const Frame& frame_;
    Materials& materials_;
    Space space_;
    std::map<std::pair<uint32_t, uint32_t>, Variant> meshes_;  ///< by model and mesh
    std::map<uint32_t, Variant> skins_, libraries_;            ///< by model
};

inline std::string_view sprite_family_of(const Appearance& appearance) {
    return appearance.glow && is_additive(appearance.blend) ? "glow" : "sprite";
}

/// The `offset` of a Sprite3D that shows this image.
vec2 offset_of(const Level& level, const SpriteImage& image);

/// The bones' names, made legal in Godot and unique.
std::vector<std::string> bone_names(const SceneModel& model);
/// The sequences' names, in lower case, with `_` for what Godot does not allow, and unique.
std::vector<std::string> animation_names(const SceneModel& model);

/// An Animation of one pass through a sequence. `meshes` are the node paths of a Quake model's
/// meshes, whose blend shapes it plays.
Variant animation_of(const SceneModel& source, const Model& model, const Playback& playback,
                     Space space, std::span<const std::string> meshes);
/// A track for the `Motion` node, which goes that far in one pass.
void add_root_motion(const Variant& animation, vec3 stride);

}  // namespace leafcast::godot
