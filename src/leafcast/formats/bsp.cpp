#include "leafcast/formats/bsp.h"

#include <algorithm>
#include <glm/gtc/type_precision.hpp>

#include "leafcast/core/limits.h"
#include "leafcast/formats/bsp_lumps.h"

namespace leafcast {
namespace {

/// A lump of records of one size.
class Table {
public:
    Table(Bytes lump, size_t stride, std::string_view name, uint32_t limit = limits::kRecords)
        : lump_(lump), stride_(stride), name_(name) {
        if (lump.size() % stride != 0) {
            refuse(Code::Truncated, "the {} lump has {} bytes, which is no multiple of {}", name,
                   lump.size(), stride);
        }
        check_limit(lump.size() / stride, limit, formatted("{} records", name));
        count_ = static_cast<uint32_t>(lump.size() / stride);
    }

    [[nodiscard]] uint32_t count() const { return count_; }
    ByteReader operator[](size_t index) const {
        return {lump_.subspan(index * stride_, stride_), name_};
    }

    template <class Read>
    auto read_all(Read read) const {
        std::vector<decltype(read(std::declval<ByteReader&>(), 0U))> records;
        records.reserve(count_);
        for (uint32_t i = 0; i < count_; ++i) {
            ByteReader record = (*this)[i];
            records.push_back(read(record, i));
        }
        return records;
    }

    /// Checks an index into this table, which record `at` of `user` holds.
    uint32_t index(uint32_t value, const Table& user, uint32_t at) const {
        check_index(value, count_, user.name_, at, name_);
        return value;
    }

    [[nodiscard]] bool has(uint32_t first, uint32_t count) const {
        return count == 0 || uint64_t{first} + count <= count_;
    }

