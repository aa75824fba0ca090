#include "leafcast/formats/bsp_writer.h"

#include <algorithm>
#include <glm/gtc/type_precision.hpp>
#include <map>

#include "leafcast/formats/bsp_lumps.h"

namespace leafcast {
namespace {

/// The games need a NUL at the end of the entity lump.
Bytes with_final_nul(const std::string& text) {
    return bytes_of_text({text.c_str(), text.size() + 1});
}

void check_narrow_limits(const Bsp& bsp) {
    const auto check = [&](size_t count, size_t limit, std::string_view what) {
        if (count > limit)
            refuse(Code::OverLimit, "{} {}: the limit of {} is {}", count, what,
                   name_of(bsp.format), limit);
    };
    check(bsp.planes.size(), UINT16_MAX, "planes");
    // The games read a face's plane as signed.
    size_t face_planes = 0;
    for (const BspFace& face : bsp.faces) face_planes = std::max<size_t>(face_planes, face.plane);
    check(face_planes, INT16_MAX, "planes of faces");
    check(bsp.vertices.size(), narrow_bsp::kVertices, "vertices");
    check(bsp.texinfos.size(), narrow_bsp::kTexinfos, "texture mappings");
    check(bsp.faces.size(), narrow_bsp::most_faces(bsp.game()), "faces");
    check(bsp.nodes.size(), narrow_bsp::kNodes, "nodes");
    check(bsp.leaves.size(), INT16_MAX, "leaves");
    check(bsp.leaf_faces.size(), UINT16_MAX, "faces in leaves");
    check(bsp.clip_nodes.size(), narrow_bsp::kClipNodes,
          "clip nodes (zhlt_noclip and clip brushes make fewer)");
    const Box& world = bsp.models[0].bounds;
    const vec3 reach = max(abs(world.min), abs(world.max));
    check(static_cast<size_t>(std::max({reach.x, reach.y, reach.z})), INT16_MAX,
          "units from the origin");
}

class BspWriter {
public:
    explicit BspWriter(const Bsp& bsp) : bsp_(bsp), wide_(bsp.format == BspFormat::Bsp2) {}

    Buffer write(std::span<const Buffer> textures) {
        if (!wide_) check_narrow_limits(bsp_);
        const std::string entities = write_entities(bsp_.entities);
        BspLumps lumps{};
        lumps.format = bsp_.format;
        lumps.entities = with_final_nul(entities);
        lumps.planes = all(bsp_.planes, put_plane);
        lumps.textures = kept_.emplace_back(texture_lump(textures));
        lumps.vertices = all(bsp_.vertices, append<vec3>);
        lumps.vis = bsp_.vis;
        lumps.nodes = all(bsp_.nodes, [&](Buffer& out, const auto& each) { put_node(out, each); });
        lumps.texinfos = all(bsp_.texinfos, put_texinfo);
        lumps.faces = all(bsp_.faces, [&](Buffer& out, const auto& each) { put_face(out, each); });
        lumps.clip_nodes = all(bsp_.clip_nodes, [&](Buffer& out, const ClipNode& node) {
            append(out, node.plane);
            for (const Child child : node.children) put_index(out, child);
        });
        lumps.leaves =
            all(bsp_.leaves, [&](Buffer& out, const auto& each) { put_leaf(out, each); });
        lumps.leaf_faces =
            all(bsp_.leaf_faces, [&](Buffer& out, uint32_t face) { put_index(out, face); });
        lumps.face_edges = kept_.emplace_back(face_edges());
        lumps.edges = all(edges_, [&](Buffer& out, const Edge& edge) {
            put_index(out, edge.first);
            put_index(out, edge.second);
        });
        lumps.models =
            all(bsp_.models, [&](Buffer& out, const auto& each) { put_model(out, each); });
        lumps.light = bsp_.light;
        if (bsp_.game() == Game::Quake) {
            lumps.light = kept_.emplace_back(grey_light());
            if (has_color(bsp_.light)) lumps.bspx.emplace_back("RGBLIGHTING", bsp_.light);
        }
        return join_bsp_lumps(lumps);
    }

private:
    using Edge = std::pair<uint32_t, uint32_t>;

    template <class Record, class Put>
    Bytes all(const std::vector<Record>& records, Put put) {
        Buffer& lump = kept_.emplace_back();
        for (const Record& record : records) put(lump, record);
        return lump;
    }

    template <class Number>
    void put_index(Buffer& out, Number value) const {
        wide_ ? append(out, static_cast<uint32_t>(value))
              : append(out, static_cast<uint16_t>(value));
    }

    void put_range(Buffer& out, Range range) const {
        put_index(out, range.first);
        put_index(out, range.count);
    }

    void put_bounds(Buffer& out, const Box& box) const {
        for (vec3 corner : {floor(box.min), ceil(box.max)}) {
            if (box.empty()) corner = vec3(0);
            wide_ ? append(out, corner)
                  : append(out, glm::i16vec3(clamp(corner, -32768.0F, 32767.0F)));
        }
    }

