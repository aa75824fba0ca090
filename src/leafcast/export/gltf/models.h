#pragma once

#include "leafcast/export/gltf/materials.h"
#include "leafcast/export/gltf/primitive.h"
#include "leafcast/runtime/models/actor_light.h"
#include "leafcast/runtime/pose.h"

namespace leafcast::gltf {

/// The meshes of models and sprites. Actors that look alike share one, and those that differ only
/// in their light still share its vertices. Each call gives a mesh's index, or -1 if it has no
/// triangles.
class ModelMeshes {
public:
    /// How a model is posed in its mesh.
    struct Rig {
        Playback playback;
        float frame = 0;
        bool skinned = false;
        Range targets{};  ///< the poses of a Quake model that it may morph to
    };

    /// With `plain`, a viewer lights them.
    ModelMeshes(Document& document, Materials& materials, const Scene& scene, const Frame& frame,
                bool plain)
        : document_(document), materials_(materials), scene_(scene), frame_(frame), plain_(plain) {}

    int of_model(const Actor& actor, const Rig& rig);
    /// glTF has nothing that turns to face the eye, so one that would is two squares that cross.
    int of_sprite(const Actor& actor);

private:
    [[nodiscard]] ActorLight light_of(const Actor& actor) const;
    [[nodiscard]] Primitive triangles_of(const Actor& actor, const Rig& rig, const Pose& pose,
                                         const BodyShape& shape, const ModelMesh& mesh,
                                         const DrawState& draw_state) const;
    void add_targets(const Model& model, const Primitive& triangles, Range poses,
                     tinygltf::Primitive& stored) const;

    Document& document_;
    Materials& materials_;
    const Scene& scene_;
    const Frame& frame_;
    bool plain_;
    std::map<std::vector<uint32_t>, int> meshes_;  ///< by all that tells one from another
};

}  // namespace leafcast::gltf
