#include "leafcast/formats/gltf/world.h"

#include "leafcast/core/limits.h"

namespace leafcast::gltf_in {
namespace {

tinygltf::Value scene_extras(const GltfFile& file) {
    const tinygltf::Model& gltf = file.model;
    if (gltf.scenes.empty()) return {};
    return GltfFile::at(gltf.scenes, std::max(gltf.defaultScene, 0), "scene").extras;
}

Transform transform_at(const Skeleton& skeleton, int node) {
    const glm::mat4 matrix = skeleton.at_rest(node);
    for (int i = 0; i < 12; ++i) checked(matrix[i / 3][i % 3]);
    return {matrix[0], matrix[1], matrix[2], matrix[3]};
}

bool stands_still(const GltfFile& file, const Skeleton& skeleton, int node) {
    return skeleton.placing_of(node).joint == 0 &&
           !is_skinned(file, GltfFile::at(file.model.nodes, node, "node"));
}

Box stated_bounds(const GltfFile& file, const tinygltf::Mesh& mesh) {
    Box box;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        const auto found = primitive.attributes.find("POSITION");
        if (found == primitive.attributes.end()) continue;
        const tinygltf::Accessor& accessor =
            GltfFile::at(file.model.accessors, found->second, "accessor");
        // The bounds of whole numbers are stated before they are scaled to 1.
        const float most = accessor.normalized ? 1 : std::numeric_limits<float>::max();
        box.add(Box{clamp(vector_of(accessor.minValues, 3, vec4(0)), -most, most),
                    clamp(vector_of(accessor.maxValues, 3, vec4(0)), -most, most)});
    }
    return box;
}

/// Makes a role with the place, rotation and scale of a node, whose axes are glTF's.
Role role_at(const Transform& node) {
    const vec3 forward = normalize(node.forward);
    const vec3 up = normalize(node.left);
    return {"",
            0,
            node.origin,
            Transform{forward, cross(up, forward), up}.angles(),
            length(node.forward) * kMetresAUnit,
            0};
}

class WorldReader {
public:
    WorldReader(GltfFile& file, Skeleton& skeleton, Coats& coats, ModelFile& model)
        : file_(file),
          skeleton_(skeleton),
          coats_(coats),
          model_(model),
          lots_(file.model.nodes.size()) {}

    void read() {
        read_settings();
        // Skins add joints, which each model of the cast must have.
        for (const int number : skeleton_.shown_nodes) {
            const tinygltf::Node& node = GltfFile::at(file_.model.nodes, number, "node");
            if (node.mesh >= 0 && is_skinned(file_, node)) skeleton_.joints_of(node.skin);
        }
        bare_ = model_;
        for (const int number : skeleton_.shown_nodes) {
            const tinygltf::Node& node = GltfFile::at(file_.model.nodes, number, "node");
            Lot lot = lots_[static_cast<size_t>(number)];
            lot.is_backdrop |= file_.extra_number(node.extras, "backdrop").value_or(0) != 0;
            if (file_.extra_number(node.extras, "actor").value_or(0) != 0)
                lot.cast = add_role(number, node);
            for (const int child : node.children) lots_[static_cast<size_t>(child)] = lot;
            if (node.mesh < 0 || lot.cast == kKnown) continue;
            if (lot.cast == kNone && stands_still(file_, skeleton_, number)) {
                add_placing(number, node, lot.is_backdrop);
            } else {
                add_node_to_model(file_, skeleton_, coats_, number,
                                  lot.cast == kNone ? model_ : model_.cast[lot.cast]);
            }
        }
    }

private:
    /// As a Lot::cast, it means that an earlier actor has already given the same model.
    static constexpr uint32_t kKnown = kNone - 1;

    /// An actor's meshes and their places within it, roughly.
    using Likeness = std::vector<float>;

    /// What a node inherits from its ancestors.
    struct Lot {
        uint32_t cast = kNone;
        bool is_backdrop = false;
    };

    void read_settings() {
        const tinygltf::Value extras = scene_extras(file_);
        Scenery& scenery = model_.scenery;
        scenery.is_world = true;
        scenery.hour = file_.extra_number(extras, "hour").value_or(scenery.hour);
        const float metres = file_.extra_number(extras, "view_distance").value_or(0);
        if (metres > 0)
            scenery.view_distance = std::clamp(metres / kMetresAUnit, 1.0F, limits::kCoordinate);
        if (!extras.Has("sounds")) return;
        if (!extras.Get("sounds").IsString())
            refuse(Code::BadValue, "the custom property sounds is not names with commas between");
        for (const std::string_view name : split(extras.Get("sounds").Get<std::string>(), ",")) {
            if (const size_t first = name.find_first_not_of(' '); first < name.size())
                model_.sounds.emplace_back(
                    name.substr(first, name.find_last_not_of(' ') + 1 - first));
        }
        check_limit(model_.sounds.size(), limits::kWorldActors, "sounds");
    }

