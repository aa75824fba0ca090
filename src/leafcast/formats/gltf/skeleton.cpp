#include "leafcast/formats/gltf/skeleton.h"

#include <glm/gtc/quaternion.hpp>

#include "leafcast/core/limits.h"

namespace leafcast::gltf_in {
namespace {

/// In the order of RigTrack::keys.
constexpr std::array<std::string_view, 3> kPaths{"translation", "rotation", "scale"};
constexpr size_t kTurn = 1;

vec4 unit_turn(vec4 turn) {
    return length(turn) > 1e-6F ? normalize(turn) : vec4(0, 0, 0, 1);
}

std::array<vec4, 3> parts_of(const tinygltf::Node& node) {
    return {vector_of(node.translation, 3, vec4(0)),
            unit_turn(vector_of(node.rotation, 4, {0, 0, 0, 1})),
            vector_of(node.scale, 3, vec4(1))};
}

glm::mat4 matrix_of(std::span<const double> numbers) {
    glm::mat4 matrix(1);
    for (int i = 0; i < 16; ++i) {
        if (i % 4 < 3) matrix[i / 4][i % 4] = checked(numbers[static_cast<size_t>(i)]);
    }
    return matrix;
}

glm::mat4 matrix_of(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return matrix_of(node.matrix);
    const auto [place, turn, size] = parts_of(node);
    const glm::mat4 axes = mat4_cast(glm::quat(turn.w, turn.x, turn.y, turn.z));
    return {axes[0] * size.x, axes[1] * size.y, axes[2] * size.z, vec4(vec3(place), 1)};
}

size_t path_of(const tinygltf::AnimationChannel& channel) {
    return static_cast<size_t>(std::ranges::find(kPaths, channel.target_path) - kPaths.begin());
}

/// Between two keys of a spline, each of which is stored as a tangent in, a value and a tangent
/// out.
vec4 on_spline(const Elements& values, size_t key, float span, float t) {
    const float rest = 1 - t;
    return (1 + 2 * t) * rest * rest * values.at(3 * key + 1) +
           span * t * rest * rest * values.at(3 * key + 2) +
           t * t * (3 - 2 * t) * values.at(3 * key + 4) -
           span * t * t * rest * values.at(3 * key + 3);
}

}  // namespace

Skeleton::Skeleton(GltfFile& file, ModelFile& model)
    : file_(file), model_(model), placings_(file.model.nodes.size()) {
    const tinygltf::Model& gltf = file.model;
    check_limit(gltf.animations.size(), limits::kSequences, "animations");
    for (const tinygltf::Animation& animation : gltf.animations) {
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (path_of(channel) < kPaths.size()) moving_.insert(channel.target_node);
        }
    }
    // From metres with Y up to the games' units with Z up.
    constexpr float kUnits = 1 / kMetresAUnit;
    add_joint(kNone, {{kUnits, 0, 0, 0}, {0, 0, kUnits, 0}, {0, -kUnits, 0, 0}, {0, 0, 0, 1}});

    if (!gltf.scenes.empty()) {
        for (const int root :
             GltfFile::at(gltf.scenes, std::max(gltf.defaultScene, 0), "scene").nodes)
            place_from(root, true);
    }
    if (gltf.scenes.size() > 1) file.unsupported.insert("scenes but the default");
    // Some files leave a skin's joints out of the scene, or have no scene.
    std::set<int> children;
    for (const tinygltf::Node& node : gltf.nodes)
        children.insert(node.children.begin(), node.children.end());
    for (size_t i = 0; i < placings_.size(); ++i) {
        if (!placings_[i] && !children.contains(static_cast<int>(i)))
            place_from(static_cast<int>(i), gltf.scenes.empty());
    }
    for (const tinygltf::Animation& animation : gltf.animations) add_sequence(animation);
}

uint16_t Skeleton::add_joint(uint32_t parent, const glm::mat4& rest) {
    std::vector<RigJoint>& joints = model_.rig.joints;
    check_limit(joints.size() + 1, limits::kRigJoints, "joints");
    rests_.push_back(parent == kNone ? rest : rests_[parent] * rest);
    for (int i = 0; i < 12; ++i) {
        checked(rest[i / 3][i % 3]);
        checked(rests_.back()[i / 3][i % 3]);
    }
    joints.push_back({parent, {rest[0], rest[1], rest[2], rest[3]}, {}});
    return static_cast<uint16_t>(joints.size() - 1);
}

void Skeleton::place_from(int root, bool is_shown) {
    std::vector<std::pair<int, Placing>> pending{{root, {0, glm::mat4(1)}}};
    while (!pending.empty()) {
        auto [number, placing] = pending.back();
        pending.pop_back();
        const tinygltf::Node& node = GltfFile::at(file_.model.nodes, number, "node");
        std::optional<Placing>& known = placings_[static_cast<size_t>(number)];
        // Some exporters leave a parent that is in no scene above the scene's roots.
        if (known && !is_shown) continue;
        if (known)
            refuse(Code::BadTree, "node {} is reached twice: the nodes do not form a tree", number);
        if (moving_.contains(number)) {
            if (placing.matrix != glm::mat4(1))
                placing.joint = add_joint(placing.joint, placing.matrix);
            placing = {add_joint(placing.joint, matrix_of(node)), glm::mat4(1)};
        } else {
            placing.matrix *= matrix_of(node);
        }
        known = placing;
        if (is_shown) shown_nodes.push_back(number);
        for (size_t i = node.children.size(); i-- > 0;)
            pending.emplace_back(node.children[i], placing);
    }
}

