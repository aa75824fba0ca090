#include "leafcast/formats/gltf/reader.h"

#include "leafcast/formats/gltf/world.h"

namespace leafcast::gltf_in {
namespace {

class FigureReader {
public:
    FigureReader(Bytes bytes, const ReadNamed& read_named, Warnings& warnings)
        : file_(bytes, read_named),
          skeleton_(file_, figure_),
          coats_(file_, figure_, warnings),
          warnings_(warnings) {}

    FigureFile read(GltfUse use) && {
        const bool is_world = use == GltfUse::World ||
                              (use == GltfUse::AsItLooks && looks_like_a_world(file_, skeleton_));
        if (is_world) read_world(file_, skeleton_, coats_, figure_);
        for (const int number : skeleton_.shown_nodes) {
            const tinygltf::Node& node = GltfFile::at(file_.model.nodes, number, "node");
            if (node.camera >= 0 && !figure_.camera) take_camera(number, node);
            if (node.mesh >= 0 && !is_world)
                add_node_to_figure(file_, skeleton_, coats_, number, figure_);
        }
        if (!file_.unsupported.empty())
            warnings_.push_back(
                diagnose(Code::NotShown, "not shown: {:.1000}", joined(file_.unsupported, ", ")));
        if (file_.triangles_read == 0) refuse(Code::BadValue, "its scene has no triangles");
        figure_.format = "glTF";
        figure_.tables.settings.kind = FigureKind::Rigged;
        figure_.tables.settings.skin_slots = size_of(figure_.tables.skins);
        return std::move(figure_);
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
        figure_.camera = {
            {checked(place[3].x), checked(place[3].y), checked(place[3].z)},
            degrees(vec3(std::atan2(-forward.z, length(vec2(forward))),
                         std::atan2(forward.y, forward.x), 0)),
            std::clamp(checked(glm::degrees(2 * std::atan(std::tan(lens.yfov / 2) * aspect))), 1.0F,
                       179.0F)};
    }

    FigureFile figure_;
    GltfFile file_;
    Skeleton skeleton_;
    Coats coats_;
    Warnings& warnings_;
};

}  // namespace
}  // namespace leafcast::gltf_in

namespace leafcast {

Result<FigureFile> read_gltf(Bytes file, const ReadNamed& read_named, Warnings& warnings,
                             GltfUse use) {
    return attempt([&] { return gltf_in::FigureReader(file, read_named, warnings).read(use); });
}

}  // namespace leafcast
