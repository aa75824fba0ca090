#include "leafcast/scene/map/merge.h"

#include "leafcast/core/limits.h"

namespace leafcast {
namespace {

/// Returns where they start.
template <class T>
uint32_t move_onto(std::vector<T>& table, std::vector<T>& more) {
    const uint32_t first = size_of(table);
    table.insert(table.end(), std::make_move_iterator(more.begin()),
                 std::make_move_iterator(more.end()));
    return first;
}

void check_sums(const Scene& scene, const Scene& other) {
    const auto check = [&](auto table, uint64_t limit, std::string_view what) {
        check_limit((scene.*table).size() + (other.*table).size(), limit, what);
    };
    check(&Scene::planes, limits::kRecords, "planes");
    check(&Scene::nodes, limits::kRecords, "nodes");
    check(&Scene::faces, limits::kRecords, "faces");
    check(&Scene::corners, limits::kReferences, "corners");
    check(&Scene::light, 3 * limits::kLuxels, "bytes of light");
}

}  // namespace

uint32_t add_as_model(Scene& scene, Scene other) {
    check_sums(scene, other);
    const uint32_t textures = move_onto(scene.textures, other.textures);
    for (uint32_t& frame : other.frames) frame += textures;
    const uint32_t frames = move_onto(scene.frames, other.frames);
    for (Material& material : other.materials) {
        material.texture += textures;
        for (Range& cycle : material.cycles) cycle.first += frames;
    }
    for (SceneFace& face : other.faces)
        face.hidden |= other.material_of(face).kind == MaterialKind::Sky;
    const uint32_t materials = move_onto(scene.materials, other.materials);
    for (Mapping& mapping : other.mappings) mapping.material += materials;
    const uint32_t mappings = move_onto(scene.mappings, other.mappings);

    const uint32_t vertices = move_onto(scene.vertices, other.vertices);
    for (uint32_t& corner : other.corners) corner += vertices;
    const uint32_t corners = move_onto(scene.corners, other.corners);
    const uint32_t planes = move_onto(scene.planes, other.planes);
    const uint32_t light = move_onto(scene.light, other.light);
    for (SceneFace& face : other.faces) {
        face.plane += planes;
        face.corners.first += corners;
        face.mapping += mappings;
        face.lightmap.offset += light;
    }
    const uint32_t faces = move_onto(scene.faces, other.faces);

    // Of a model's leaves, only the contents count.
    for (BspLeaf& leaf : other.leaves)
        leaf = {leaf.contents, kNone, leaf.bounds, {size_of(scene.leaf_faces), 0}};
    const auto leaves = static_cast<Child>(move_onto(scene.leaves, other.leaves));
    const auto nodes = static_cast<Child>(scene.nodes.size());
    const auto moved = [&](Child child) { return is_leaf(child) ? child - leaves : child + nodes; };
    for (BspNode& node : other.nodes) {
        node.plane += planes;
        node.children = {moved(node.children[0]), moved(node.children[1])};
        node.faces.first += faces;
    }
    move_onto(scene.nodes, other.nodes);

    const BspModel& world = other.brush_models[0];
    scene.brush_models.push_back(
        {world.bounds, moved(world.root), {world.faces.first + faces, world.faces.count}});
    return size_of(scene.brush_models) - 1;
}

}  // namespace leafcast
