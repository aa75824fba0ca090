#include "leafcast/formats/gltf/reader.h"

#include "leafcast/formats/gltf/world.h"

namespace leafcast::gltf_in {
namespace {

class ModelReader {
public:
    ModelReader(Bytes bytes, const ReadNamed& read_named, Warnings& warnings)
        : file_(bytes, read_named),
          skeleton_(file_, model_),
          coats_(file_, model_, warnings),
          warnings_(warnings) {}

    ModelFile read(GltfUse use) && {
        const bool is_world = use == GltfUse::World ||
                              (use == GltfUse::AsItLooks && looks_like_a_world(file_, skeleton_));
        if (is_world) read_world(file_, skeleton_, coats_, model_);
        for (const int number : skeleton_.shown_nodes) {
            const tinygltf::Node& node = GltfFile::at(file_.model.nodes, number, "node");
            if (node.camera >= 0 && !model_.camera) take_camera(number, node);
            if (node.mesh >= 0 && !is_world)
                add_node_to_model(file_, skeleton_, coats_, number, model_);
        }
        if (!file_.unsupported.empty())
            warnings_.push_back(
                diagnose(Code::NotShown, "not shown: {:.1000}", joined(file_.unsupported, ", ")));
        if (file_.triangles_read == 0) refuse(Code::BadValue, "its scene has no triangles");
        model_.format = "glTF";
        model_.tables.settings.kind = ModelKind::Rigged;
        model_.tables.settings.skin_slots = size_of(model_.tables.skins);
        return std::move(model_);
    }

private:
    void take_camera(int number, const tinygltf::Node& node) {
        const tinygltf::PerspectiveCamera& lens =
            GltfFile::at(file_.model.cameras, node.camera, "camera").perspective;
        const glm::mat4 place = skeleton_.at_rest(number);
        const vec3 forward = -place[2];
        if (!(lens.yfov > 0 && lens.yfov < 3) || !(length(forward) > 0))
            return void(file_.unsupported.insert("a parallel camera"));
        const double aspect = lens.aspectRatio > 0 ? lens.aspectRatio : 4.0 / 3;
        model_.camera = {
            {checked(place[3].x), checked(place[3].y), checked(place[3].z)},
            degrees(vec3(std::atan2(-forward.z, length(vec2(forward))),
                         std::atan2(forward.y, forward.x), 0)),
            std::clamp(checked(glm::degrees(2 * std::atan(std::tan(lens.yfov / 2) * aspect))), 1.0F,
                       179.0F)};
    }

    ModelFile model_;
    GltfFile file_;
    Skeleton skeleton_;
    Coats coats_;
    Warnings& warnings_;
};

}  // namespace
}  // namespace leafcast::gltf_in

namespace leafcast {

Result<ModelFile> read_gltf(Bytes file, const ReadNamed& read_named, Warnings& warnings,
                            GltfUse use) {
    return attempt([&] { return gltf_in::ModelReader(file, read_named, warnings).read(use); });
}

}  // namespace leafcast
