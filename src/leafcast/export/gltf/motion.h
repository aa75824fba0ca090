// A model's sequences as glTF's animations.
#pragma once

#include "leafcast/base/unique_names.h"
#include "leafcast/cook/clip.h"
#include "leafcast/export/gltf/document.h"

namespace leafcast::gltf {

/// Keeps a file's animations, and the limit on their keys.
class Animations {
public:
    explicit Animations(Document& document) : document_(document) {}

    /// For a skinned model the samplers are each bone's translation and rotation in turn, and for a
    /// morphed one the weights of `poses`, which are its mesh's morph targets.
    int add(std::string_view name, const Model& model, const Playback& playback, float start_time,
            Range poses);
    /// A full turn about the vertical, as Quake's items make.
    int add_spin();

    /// Has an animation move one model: its joints, or its one node.
    void bind(int animation, const Model& model, std::span<const int> nodes);
    void bind_spin(int animation, int node);

private:
    template <class Value>
    void add_sampler(tinygltf::Animation& animation, std::vector<float> times,
                     std::vector<Value> values);
    void add_channel(int animation, size_t sampler, int node, const char* path);

    Document& document_;
    UniqueNames names_;
    uint64_t keys_ = 0;
};

}  // namespace leafcast::gltf
