#include "leafcast/compile/assembly.h"

#include "leafcast/compile/bsp_queries.h"
#include "leafcast/compile/tool_textures.h"

namespace leafcast::compiler {
namespace {

/// The BSP file's own number for contents that Contents does not tell apart, or else 0.
int8_t own_number_of(BrushContents contents) {
    constexpr int kFirstCurrent = -9;
    constexpr int8_t kTranslucent = -15;
    if (contents == BrushContents::Haze) return kTranslucent;
    if (contents < BrushContents::Current0 || contents > BrushContents::CurrentDown) return 0;
    return static_cast<int8_t>(kFirstCurrent + static_cast<int>(BrushContents::Current0) -
                               static_cast<int>(contents));
}

bool has_no_room(const Space& space, Child child) {
    return is_leaf(child) && space.cells[leaf_of(child)].portals.empty();
}

Contents leaf_contents_of(BrushContents contents) {
    if (contents <= BrushContents::Haze) return Contents::Empty;
    if (contents <= BrushContents::CurrentDown) return Contents::Water;
    if (contents == BrushContents::Slime) return Contents::Slime;
    if (contents == BrushContents::Lava) return Contents::Lava;
    return contents == BrushContents::Sky ? Contents::Sky : Contents::Solid;
}

}  // namespace

/// Writes one model's drawing tree, less the nodes that part nothing.
class Assembly::TreeWriter {
public:
    TreeWriter(Assembly& assembly, const BuiltHull& hull)
        : assembly_(assembly),
          bsp_(assembly.bsp_),
          hull_(hull),
          tree_(hull.space.tree),
          faces_(faces_by_node(hull, bsp_.texinfos,
                               bsp_.models.empty() ? &assembly.thin_walls_ : nullptr,
                               assembly.vertices_)),
          uniform_(tree_.nodes.size()) {
        for (size_t i = tree_.nodes.size(); i-- > 0;) {
            const BspTree::Node& node = tree_.nodes[i];
            const std::optional<BrushContents> front = uniform_contents(node.children[0]);
            const bool is_needed =
                !faces_[i].empty() || (!node.is_detail && front < BrushContents::Sky);
            if (!is_needed && front == uniform_contents(node.children[1])) uniform_[i] = front;
        }
    }

    Child write() {
        const uint32_t first_leaf = size_of(bsp_.leaves);
        Child root = write(tree_.root, kNone);
        if (is_leaf(root)) {
            // The games need a root node. The whole model is in front of this one.
            const ExactPlane floor = ExactPlane::across(2, hull_.box.min.z - 1024);
            bsp_.nodes.push_back({assembly_.plane_number(floor), {root, root}, hull_.box, {}});
            if (root != kSolidLeaf) {
                bsp_.nodes.back().children[1] = ~static_cast<Child>(bsp_.leaves.size());
                bsp_.leaves.push_back(BspLeaf(bsp_.leaves.back()));
                leaf_cells.push_back(leaf_cells.back());
            }
            root = static_cast<Child>(bsp_.nodes.size() - 1);
        }
        for (const auto& [node, first] : first_faces_) {
            for (uint32_t i = 0; i < faces_[node].size(); ++i)
                mark(faces_[node][i], first + i, tree_.nodes[node]);
        }
        for (uint32_t i = first_leaf; i < bsp_.leaves.size(); ++i) {
            std::vector<uint32_t>& marks = marks_[i];
            std::ranges::sort(marks);
            marks.erase(std::unique(marks.begin(), marks.end()), marks.end());
            bsp_.leaves[i].marks = {size_of(bsp_.leaf_faces), size_of(marks)};
            bsp_.leaf_faces.insert(bsp_.leaf_faces.end(), marks.begin(), marks.end());
        }
        fit_bounds(root);
        return root;
    }

    /// For each leaf written, the cell of the tree that vis takes it for; see push_down().
    std::vector<Child> leaf_cells;

private:
    [[nodiscard]] std::optional<BrushContents> uniform_contents(Child child) const {
        if (!is_leaf(child)) return uniform_[node_of(child)];
        const BrushContents contents = hull_.space.cells[leaf_of(child)].contents;
        return leaf_contents_of(contents) == Contents::Solid ? BrushContents::Solid : contents;
    }

