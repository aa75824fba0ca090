#pragma once

#include "leafcast/export/gltf/models.h"
#include "leafcast/export/gltf/motion.h"

namespace leafcast::gltf {

/// Gives nodes their models and sprites, with skeletons and animations.
class Actors {
public:
    Actors(Document& document, Materials& materials, const Scene& scene, const Frame& frame,
           bool plain)
        : document_(document),
          scene_(scene),
          frame_(frame),
          meshes_(document, materials, scene, frame, plain),
          animations_(document) {}

    /// Where an actor's node goes, but for its scale.
    [[nodiscard]] Transform placement_of(const Actor& actor) const;

    /// Adds an actor of a map, playing its own sequence. A model that stands still gets no
    /// skeleton.
    void place(const Actor& actor, int node);
    /// A model by itself, with every sequence.
    void show_whole(const Actor& actor, int node);

private:
    /// Returns the nodes that animations move; none if the mesh has no triangles.
    std::vector<int> attach(const Actor& actor, int node, Range targets);
    std::vector<int> add_skeleton(const Actor& actor, int node, int mesh);

    Document& document_;
    const Scene& scene_;
    const Frame& frame_;
    ModelMeshes meshes_;
    Animations animations_;
    std::map<std::tuple<uint32_t, uint32_t, float, float>, int> clips_;
    std::optional<int> spin_;
};

}  // namespace leafcast::gltf