    void add_placing(int number, const tinygltf::Node& node, bool is_backdrop) {
        Scenery& scenery = model_.scenery;
        const auto [known, is_new] = meshes_.try_emplace(node.mesh, size_of(scenery.meshes));
        if (is_new) scenery.meshes.push_back(parts_of_node(file_, skeleton_, coats_, number));
        scenery.placings.push_back({known->second, transform_at(skeleton_, number), is_backdrop});
        check_limit(scenery.placings.size(), limits::kInstances, "placed meshes");
    }

    /// There is no likeness if any node below `root` moves, or is another actor. `actor.to_model()`
    /// leads to the actor's space.
    std::optional<Likeness> likeness_of(int root, const Transform& actor) {
        Likeness likeness;
        for (std::vector<int> pending{root}; !pending.empty();) {
            const int number = pending.back();
            pending.pop_back();
            const tinygltf::Node& node = GltfFile::at(file_.model.nodes, number, "node");
            if (number != root && node.extras.Has("actor")) return std::nullopt;
            pending.insert(pending.end(), node.children.begin(), node.children.end());
            if (node.mesh < 0) continue;
            if (!stands_still(file_, skeleton_, number)) return std::nullopt;
            const Transform place = transform_at(skeleton_, number);
            likeness.push_back(static_cast<float>(node.mesh));
            for (const vec3 part : {actor.turn_back(place.forward), actor.turn_back(place.left),
                                    actor.turn_back(place.up), actor.to_model(place.origin)}) {
                const vec3 rounded = round(part * 16.0F);
                likeness.insert(likeness.end(), {rounded.x, rounded.y, rounded.z});
            }
        }
        return likeness;
    }

    /// Returns the model that the node's meshes are to join.
    uint32_t add_role(int number, const tinygltf::Node& node) {
        const Transform place = transform_at(skeleton_, number);
        if (!(std::abs(place.volume()) > 1e-12F))
            refuse(Code::BadValue, "the actor {:.100} has no size", node.name);
        Role& role = model_.roles.emplace_back(role_at(place));
        role.name = node.name.substr(0, 64);
        role.spares = static_cast<uint32_t>(
            std::clamp(file_.extra_number(node.extras, "spares").value_or(0), 0.0F, 1e6F));
        check_limit(actors_ += 1 + role.spares, limits::kWorldActors, "actors");

        // From the file's space to the actor's.
        const Transform turn = Transform::from(vec3(0), role.angles);
        const auto undone = [&](vec3 way) { return turn.turn_back(way) / role.scale; };
        const std::optional<Likeness> likeness = likeness_of(
            number,
            {turn.forward / role.scale, turn.left / role.scale, turn.up / role.scale, role.origin});
        role.model = size_of(model_.cast);
        if (likeness) role.model = known_cast_.try_emplace(*likeness, role.model).first->second;
        if (role.model < model_.cast.size()) return kKnown;
        check_limit(model_.cast.size() + 1, limits::kCastModels, "kinds of actor");
        check_limit((model_.cast.size() + 1) * (bare_.rig.keys.size() + bare_.rig.joints.size()),
                    limits::kRigPoints, "keys and joints of actors");
        Transform& root = model_.cast.emplace_back(bare_).rig.joints[0].rest;
        root = {undone(root.forward), undone(root.left), undone(root.up), undone(-role.origin)};
        return role.model;
    }

    GltfFile& file_;
    Skeleton& skeleton_;
    Coats& coats_;
    ModelFile& model_;
    ModelFile bare_;  ///< with the joints and sequences alone
    std::vector<Lot> lots_;
    std::map<int, uint32_t> meshes_;  ///< indices of the scenery's meshes, by glTF mesh
    std::map<Likeness, uint32_t> known_cast_;
    uint32_t actors_ = 0;
};

}  // namespace

bool looks_like_a_world(GltfFile& file, const Skeleton& skeleton) {
    constexpr float kLeastSpan = 16 / kMetresAUnit;
    if (const auto said = file.extra_number(scene_extras(file), "world")) return *said != 0;
    std::vector<Box> meshes;
    for (const tinygltf::Mesh& mesh : file.model.meshes)
        meshes.push_back(stated_bounds(file, mesh));
    Box box;
    for (const int number : skeleton.shown_nodes) {
        const tinygltf::Node& node = GltfFile::at(file.model.nodes, number, "node");
        if (node.mesh < 0 || !stands_still(file, skeleton, number)) continue;
        if (const Box& own = GltfFile::at(meshes, node.mesh, "mesh"); !own.empty())
            box.add(transform_at(skeleton, number).to_world(own));
    }
    return !box.empty() && any(greaterThanEqual(box.size(), vec3(kLeastSpan)));
}

void read_world(GltfFile& file, Skeleton& skeleton, Coats& coats, ModelFile& model) {
    WorldReader(file, skeleton, coats, model).read();
}

}  // namespace leafcast::gltf_in