    /// Calls `visit(leaf)` for each leaf of the tree below `child`.
    template <class Visit>
    void for_each_leaf(Child child, const Visit& visit) const {
        if (is_leaf(child)) return visit(leaf_of(child));
        for (const Child below : tree_.nodes[node_of(child)].children) for_each_leaf(below, visit);
    }

    Child write_leaf(Child child, BrushContents contents, Child cell) {
        if (contents == BrushContents::Solid) return kSolidLeaf;
        BspLeaf leaf{leaf_contents_of(contents), kNone, {}, {}, own_number_of(contents)};
        for_each_leaf(child, [&](uint32_t each) {
            leaf.bounds.add(hull_.space.cells[each].bounds);
            written_[each] = size_of(bsp_.leaves);
        });
        bsp_.leaves.push_back(leaf);
        leaf_cells.push_back(cell);
        return ~static_cast<Child>(bsp_.leaves.size() - 1);
    }

    /// `detail_root` is the first node of detail above, if there is one.
    Child write(Child child, uint32_t detail_root) {
        if (const std::optional<BrushContents> contents = uniform_contents(child))
            return write_leaf(child, *contents,
                              detail_root == kNone ? child : static_cast<Child>(detail_root));
        const BspTree::Node& node = tree_.nodes[node_of(child)];
        const std::vector<Face>& faces = faces_[node_of(child)];
        if (node.is_detail && detail_root == kNone) detail_root = node_of(child);
        for (size_t side = 0; side < 2; ++side) {
            if (faces.empty() && has_no_room(hull_.space, node.children[side]))
                return write(node.children[1 - side], detail_root);
        }
        const size_t index = bsp_.nodes.size();
        const uint32_t plane = assembly_.plane_number(node.plane);
        const Range own{size_of(bsp_.faces), size_of(faces)};
        bsp_.nodes.push_back({plane, {}, {}, own});
        for (const Face& face : faces) write_face(face, plane);
        for (size_t side = 0; side < 2; ++side) {
            const Child written = write(node.children[side], detail_root);
            bsp_.nodes[index].children[side] = written;
        }
        first_faces_.emplace_back(node_of(child), own.first);
        return static_cast<Child>(index);
    }

    void write_face(const Face& face, uint32_t plane) {
        bsp_.faces.push_back({plane,
                              face.flipped,
                              {size_of(bsp_.corners), size_of(face.corners)},
                              face.finish.texinfo,
                              {kNoStyle, kNoStyle, kNoStyle, kNoStyle},
                              kNone,
                              bsp_.texinfos[face.finish.texinfo].light_step});
        bsp_.corners.insert(bsp_.corners.end(), face.corners.begin(), face.corners.end());
        assembly_.finishes.push_back(face.finish);
    }

    /// Lists a face in the open leaves that it touches. A fence is written as solid, so what is
    /// seen through one is listed by the open leaves round it.
    void mark(const Face& face, uint32_t number, const BspTree::Node& node) {
        if (meaning_of(bsp_.textures[bsp_.texinfos[face.finish.texinfo].texture].name, bsp_.game())
                .is_hidden)
            return;
        const Space& space = hull_.space;
        std::vector<uint32_t> touched = leaves_facing(face, node, space);
        for (size_t i = 0; i < touched.size(); ++i) {
            const Cell& cell = space.cells[touched[i]];
            if (const auto leaf = written_.find(touched[i]);
                leaf != written_.end() && is_open(cell.contents))
                marks_[leaf->second].push_back(number);
            if (cell.contents != BrushContents::Fence) continue;
            for (const uint32_t portal : cell.portals) {
                for (const Child other : space.portals[portal].cells) {
                    if (other == kBeyond || std::ranges::count(touched, leaf_of(other)) > 0)
                        continue;
                    touched.push_back(leaf_of(other));
                    if (const auto leaf = written_.find(leaf_of(other)); leaf != written_.end())
                        bsp_.leaves[leaf->second].bounds.add(cell.bounds);
                }
            }
        }
    }