const Skeleton::Placing& Skeleton::placing_of(int node) const {
    const std::optional<Placing>& placing = GltfFile::at(placings_, node, "node");
    if (!placing) refuse(Code::BadTree, "node {} is its own ancestor", node);
    return *placing;
}

glm::mat4 Skeleton::at_rest(int node) const {
    return rests_[placing_of(node).joint] * placing_of(node).matrix;
}

const std::vector<uint16_t>& Skeleton::joints_of(int skin) {
    const auto [known, is_new] = skins_.try_emplace(skin);
    if (!is_new) return known->second;
    const tinygltf::Skin& record = GltfFile::at(file_.model.skins, skin, "skin");
    const Elements unbinds = record.inverseBindMatrices < 0
                                 ? Elements()
                                 : file_.elements(record.inverseBindMatrices, 16);
    for (size_t i = 0; i < record.joints.size(); ++i) {
        const Placing& placing = placing_of(record.joints[i]);
        const glm::mat4 unbind = i < unbinds.size()
                                     ? matrix_of(std::span(unbinds.numbers).subspan(16 * i))
                                     : glm::mat4(1);
        known->second.push_back(add_joint(placing.joint, placing.matrix * unbind));
    }
    return known->second;
}

/// The runtime only goes straight from key to key, so steps and splines are made of more keys.
Range Skeleton::add_keys(const tinygltf::AnimationSampler& sampler, bool is_turn) {
    constexpr int kKeysASpline = 8;
    const Elements times = file_.elements(sampler.input, 1);
    const Elements values = file_.elements(sampler.output, is_turn ? 4 : 3);
    const bool is_spline = sampler.interpolation == "CUBICSPLINE";
    if (values.size() != times.size() * (is_spline ? 3 : 1) ||
        !std::ranges::is_sorted(times.numbers))
        refuse(Code::BadValue,
               "an animation's times are out of order, or are not as many as its values");
    std::vector<RigKey>& keys = model_.rig.keys;
    const uint32_t first = size_of(keys);
    const auto add = [&](float time, vec4 value) {
        keys.push_back({time, is_turn ? unit_turn(value)
                                      : clamp(value, -limits::kCoordinate, limits::kCoordinate)});
    };
    for (size_t i = 0; i < times.size(); ++i) {
        const float time = times.at(i).x;
        if (sampler.interpolation == "STEP" && i > 0) add(time, keys.back().value);
        add(time, values.at(is_spline ? 3 * i + 1 : i));
        for (int step = 1; is_spline && i + 1 < times.size() && step < kKeysASpline; ++step) {
            const float span = times.at(i + 1).x - time;
            const float part = static_cast<float>(step) / kKeysASpline;
            add(time + span * part, on_spline(values, i, span, part));
        }
        check_limit(keys.size(), limits::kRecords, "keys of animation");
    }
    return {first, size_of(keys) - first};
}

void Skeleton::add_sequence(const tinygltf::Animation& animation) {
    constexpr float kFramesASecond = 30;
    RigTables<Vector>& rig = model_.rig;
    std::map<uint16_t, std::pair<int, std::array<Range, 3>>> tracks;  // with their nodes
    float seconds = 0;
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
        const size_t path = path_of(channel);
        if (path == kPaths.size() || channel.target_node < 0) continue;
        auto& [node, keys] = tracks[placing_of(channel.target_node).joint];
        node = channel.target_node;
        keys[path] =
            add_keys(GltfFile::at(animation.samplers, channel.sampler, "sampler"), path == kTurn);
        if (keys[path].count > 0) seconds = std::max(seconds, rig.keys.back().time);
    }
    rig.sequence_tracks.push_back({size_of(rig.tracks), size_of(tracks)});
    for (auto& [joint, track] : tracks) {
        auto& [node, keys] = track;
        for (size_t path = 0; path < keys.size(); ++path) {
            if (keys[path].count > 0) continue;
            keys[path] = {size_of(rig.keys), 1};
            rig.keys.push_back({0, parts_of(GltfFile::at(file_.model.nodes, node, "node"))[path]});
        }
        rig.tracks.push_back({joint, keys});
    }
    // Frames are only a way to count its time.
    Sequence sequence;
    sequence.loops = true;
    if (seconds > 1e-3F) {
        const float spans =
            std::min<float>(std::ceil(seconds * kFramesASecond), limits::kFrames - 1);
        sequence.frames = 1 + static_cast<uint32_t>(spans);
        sequence.frames_per_second = spans / seconds;
    }
    model_.names.sequences.push_back(animation.name.empty()
                                         ? formatted("animation{}", model_.tables.sequences.size())
                                         : animation.name);
    model_.tables.sequences.push_back(sequence);
    model_.activities.push_back(0);
}

}  // namespace leafcast::gltf_in