    Range range(uint32_t first, uint32_t count, const Table& user, uint32_t at) const {
        if (count == 0) return {};
        index(first, user, at);
        index(first + std::min(count - 1, count_), user, at);
        return {first, count};
    }

private:
    Bytes lump_;
    size_t stride_;
    std::string_view name_;
    uint32_t count_ = 0;
};

vec3 current_from(int32_t contents) {
    constexpr std::array<vec3, 6> kWays{
        {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    return contents <= -9 && contents >= -14 ? kWays.at(static_cast<size_t>(-9 - contents))
                                             : vec3(0);
}

Contents contents_from(int32_t value) {
    switch (value) {
    case -2: return Contents::Solid;
    case -3: return Contents::Water;
    case -4: return Contents::Slime;
    case -5: return Contents::Lava;
    case -6: return Contents::Sky;
    default: return current_from(value) != vec3(0) ? Contents::Water : Contents::Empty;
    }
}

/// Xash's world-space luxels: unit axes, scaled so that a luxel is one step.
Projection world_luxels(const Projection& texels, float step, bool axial) {
    const auto unit = [axial](vec3 axis) {
        const vec3 direction = length(axis) > 0 ? normalize(axis) : axis;
        for (int i = 0; axial && i < 3; ++i) {
            if (std::abs(direction[i]) > 0.9999F) return Plane::across(i, 0).normal;
        }
        return direction;
    };
    return {vec4(unit(texels.u) * (1 / step), step / 2),
            -vec4(unit(texels.v) * (1 / step), step / 2)};
}

class BspReader {
public:
    BspReader(const BspLumps& lumps, Warnings& warnings)
        : lumps_(lumps),
          warnings_(warnings),
          layout_(lumps.format),
          // Xash widens the clip nodes alone, and only the lump's size shows it.
          wide_clip_nodes_(
              layout_.wide ||
              (lumps.format == BspFormat::Bsp30Ext && lumps.clip_nodes.size() % 12 == 0 &&
               (lumps.clip_nodes.size() % 8 != 0 || lumps.clip_nodes.size() / 12 >= INT16_MAX))) {}

    Bsp read(std::vector<Miptex> textures) && {
        bsp_.format = lumps_.format;
        if (models_.count() == 0 || leaves_.count() == 0) {
            refuse(Code::BadValue, "the map has no world: {}",
                   planes_.count() > 0 && nodes_.count() == 0
                       ? "its compile stopped before the tree was built, as it does at a leak"
                       : "its model or leaf lump is empty");
        }
        check_limit(lumps_.vis.size(), limits::kVisBytes, "bytes of visibility");
        bsp_.vis = lumps_.vis;
        EntityText text = require(read_entities(as_text(lumps_.entities)));
        bsp_.entities = std::move(text.entities);
        if (!text.fault.empty()) bsp_.flaws[BspFlaw::EntityText] = text.fault;
        bsp_.textures = std::move(textures);
        if (bsp_.textures.empty()) read_textures();
        bsp_.planes = all(planes_, &BspReader::read_plane);
        bsp_.vertices = all(vertices_, &BspReader::read_vertex);
        bsp_.texinfos = all(texinfos_, &BspReader::read_texinfo);
        bsp_.corners.reserve(face_edges_.count());
        bsp_.faces = all(faces_, &BspReader::read_face);
        bsp_.nodes = all(nodes_, &BspReader::read_node);
        bsp_.leaves = all(leaves_, &BspReader::read_leaf);
        bsp_.clip_nodes = all(clip_nodes_, &BspReader::read_clip_node);
        bsp_.models = all(models_, &BspReader::read_model);
        if (std::exchange(bsp_.leaves[0].contents, Contents::Solid) != Contents::Solid)
            bsp_.flaws[BspFlaw::FirstLeaf] = "leaf 0 is not solid";
        check_unused_leaf_faces();
        check_bsp_trees(bsp_);
        drop_unsound_hulls(bsp_, warnings_);
        read_bsp_light(lumps_, bsp_, warnings_);
        for (const auto& [name, bytes] : lumps_.bspx) bsp_.bspx_lumps.push_back(name);
        warn_of_flaws();
        return std::move(bsp_);
    }

private:
    /// The records that hold NaN or huge numbers, by index, with the error for each. They do no
    /// harm until something uses them.
    using Junk = std::map<uint32_t, Diagnostic>;

    static bool is_sound(vec4 numbers, std::string_view record, uint32_t at, Junk& junk) {
        if (are_coordinates(numbers)) [[likely]]
            return true;
        junk.emplace(at, not_coordinates(numbers, record, at));
        return false;
    }

    static uint32_t unless_junk(uint32_t index, const Junk& junk) {
        if (!junk.empty() && junk.contains(index)) throw Diagnostic(junk.at(index));
        return index;
    }

    template <class... Args>
    void note(BspFlaw flaw, fmt::format_string<Args...> format, Args&&... args) {
        if (!bsp_.flaws.contains(flaw))
            bsp_.flaws[flaw] = formatted(format, std::forward<Args>(args)...);
    }

    void warn_of_flaws() {
        for (const auto& [flaw, words] : bsp_.flaws) {
            // The others change nothing in a picture, or are told of as missing textures.
            if (flaw == BspFlaw::TextureNumber || flaw == BspFlaw::FirstLeaf) continue;
            warnings_.push_back(diagnose(Code::DamagedRecord,
                                         "the map is shown without what is damaged: {}", words));
        }
    }

    /// The engines test every entry, and not only those that a leaf has.
    void check_unused_leaf_faces() {
        for (uint32_t i = 0;
             bsp_.leaf_faces.size() != leaf_faces_.count() && i < leaf_faces_.count(); ++i)
            read_leaf_face(i);
    }

    /// None if there is no such face. Some compilers wrote negative ones, which most loaders pass.
    std::optional<uint32_t> read_leaf_face(uint32_t at) {
        ByteReader mark = leaf_faces_[at];
        const uint32_t face = read_index(mark);
        if (face < faces_.count()) [[likely]]
            return face;
        note(!layout_.wide && face > INT16_MAX ? BspFlaw::NegativeLeafFace : BspFlaw::LeafFace,
             "leaf face {} refers to face {}, but there are {}", at, face, faces_.count());
        return std::nullopt;
    }

    template <class Record>
    std::vector<Record> all(const Table& table,
                            Record (BspReader::*read_one)(ByteReader&, uint32_t)) {
        return table.read_all(
            [&](ByteReader& in, uint32_t at) { return (this->*read_one)(in, at); });
    }

    uint32_t read_index(ByteReader& in) const {
        return layout_.wide ? in.read<uint32_t>() : in.read<uint16_t>();
    }

    /// A range that passes the table's end is made empty. The engines read such a range only where
    /// it is in view.
    Range read_range(ByteReader& in, const Table& into, std::string_view user, uint32_t at) {
        const uint32_t first = read_index(in);
        const uint32_t count = read_index(in);
        if (into.has(first, count)) return count == 0 ? Range() : Range{first, count};
        note(BspFlaw::FaceRange, "{} {} lists faces {} to {}, but there are {}", user, at, first,
             uint64_t{first} + count - 1, into.count());
        return {};
    }

    /// Big maps use the sign bit too, so a narrow child is negative only if it is past the table.
    static int32_t read_child(ByteReader& in, bool wide, const Table& table) {
        if (wide) return in.read<int32_t>();
        const auto value = in.read<uint16_t>();
        return value < table.count() ? int32_t{value} : static_cast<int16_t>(value);
    }

    /// Compilers leave huge bounds on empty records, so these are clamped, not refused.
    static Box read_bounds(ByteReader& in, bool floats) {
        const auto corner = [&](float fallback) {
            const vec3 value = floats ? in.read<vec3>() : vec3(in.read<glm::i16vec3>());
            const vec3 number = mix(value, vec3(fallback), isnan(value));
            return clamp(number, -limits::kCoordinate, limits::kCoordinate);
        };
        const vec3 min = corner(-limits::kCoordinate);
        return {min, corner(limits::kCoordinate)};
    }

    /// As in QuakeSpasm, a leaf that is not there is solid.
    Child check_child(Child child, const Table& user, uint32_t at) {
        if (!is_leaf(child)) return static_cast<Child>(nodes_.index(node_of(child), user, at));
        if (leaf_of(child) < leaves_.count()) return child;
        note(BspFlaw::NodeChild, "a node refers to leaf {}, but there are {}", leaf_of(child),
             leaves_.count());
        return kSolidLeaf;
    }

    void read_textures() {
        if (lumps_.textures.empty()) return;
        for (const std::optional<Bytes> entry : miptex_records(lumps_.textures)) {
            const size_t i = bsp_.textures.size();
            Miptex& texture = bsp_.textures.emplace_back();
            if (!entry) continue;
            const Bytes record = *entry;
            const Result<Miptex> whole = read_miptex(record, bsp_.game() == Game::HalfLife);
            texture = whole ? *whole : read_miptex_header(record).value_or(Miptex());
            if (!whole) {
                warnings_.push_back(diagnose(Code::DamagedTexture,
                                             "the pixels of texture {} are not used: {}", i,
                                             whole.error().message));
            }
        }
    }

    Plane read_plane(ByteReader& in, uint32_t at) {
        const auto plane = in.read<Plane>();  // the type that follows is worked out again
        return is_sound(vec4(plane.normal, plane.distance), "plane", at, junk_planes_)
                   ? plane
                   : Plane::across(0, 0);
    }

    vec3 read_vertex(ByteReader& in, uint32_t at) {
        const auto vertex = in.read<vec3>();
        return is_sound(vec4(vertex, 0), "vertex", at, junk_vertices_) ? vertex : vec3(0);
    }

    BspTexinfo read_texinfo(ByteReader& in, uint32_t at) {
        constexpr unsigned kSpecial = 1;
        constexpr unsigned kWorldLuxels = 2;
        constexpr unsigned kAxialLuxels = 4;
        constexpr unsigned kFineLuxels = 8;
        BspTexinfo info{};
        info.texels = in.read<Projection>();
        if (!is_sound(info.texels.u, "texinfo", at, junk_texinfos_) ||
            !is_sound(info.texels.v, "texinfo", at, junk_texinfos_))
            info.texels = {vec4(0), vec4(0)};
        info.light_space = info.texels;
        const auto texture = in.read<uint32_t>();
        info.texture = texture < bsp_.textures.size() ? texture : kNone;
        if (info.texture == kNone && !bsp_.textures.empty())
            note(BspFlaw::TextureNumber, "texinfo {} refers to texture {}, but there are {}", at,
                 texture, bsp_.textures.size());
        const auto flags = in.read<uint16_t>();
        info.special = (flags & kSpecial) != 0;
        info.light_step = 16;
        if (bsp_.game() == Game::Quake) return info;

        // Xash's scales. Its compilers set the flags in plain BSP30 too.
        const auto face_info = in.read<uint16_t>();
        if (face_info < face_infos_.count()) {
            ByteReader record = face_infos_[face_info];
            record.take(16);  // the landscape's name
            info.light_step = std::max<float>(record.read<uint16_t>(), 1);
        }
        if ((flags & kFineLuxels) != 0) info.light_step = 8;
        if ((flags & kWorldLuxels) != 0) {
            info.light_space =
                world_luxels(info.texels, info.light_step, (flags & kAxialLuxels) != 0);
            info.light_step = 1;
        }
        return info;
    }

    /// A negative number is an edge walked from its second vertex.
    [[nodiscard]] uint32_t first_vertex_of(uint32_t face_edge) const {
        const auto number = face_edges_[face_edge].read<int32_t>();
        const auto index = static_cast<uint32_t>(std::abs(int64_t{number}));
        ByteReader edge = edges_[edges_.index(index, face_edges_, face_edge)];
        if (number < 0) read_index(edge);
        return unless_junk(vertices_.index(read_index(edge), edges_, index), junk_vertices_);
    }

    BspFace read_face(ByteReader& in, uint32_t at) {
        BspFace face{};
        face.plane = unless_junk(planes_.index(read_index(in), faces_, at), junk_planes_);
        face.flipped = read_index(in) != 0;
        const auto first_edge = in.read<uint32_t>();
        Range edges{first_edge, read_index(in)};
        if (!face_edges_.has(edges.first, edges.count)) {
            note(BspFlaw::FaceEdges, "face {} has edges past the {} that there are", at,
                 face_edges_.count());
            edges = {};
        }
        face.texinfo = texinfos_.index(read_index(in), faces_, at);
        if (junk_texinfos_.contains(face.texinfo))
            note(BspFlaw::Mapping, "{}", junk_texinfos_.at(face.texinfo).message);
        face.styles = in.read<decltype(face.styles)>();
        face.light_offset = in.read<uint32_t>();
        face.light_step = bsp_.texinfos[face.texinfo].light_step;

        check_limit(edges.count, limits::kFaceCorners, "corners on one face");
        check_limit(bsp_.corners.size() + edges.count, limits::kReferences, "corners");
        face.corners = {static_cast<uint32_t>(bsp_.corners.size()), edges.count};
        for (uint32_t i = edges.first; i < edges.end(); ++i) {
            bsp_.corners.push_back(first_vertex_of(i));
        }
        return face;
    }

    BspNode read_node(ByteReader& in, uint32_t at) {
        BspNode node{};
        node.plane = unless_junk(planes_.index(in.read<uint32_t>(), nodes_, at), junk_planes_);
        for (Child& child : node.children) {
            child = check_child(read_child(in, layout_.wide, nodes_), nodes_, at);
        }
        node.bounds = read_bounds(in, layout_.float_bounds);
        node.faces = read_range(in, faces_, "node", at);
        return node;
    }

    BspLeaf read_leaf(ByteReader& in, uint32_t at) {
        BspLeaf leaf{};
        const auto contents = in.read<int32_t>();
        leaf.contents = contents_from(contents);
        leaf.current = current_from(contents);
        const auto vis_offset = in.read<uint32_t>();
        leaf.vis_offset = at > 0 && vis_offset < lumps_.vis.size() ? vis_offset : kNone;
        leaf.bounds = read_bounds(in, layout_.float_bounds);
        const Range marks = read_range(in, leaf_faces_, "leaf", at);

        check_limit(bsp_.leaf_faces.size() + marks.count, limits::kReferences, "faces in leaves");
        leaf.marks.first = size_of(bsp_.leaf_faces);
        for (uint32_t i = marks.first; i < marks.end(); ++i) {
            if (const std::optional<uint32_t> face = read_leaf_face(i))
                bsp_.leaf_faces.push_back(*face);
        }
        leaf.marks.count = size_of(bsp_.leaf_faces) - leaf.marks.first;
        return leaf;
    }

    ClipNode read_clip_node(ByteReader& in, uint32_t at) {
        // Drawing needs no clip nodes, so a damaged one is not refused, but blocks nothing.
        ClipNode node{in.read<uint32_t>(), {}};
        for (int32_t& child : node.children) {
            child = read_child(in, wide_clip_nodes_, clip_nodes_);
            if (child >= 0 && node_of(child) >= clip_nodes_.count())
                note(BspFlaw::ClipNode, "clip node {} refers to clip node {}, but there are {}", at,
                     child, clip_nodes_.count());
            child = clip_child(child);
        }
        if (node.plane < planes_.count() && !junk_planes_.contains(node.plane)) return node;
        // With no plane at all, there is none to put in its place.
        planes_.index(planes_.count() == 0 ? node.plane : 0, clip_nodes_, at);
        note(BspFlaw::ClipNode, "clip node {} refers to plane {}, which is absent or damaged", at,
             node.plane);
        return {0, {kNoHull, kNoHull}};
    }

    /// Compilers that leave a hull out give it the root that would have come next.
    [[nodiscard]] Child clip_child(int32_t value) const {
        if (is_leaf(value)) return clip_leaf(contents_from(value));
        return node_of(value) < clip_nodes_.count() ? value : kNoHull;
    }

    BspModel read_model(ByteReader& in, uint32_t at) {
        BspModel model{};
        model.bounds = model.stated_bounds = read_bounds(in, true);
        in.take(12);  // an origin that no game uses
        const auto root = in.read<Child>();
        for (Child& hull : model.hulls) hull = clip_child(in.read<int32_t>());
        if (bsp_.game() == Game::Quake) model.hulls.back() = kNoHull;
        const auto vis_leaves = in.read<uint32_t>();
        const auto first_face = in.read<uint32_t>();
        const auto face_count = in.read<uint32_t>();
        const bool has_root =
            is_leaf(root) ? leaf_of(root) < leaves_.count() : node_of(root) < nodes_.count();
        if (at > 0 && (!faces_.has(first_face, face_count) || (!has_root && face_count > 0))) {
            note(BspFlaw::Model, "model {} refers to faces or nodes that are not there", at);
            model.root = kSolidLeaf;
            return model;
        }
        model.faces = faces_.range(first_face, face_count, models_, at);
        // A model of clip brushes alone has no tree to draw, and its root is whatever came next.
        model.root =
            !has_root && model.faces.count == 0 ? kSolidLeaf : check_child(root, models_, at);
        if (at == 0) bsp_.vis_leaves = std::min(vis_leaves, leaves_.count() - 1);
        return model;
    }

    const BspLumps& lumps_;
    Warnings& warnings_;
    BspLayout layout_;
    bool wide_clip_nodes_;

    Table planes_{lumps_.planes, 20, "plane"};
    Table vertices_{lumps_.vertices, 12, "vertex"};
    Table texinfos_{lumps_.texinfos, 40, "texinfo"};
    Table face_infos_{lumps_.face_info.first(lumps_.face_info.size() / 22 * 22), 22, "face info"};
    Table edges_{lumps_.edges, 2 * layout_.index_bytes, "edge", limits::kReferences};
    Table face_edges_{lumps_.face_edges, 4, "face edge", limits::kReferences};
    Table faces_{lumps_.faces, 12 + 4 * layout_.index_bytes, "face"};
    Table nodes_{lumps_.nodes, layout_.node_bytes, "node"};
    Table leaves_{lumps_.leaves, layout_.leaf_bytes, "leaf"};
    Table leaf_faces_{lumps_.leaf_faces, layout_.index_bytes, "leaf face", limits::kReferences};
    Table clip_nodes_{lumps_.clip_nodes, wide_clip_nodes_ ? 12U : 8U, "clip node"};
    Table models_{lumps_.models, BspLayout::kModelBytes, "model"};
    Junk junk_planes_, junk_vertices_, junk_texinfos_;
    Bsp bsp_;
};

}  // namespace

std::string_view name_of(BspFormat format) {
    constexpr std::string_view kNames[] = {
        "BSP30", "BSP30 (Blue Shift)", "BSP29 (early Half-Life)", "BSP30ext", "BSP29", "BSP2",
        "2PSB"};
    return kNames[static_cast<size_t>(format)];
}

Result<Bsp> read_bsp(Bytes file, Warnings& warnings, std::vector<Miptex> textures) {
    return attempt([&] {
        const BspLumps lumps = find_bsp_lumps(file, warnings);
        return BspReader(lumps, warnings).read(std::move(textures));
    });
}

}  // namespace leafcast
