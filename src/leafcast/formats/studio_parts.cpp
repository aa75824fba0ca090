#include "leafcast/formats/studio_parts.h"

#include <algorithm>
#include <unordered_map>

#include "leafcast/base/limits.h"

namespace leafcast {
namespace {

/// One choice of a body part. The file indexes positions and normals apart; a point is a pair.
class ShapeReader {
public:
    ShapeReader(Bytes file, ByteReader& record, FigureTables<Vector>& tables)
        : file_(file),
          tables_(tables),
          first_point_(size_of(tables.points)),
          meshes_(StudioTable::at(record, file, 20, limits::kModelParts, "meshes")),
          vertex_count_(record.read<uint32_t>()),
          bones_(file, vertex_count_, record.read<uint32_t>(), 1, limits::kShapePoints, "vertices"),
          positions_(file, vertex_count_, record.read<uint32_t>(), 12, limits::kShapePoints,
                     "vertices"),
          normals_(read_normals(record)) {}

    void read() {
        const uint32_t first_mesh = size_of(tables_.meshes);
        check_limit(first_mesh + meshes_.count(), limits::kModelTriangles, "meshes");
        for (uint32_t i = 0; i < meshes_.count(); ++i) {
            ByteReader mesh = meshes_[i];
            mesh.take(4);  // a count of triangles, which the commands tell too
            ByteReader commands = reader_at(file_, mesh.read<uint32_t>(), "a mesh");
            const uint32_t first_corner = size_of(tables_.corners);
            while (const auto count = commands.read<int16_t>()) read_command(commands, count);
            const uint32_t slot = read_count(mesh, limits::kSkins, "as a skin's number");
            tables_.meshes.push_back(
                {slot, {first_corner, size_of(tables_.corners) - first_corner}});
        }
        tables_.shapes.push_back({{first_point_, size_of(tables_.points) - first_point_},
                                  {first_mesh, meshes_.count()}});
    }

private:
    StudioTable read_normals(ByteReader& record) const {
        const auto count = record.read<uint32_t>();
        record.take(4);  // their bones, which are those of the vertices that use them
        return {file_, count, record.read<uint32_t>(), 12, limits::kShapePoints, "normals"};
    }

    uint16_t point_for(uint16_t vertex, uint16_t normal) {
        const size_t count = tables_.points.size() - first_point_;
        const auto [entry, fresh] =
            points_.try_emplace(uint32_t{vertex} << 16 | normal, static_cast<uint16_t>(count));
        if (!fresh) return entry->second;
        check_limit(count + 1, limits::kShapePoints, "vertices");
        check_index(vertex, positions_.count(), "mesh", tables_.meshes.size(), "vertex");
        check_index(normal, normals_.count(), "mesh", tables_.meshes.size(), "normal");
        const SkinnedPoint point{positions_[vertex].read<vec3>(),
                                 pack_normal(normals_[normal].read<vec3>()),
                                 bones_[vertex].read<uint8_t>()};
        check_coordinates(vec4(point.position, 0), "vertex", vertex);
        check_index(point.bone, tables_.bones.size(), "vertex", vertex, "bone");
        tables_.bones[point.bone].bounds.add(point.position);
        tables_.points.push_back(point);
        return entry->second;
    }

    /// A strip of `count` corners, or a fan if it is negative.
    void read_command(ByteReader& commands, int count) {
        if (std::abs(count) < 3)
            refuse(Code::BadValue, "mesh {} has a strip of {} corners", tables_.meshes.size(),
                   std::abs(count));
        std::array<MeshCorner, 3> triangle{};
        for (int i = 0; i < std::abs(count); ++i) {
            const auto [vertex, normal] = commands.read<std::array<uint16_t, 2>>();
            const auto [s, t] = commands.read<std::array<int16_t, 2>>();
            // A fan keeps its first corner. A strip replaces the older, and so keeps its winding.
            if (i >= 3) triangle[count < 0 || i % 2 == 0 ? 1 : 0] = triangle[2];
            triangle[static_cast<size_t>(std::min(i, 2))] = {point_for(vertex, normal), s, t};
            if (i >= 2)
                tables_.corners.insert(tables_.corners.end(), triangle.begin(), triangle.end());
        }
        check_limit(tables_.corners.size() / 3, limits::kModelTriangles, "triangles");
    }