    Box fit_bounds(Child child) {
        if (is_leaf(child)) return bsp_.leaves[leaf_of(child)].bounds;
        BspNode& node = bsp_.nodes[node_of(child)];
        for (const Child below : node.children) node.bounds.add(fit_bounds(below));
        for (uint32_t face = node.faces.first; face < node.faces.end(); ++face) {
            for (const vec3& corner : corners_of(bsp_, bsp_.faces[face])) node.bounds.add(corner);
        }
        return node.bounds;
    }

    Assembly& assembly_;
    Bsp& bsp_;
    const BuiltHull& hull_;
    const BspTree& tree_;
    std::vector<std::vector<Face>> faces_;
    /// By node: the contents of all that is below it, if it need not be written.
    std::vector<std::optional<BrushContents>> uniform_;
    /// Each node of the tree that was written, with the number of its first face in the map.
    std::vector<std::pair<uint32_t, uint32_t>> first_faces_;
    std::unordered_map<uint32_t, uint32_t> written_;  ///< from the tree's leaves to the map's
    /// The faces that each of the map's leaves lists.
    std::unordered_map<uint32_t, std::vector<uint32_t>> marks_;
};

Assembly::Assembly(Bsp& bsp, const ThinWalls& thin_walls)
    : bsp_(bsp), thin_walls_(thin_walls), vertices_(bsp.vertices) {
    bsp.leaves.push_back({Contents::Solid, kNone, {}, {}});
}

uint32_t Assembly::plane_number(const ExactPlane& plane) {
    const vec4 rounded = dvec4(plane.normal, plane.distance) + 0.0;  // with no negative zero
    const auto [known, is_new] =
        planes_.try_emplace({rounded.x, rounded.y, rounded.z, rounded.w}, size_of(bsp_.planes));
    if (is_new) bsp_.planes.push_back({rounded, rounded.w});
    return known->second;
}

Child Assembly::add_clip_nodes(const Space& space, Child child) {
    if (is_leaf(child)) return clip_leaf(leaf_contents_of(space.cells[leaf_of(child)].contents));
    const BspTree::Node& node = space.tree.nodes[node_of(child)];
    for (size_t side = 0; side < 2; ++side) {
        if (has_no_room(space, node.children[side]))
            return add_clip_nodes(space, node.children[1 - side]);
    }
    const size_t index = bsp_.clip_nodes.size();
    bsp_.clip_nodes.emplace_back();
    const Child front = add_clip_nodes(space, node.children[0]);
    const Child back = add_clip_nodes(space, node.children[1]);
    if (front == back) {
        bsp_.clip_nodes.pop_back();
        return front;
    }
    bsp_.clip_nodes[index] = {plane_number(node.plane), {front, back}};
    return static_cast<Child>(index);
}

Child Assembly::add_clip_hull(const Space& space) {
    const Child root = add_clip_nodes(space, space.tree.root);
    if (!is_leaf(root)) return root;
    bsp_.clip_nodes.push_back({0, {root, root}});  // the games need a node
    return static_cast<Child>(bsp_.clip_nodes.size() - 1);
}

void Assembly::add_model(const BuiltHulls& hulls, const Box& bounds) {
    const BuiltHull& drawn = *hulls[0];
    const uint32_t first_face = size_of(bsp_.faces);
    TreeWriter writer(*this, drawn);
    BspModel model{bounds.empty() ? Box{vec3(0), vec3(0)} : bounds, writer.write(), {}};
    model.faces = {first_face, size_of(bsp_.faces) - first_face};
    // Quake adds a unit all round as it loads a model.
    if (bsp_.game() == Game::Quake) model.stated_bounds = model.bounds.grown(-1);
    for (size_t i = 0; i < kClipHulls; ++i) {
        if (hulls[1 + i]) model.hulls[i] = add_clip_hull(hulls[1 + i]->space);
    }
    if (bsp_.models.empty()) {
        bsp_.vis_leaves = size_of(bsp_.leaves) - 1;
        leaf_cells = std::move(writer.leaf_cells);
    }
    bsp_.models.push_back(model);
}

}  // namespace leafcast::compiler
