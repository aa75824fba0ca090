#include "leafcast/formats/studio_parts.h"

#include <algorithm>
#include <unordered_map>

#include "leafcast/core/limits.h"

namespace leafcast {
namespace {

/// One choice of a body part. The file indexes positions and normals apart; a point is a pair.
class ShapeReader {
public:
    ShapeReader(Bytes file, ByteReader& record, std::span<const Transform> pose_to_bone,
                ModelTables<Vector>& tables, Losses& losses)
        : file_(file),
          pose_to_bone_(pose_to_bone),
          tables_(tables),
          losses_(losses),
          first_point_(size_of(tables.points)),
          meshes_(StudioTable::at(record, file, 20, limits::kModelParts, "meshes")),
          vertex_count_(count_if_drawn(record)),
          bones_(file, vertex_count_, record.read<uint32_t>(), 1, limits::kShapePoints, "vertices"),
          positions_(file, vertex_count_, record.read<uint32_t>(), 12, limits::kShapePoints,
                     "vertices"),
          normals_(read_normals(record)),
          weights_(read_weights(record)) {}

    /// Returns how many corners its commands had.
    uint64_t read() {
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
        return commands_read_;
    }

private:
    /// Stands for a point whose position is NaN or huge. Its triangles are left out.
    static constexpr uint16_t kNoPoint = limits::kShapePoints - 1;

    /// A blank body part has no meshes, and anything for its other counts.
    uint32_t count_if_drawn(ByteReader& record) const {
        const auto count = record.read<uint32_t>();
        return meshes_.count() == 0 ? 0 : count;
    }

    StudioTable read_weights(ByteReader& record) const {
        const auto offset = record.read<uint32_t>();
        return {file_,
                pose_to_bone_.empty() || offset == 0 ? 0 : vertex_count_,
                offset,
                8,
                limits::kShapePoints,
                "weights"};
    }

    /// Our points follow one bone each, so a weighted point takes its heaviest bone.
    void bind(SkinnedPoint& point, vec3& normal, uint16_t vertex) const {
        ByteReader record = weights_[vertex];
        const auto weights = record.read<std::array<uint8_t, 4>>();
        const auto bones = record.read<std::array<uint8_t, 4>>();
        const uint8_t bone =
            bones[static_cast<size_t>(std::ranges::max_element(weights) - weights.begin())];
        if (bone < pose_to_bone_.size()) point.bone = bone;
        point.position = pose_to_bone_[point.bone].to_world(point.position);
        normal = pose_to_bone_[point.bone].turn(normal);
    }

    StudioTable read_normals(ByteReader& record) const {
        const uint32_t count = count_if_drawn(record);
        record.take(4);  // their bones, which are those of the vertices that use them
        return {file_, count, record.read<uint32_t>(), 12, limits::kShapePoints, "normals"};
    }

    uint16_t point_for(uint16_t vertex, uint16_t normal) {
        const size_t count = tables_.points.size() - first_point_;
        const auto [entry, fresh] =
            points_.try_emplace(uint32_t{vertex} << 16 | normal, static_cast<uint16_t>(count));
        if (!fresh) return entry->second;
        check_limit(count + 1, kNoPoint, "vertices");
        check_index(vertex, positions_.count(), "mesh", tables_.meshes.size(), "vertex");
        SkinnedPoint point{positions_[vertex].read<vec3>(), {}, bones_[vertex].read<uint8_t>()};
        check_index(point.bone, tables_.bones.size(), "vertex", vertex, "bone");
        vec3 direction(0);
        losses_.spare([&] {
            check_index(normal, normals_.count(), "mesh", tables_.meshes.size(), "normal");
            direction = normals_[normal].read<vec3>();
        });
        if (weights_.count() > 0) bind(point, direction, vertex);
        point.normal = pack_normal(direction);
        if (!losses_.spare([&] { check_coordinates(vec4(point.position, 0), "vertex", vertex); }))
            return entry->second = kNoPoint;
        tables_.bones[point.bone].bounds.add(point.position);
        tables_.points.push_back(point);
        return entry->second;
    }

    /// A strip of `count` corners, or a fan if it is negative.
    void read_command(ByteReader& commands, int count) {
        // One of under three corners draws nothing, but is work all the same.
        commands_read_ += static_cast<uint64_t>(std::abs(count));
        std::array<MeshCorner, 3> triangle{};
        for (int i = 0; i < std::abs(count); ++i) {
            const auto [vertex, normal] = commands.read<std::array<uint16_t, 2>>();
            const auto [s, t] = commands.read<std::array<int16_t, 2>>();
            // A fan keeps its first corner. A strip replaces the older, and so keeps its winding.
            if (i >= 3) triangle[count < 0 || i % 2 == 0 ? 1 : 0] = triangle[2];
            triangle[static_cast<size_t>(std::min(i, 2))] = {point_for(vertex, normal), s, t};
            if (i >= 2 && std::ranges::count(triangle, kNoPoint, &MeshCorner::point) == 0)
                tables_.corners.insert(tables_.corners.end(), triangle.begin(), triangle.end());
        }
        check_limit(std::max<uint64_t>(tables_.corners.size(), commands_read_) / 3,
                    limits::kModelTriangles, "triangles");
    }

    Bytes file_;
    std::span<const Transform> pose_to_bone_;
    ModelTables<Vector>& tables_;
    Losses& losses_;
    uint64_t commands_read_ = 0;
    uint32_t first_point_;
    // In the order of the record.
    StudioTable meshes_;
    uint32_t vertex_count_;
    StudioTable bones_, positions_, normals_, weights_;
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

StudioTable StudioTable::if_sound(ByteReader& fields, Bytes file, size_t stride, uint32_t limit,
                                  std::string_view what, Losses& losses) {
    const Result<StudioTable> table =
        attempt([&] { return at(fields, file, stride, limit, what); });
    if (!table) losses.note(table.error().message);
    return table.value_or(StudioTable(file, 0, 0, stride, limit, what));
}

void Losses::tell(const std::string& stem, Warnings& warnings) const {
    if (count_ == 0) return;
    warnings.push_back(diagnose(Code::DamagedRecord,
                                "{}.mdl is shown without what is damaged: {}{}", stem, first_,
                                count_ > 1 ? formatted("; and {} more", count_ - 1) : ""));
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

void read_studio_bodies(Bytes file, const StudioTable& parts,
                        std::span<const Transform> pose_to_bone, ModelFile& model,
                        Allowance& allowance, Losses& losses) {
    for (uint32_t i = 0; i < parts.count(); ++i) {
        ByteReader part = parts[i];
        const std::string name = part.name(64);
        const auto [count, base, offset] = part.read<std::array<uint32_t, 3>>();
        const StudioTable shapes(file, count, offset, 112, limits::kModelParts, "submodels");
        if (count == 0) continue;
        model.names.parts.push_back(name);
        model.tables.parts.push_back({{size_of(model.tables.shapes), count}, std::max(base, 1U)});
        for (uint32_t j = 0; j < count; ++j) {
            ByteReader shape = shapes[j];
            model.names.shapes.push_back(shape.name(64));
            shape.take(8);  // a type and a radius, never used

            // A corner of a command takes eight bytes.
            allowance.spend(8 * ShapeReader(file, shape, pose_to_bone, model.tables, losses).read(),
                            "meshes");
        }
    }
}

void read_studio_motion(Bytes file, uint32_t offset, Sequence& sequence,
                        ModelTables<Vector>& tables, Allowance& allowance) {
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