    Bytes file_;
    FigureTables<Vector>& tables_;
    uint32_t first_point_;
    // In the order of the record.
    StudioTable meshes_;
    uint32_t vertex_count_;
    StudioTable bones_, positions_, normals_;
    std::unordered_map<uint32_t, uint16_t> points_;
};

/// Returns how many bytes the track has.
size_t check_track(Bytes bytes, uint32_t frames, Allowance& allowance) {
    ByteReader track(bytes, "an animation");
    for (uint32_t covered = 0; covered < frames;) {
        const auto [values, span] = track.read<std::array<uint8_t, 2>>();
        if (span == 0) refuse(Code::BadValue, "an animation has a run of no frames");
        track.take(size_t{2} * values);
        covered += span;
    }
    allowance.spend(bytes.size() - track.remaining(), "animations");
    return bytes.size() - track.remaining();
}

}  // namespace

StudioTable::StudioTable(Bytes file, uint32_t count, uint32_t offset, size_t stride, uint32_t limit,
                         std::string_view what)
    : count_(count), stride_(stride), what_(what) {
    check_limit(count, limit, what);
    if (count > 0)
        bytes_ = slice(file, offset, static_cast<int64_t>(count * stride),
                       formatted("the table of {}", what));
}

StudioTable StudioTable::at(ByteReader& fields, Bytes file, size_t stride, uint32_t limit,
                            std::string_view what) {
    const auto count = fields.read<uint32_t>();
    return {file, count, fields.read<uint32_t>(), stride, limit, what};
}

void Allowance::spend(uint64_t bytes, std::string_view what) {
    if (bytes > bytes_)
        refuse(Code::OverLimit,
               "its {} use the same bytes over and over: the limit is {} times its size", what,
               limits::kReuse);
    bytes_ -= bytes;
}

ByteReader reader_at(Bytes file, uint32_t offset, std::string_view what) {
    check_range(offset, 0, file.size(), what);
    return {file.subspan(offset), what};
}

void read_studio_bodies(Bytes file, const StudioTable& parts, FigureFile& model,
                        Allowance& allowance) {
    for (uint32_t i = 0; i < parts.count(); ++i) {
        ByteReader part = parts[i];
        const std::string name = part.name(64);
        const auto [count, base, offset] = part.read<std::array<uint32_t, 3>>();
        const StudioTable shapes(file, count, offset, 112, limits::kModelParts, "submodels");
        if (count == 0) refuse(Code::BadValue, "body part {} has no submodel", name);
        model.names.parts.push_back(name);
        model.tables.parts.push_back({{size_of(model.tables.shapes), count}, std::max(base, 1U)});
        for (uint32_t j = 0; j < count; ++j) {
            ByteReader shape = shapes[j];
            model.names.shapes.push_back(shape.name(64));
            shape.take(8);  // a type and a radius, never used
            const size_t corners = model.tables.corners.size();
            ShapeReader(file, shape, model.tables).read();
            // A triangle takes at least one command's eight bytes.
            allowance.spend((model.tables.corners.size() - corners) / 3 * 8, "meshes");
        }
    }
}

void read_studio_motion(Bytes file, uint32_t offset, Sequence& sequence,
                        FigureTables<Vector>& tables, Allowance& allowance) {
    constexpr size_t kBoneBytes = size_t{2} * kBoneChannels;
    const size_t records = tables.bones.size() * sequence.blends[0] * sequence.blends[1];
    ByteReader offsets = reader_at(file, offset, "an animation");
    const Bytes bytes = file.subspan(offset);
    size_t end = records * kBoneBytes;
    for (size_t record = 0; record < records; ++record) {
        for (const uint16_t track : offsets.read<std::array<uint16_t, kBoneChannels>>()) {
            if (track == 0) continue;
            const size_t start = record * kBoneBytes + track;
            if (track % 2 != 0)
                refuse(Code::BadValue, "an animation's track starts at an odd byte");
            check_range(static_cast<int64_t>(start), 2, bytes.size(), "an animation");
            end = std::max(end,
                           start + check_track(bytes.subspan(start), sequence.frames, allowance));
        }
    }
    allowance.spend(end, "animations");
    check_limit(tables.motion.size() + end / 2, limits::kModelWords, "words of animation");
    sequence.first = size_of(tables.motion);
    tables.motion.resize(tables.motion.size() + end / 2);
    std::memcpy(tables.motion.data() + sequence.first, bytes.data(), end);
}

}  // namespace leafcast
