// From a tree of nodes and its animations to a rig's joints and tracks.
#pragma once

#include <glm/mat4x4.hpp>

#include "leafcast/formats/gltf/file.h"

namespace leafcast::gltf_in {

/// Only a node that some animation moves gets a joint. Each other node is fixed to the joint of its
/// nearest ancestor that has one.
class Skeleton {
public:
    struct Placing {
        uint16_t joint;
        glm::mat4 matrix;  ///< from the node's space to the joint's
    };

    /// Adds the joints, sequences and tracks to the model, which must outlive it.
    Skeleton(GltfFile& file, ModelFile& model);

    /// The nodes of the default scene, each after its parent.
    std::vector<int> shown_nodes;

    [[nodiscard]] const Placing& placing_of(int node) const;
    /// From a node's space to the model's, at rest.
    [[nodiscard]] glm::mat4 at_rest(int node) const;
    /// The rig's joint for each joint of a glTF skin. They are added at the first call.
    const std::vector<uint16_t>& joints_of(int skin);

private:
    uint16_t add_joint(uint32_t parent, const glm::mat4& rest);
    void place_from(int root, bool is_shown);
    void add_sequence(const tinygltf::Animation& animation);
    Range add_keys(const tinygltf::AnimationSampler& sampler, bool is_turn);

    GltfFile& file_;
    ModelFile& model_;
    std::set<int> moving_;
    std::vector<std::optional<Placing>> placings_;
    std::vector<glm::mat4> rests_;  ///< of each joint, in the model's space
    std::map<int, std::vector<uint16_t>> skins_;
};

}  // namespace leafcast::gltf_in