    static void put_plane(Buffer& out, const Plane& plane) {
        // 0 to 2 for one across an axis, and 3 to 5 for one nearest to that.
        const int axis = main_axis_of(plane.normal);
        append(out, plane);
        append<int32_t>(out, plane.normal == Plane::across(axis, 0).normal ? axis : axis + 3);
    }

    static void put_texinfo(Buffer& out, const BspTexinfo& info) {
        append(out, info.texels);
        append(out, info.texture);
        append<uint32_t>(out, info.special ? 1 : 0);
    }

    void put_node(Buffer& out, const BspNode& node) const {
        append(out, node.plane);
        for (const Child child : node.children) put_index(out, child);
        put_bounds(out, node.bounds);
        put_range(out, node.faces);
    }

    void put_face(Buffer& out, const BspFace& face) const {
        put_index(out, face.plane);
        put_index(out, face.flipped);
        append(out, face.corners.first);
        put_index(out, face.corners.count);
        put_index(out, face.texinfo);
        append(out, face.styles);
        const bool is_grey = bsp_.game() == Game::Quake && face.light_offset != kNone;
        append(out, is_grey ? face.light_offset / 3 : face.light_offset);
    }

    void put_leaf(Buffer& out, const BspLeaf& leaf) const {
        append<int32_t>(out, leaf.own_number != 0 ? leaf.own_number : clip_leaf(leaf.contents));
        append(out, leaf.vis_offset);
        put_bounds(out, leaf.bounds);
        put_range(out, leaf.marks);
        append(out, leaf.ambience);
    }

    void put_model(Buffer& out, const BspModel& model) const {
        const bool is_world = &model == bsp_.models.data();
        append(out, model.stated_bounds);
        append(out, vec3(0));
        append(out, model.root);
        for (const Child hull : model.hulls) append(out, std::max(hull, 0));
        append(out, is_world ? bsp_.vis_leaves : leaves_below(model.root));
        append(out, model.faces);
    }

    [[nodiscard]] uint32_t leaves_below(Child child) const {
        if (is_leaf(child)) return child == kSolidLeaf ? 0 : 1;
        const auto [front, back] = bsp_.nodes[node_of(child)].children;
        return leaves_below(front) + leaves_below(back);
    }

    /// Software renderers keep an edge for the next face that has it, so two faces at most share
    /// one, and only solid faces of one model.
    Buffer face_edges() {
        std::vector<int32_t> numbers(bsp_.corners.size());
        for (const BspModel& model : bsp_.models) {
            std::map<Edge, int32_t> unshared;
            for (const BspFace& face :
                 std::span(bsp_.faces).subspan(model.faces.first, model.faces.count)) {
                const auto [first, count] = face.corners;
                const bool shares = !bsp_.texinfos[face.texinfo].special;
                for (uint32_t i = 0; i < count; ++i) {
                    const Edge edge{bsp_.corners[first + i], bsp_.corners[first + (i + 1) % count]};
                    const auto other = unshared.find({edge.second, edge.first});
                    if (shares && other != unshared.end()) {
                        numbers[first + i] = -other->second;
                        unshared.erase(other);
                        continue;
                    }
                    numbers[first + i] = static_cast<int32_t>(edges_.size());
                    edges_.push_back(edge);
                    if (shares) unshared[edge] = numbers[first + i];
                }
            }
        }
        Buffer lump;
        for (const int32_t number : numbers) append(lump, number);
        return lump;
    }

    static Buffer texture_lump(std::span<const Buffer> textures) {
        Buffer lump;
        append(lump, size_of(textures));
        uint32_t offset = 4 + 4 * size_of(textures);
        for (const Buffer& record : textures)
            append(lump, std::exchange(offset, offset + size_of(record)));
        for (const Buffer& record : textures) lump.insert(lump.end(), record.begin(), record.end());
        return lump;
    }

    [[nodiscard]] Buffer grey_light() const {
        Buffer grey(bsp_.light.size() / 3);
        for (size_t i = 0; i < grey.size(); ++i)
            grey[i] = std::ranges::max(Bytes(bsp_.light).subspan(3 * i, 3));
        return grey;
    }

    const Bsp& bsp_;
    bool wide_;
    std::vector<Buffer> kept_;         ///< the lumps' bytes, which stay put as this grows
    std::vector<Edge> edges_{Edge()};  ///< edge 0 has no negative number, so it is not used
};

}  // namespace

Result<Buffer> write_bsp(const Bsp& bsp, std::span<const Buffer> textures) {
    return attempt([&] { return BspWriter(bsp).write(textures); });
}

Result<Buffer> with_entities(Bytes file, std::span<const Entity> entities) {
    return attempt([&] {
        Warnings ignored;
        BspLumps lumps = find_bsp_lumps(file, ignored);
        const std::string text = write_entities(entities);
        lumps.entities = with_final_nul(text);
        return join_bsp_lumps(lumps);
    });
}

bool has_color(Bytes light) {
    for (size_t i = 0; i + 2 < light.size(); i += 3) {
        if (light[i] != light[i + 1] || light[i] != light[i + 2]) return true;
    }
    return false;
}

}  // namespace leafcast
