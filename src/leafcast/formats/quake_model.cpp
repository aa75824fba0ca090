#include "leafcast/formats/quake_model.h"

#include <algorithm>

#include "leafcast/core/limits.h"
#include "leafcast/formats/identify.h"

namespace leafcast {
namespace {

class QuakeModelReader {
public:
    QuakeModelReader(Bytes file, Warnings& warnings)
        : reader_(file.subspan(4), "the model"), warnings_(warnings) {}

    ModelFile read() && {
        constexpr uint32_t kSpins = 8;
        constexpr uint32_t kMasked = 1U << 14;
        if (const auto version = reader_.read<uint32_t>(); version != 6) {
            refuse(Code::UnsupportedVersion, "unknown Quake model version {}; leafcast reads 6",
                   version);
        }
        model_.format = "Quake MDL v6";
        ModelSettings& settings = tables_.settings;
        settings.kind = ModelKind::Morphed;
        settings.morph_scale = reader_.read<vec3>();
        settings.morph_offset = reader_.read<vec3>();
        check_coordinates(vec4(settings.morph_scale * 255.0F, 0), "the scale of model", 0);
        check_coordinates(vec4(settings.morph_offset, 0), "the origin of model", 0);
        reader_.take(16);  // a radius, and where the eyes are
        const uint32_t skins = read_count(reader_, limits::kSkins, "skins");
        width_ = reader_.read<uint32_t>();
        height_ = reader_.read<uint32_t>();
        points_ = read_count(reader_, limits::kShapePoints, "vertices");
        const uint32_t triangles = read_count(reader_, limits::kModelTriangles, "triangles");
        const uint32_t frames = read_count(reader_, limits::kFrames, "frames");
        reader_.take(4);  // whether copies play in step
        const auto flags = reader_.read<uint32_t>();
        reader_.take(4);  // a mean size of the triangles
        if (skins == 0 || frames == 0) refuse(Code::BadValue, "the model has no skin or no frame");
        settings.spins = (flags & kSpins) != 0;

        for (uint32_t i = 0; i < skins; ++i) read_skin((flags & kMasked) != 0);
        read_mesh(triangles);
        for (uint32_t i = 0; i < frames; ++i) read_frame(i + 1 == frames);
        return std::move(model_);
    }

private:
    /// Returns the count of a group's members, and its frames a second. The file has the time at
    /// which each ends, but we play them evenly, as the games' GL renderers do.
    std::pair<uint32_t, float> read_group(size_t bytes_between) {
        const uint32_t count = read_count(reader_, limits::kFrames, "members of a group");
        if (count == 0) refuse(Code::BadValue, "the model has an empty group");
        reader_.take(bytes_between);
        const auto first_end = ByteReader(reader_.take(size_t{4} * count), "a group").read<float>();
        return {count, first_end > 0.01F && first_end <= 1 ? 1 / first_end : 10};
    }

    void read_skin(bool masked) {
        const bool grouped = reader_.read<uint32_t>() != 0;
        const auto [count, rate] = grouped ? read_group(0) : std::pair(1U, 10.0F);
        check_limit(model_.images.size() + count, limits::kSkins, "skins");
        const std::string name = formatted("skin{}", model_.materials.size());
        tables_.skins.push_back({size_of(model_.materials)});
        model_.materials.push_back({{size_of(model_.images), count}, rate});
        for (uint32_t i = 0; i < count; ++i) {
            model_.images.push_back(read_model_image(reader_, name, width_, height_));
            if (masked) model_.images.back().transparency = Transparency::LastIndex;
        }
    }

    void read_mesh(uint32_t triangles) {
        struct Place {
            int32_t on_seam, s, t;
        };
        const Bytes places = reader_.take(sizeof(Place) * points_);
        for (uint32_t triangle = 0; triangle < triangles; ++triangle) {
            const bool at_front = reader_.read<uint32_t>() != 0;
            for (const uint32_t point : reader_.read<std::array<uint32_t, 3>>()) {
                check_index(point, points_, "triangle", triangle, "vertex");
                const auto place =
                    ByteReader(places.subspan(sizeof(Place) * point), "a vertex").read<Place>();
                // A skin has the model's back in its right half, and they share the seam's
                // vertices.
                const int64_t s =
                    int64_t{place.s} + (place.on_seam != 0 && !at_front ? width_ / 2 : 0);
                tables_.corners.push_back({static_cast<uint16_t>(point), static_cast<int16_t>(s),
                                           static_cast<int16_t>(place.t)});
            }
        }
        tables_.meshes.push_back({0, {0, size_of(tables_.corners)}});
        tables_.shapes.push_back({{0, points_}, {0, 1}});
        tables_.parts.push_back({{0, 1}, 1});
        model_.names.parts = model_.names.shapes = {"body"};
    }

    /// Returns its name. The file's normals are numbers in a table of the game's, so ours come
    /// from the triangles.
    std::string read_pose(bool is_last) {
        check_limit(++poses_ * std::max<uint64_t>(points_, tables_.corners.size()),
                    limits::kModelWords, "corners in all poses");
        // The games read on past the end of the file, and mods have blank models that count on it.
        const size_t size = 24 + size_t{4} * points_;
        const Bytes stored = reader_.take(is_last ? std::min(size, reader_.remaining()) : size);
        Buffer record(stored.begin(), stored.end());
        if (record.size() < size) {
            warnings_.push_back(
                diagnose(Code::DamagedRecord,
                         "the model's last frame is cut short, and is shown as nothing"));
            record.assign(size, 0);
        }
        const std::string name =
            ByteReader(Bytes(record).subspan(8), "a frame").name(16);  // after its bounds
        const Bytes packed = Bytes(record).subspan(24);
        const auto position = [&](size_t point) {
            return std::array{packed[4 * point], packed[4 * point + 1], packed[4 * point + 2]};
        };
        const auto place = [&](size_t corner) {
            const auto [x, y, z] = position(tables_.corners[corner].point);
            return vec3(x, y, z) * tables_.settings.morph_scale;
        };
        std::vector<vec3> normals(points_, vec3(0));
        for (size_t i = 0; i < tables_.corners.size(); i += 3) {
            const vec3 normal = cross(place(i + 2) - place(i), place(i + 1) - place(i));
            for (size_t corner = i; corner < i + 3; ++corner)
                normals[tables_.corners[corner].point] += normal;
        }
        for (size_t i = 0; i < points_; ++i)
            tables_.poses.push_back({position(i), pack_normal(normals[i])});
        return name.substr(0, name.find_last_not_of("0123456789_ ") + 1);
    }

    void read_frame(bool is_last) {
        const auto first = static_cast<uint32_t>(poses_);
        model_.frame_poses.push_back(first);
        const bool grouped = reader_.read<uint32_t>() != 0;
        const auto [count, rate] = grouped ? read_group(8) : std::pair(1U, 10.0F);
        const std::string name = read_pose(is_last && count == 1);
        for (uint32_t i = 1; i < count; ++i) read_pose(false);

        const bool continues = !grouped && run_is_open_ && model_.names.sequences.back() == name;
        run_is_open_ = !grouped;
        if (continues) {
            ++tables_.sequences.back().frames;
            return;
        }
        tables_.sequences.push_back({.frames_per_second = rate,
                                     .frames = count,
                                     .first = first,
                                     .loops = true,
                                     .events = {}});
        model_.names.sequences.push_back(name);
        model_.activities.push_back(grouped ? kPlaysByItself : 0);
    }

    ByteReader reader_;
    Warnings& warnings_;
    ModelFile model_;
    ModelTables<Vector>& tables_ = model_.tables;
    uint32_t width_ = 0, height_ = 0, points_ = 0;
    uint64_t poses_ = 0;
    bool run_is_open_ = false;
};

}  // namespace

Result<ModelFile> read_quake_model(Bytes file, Warnings& warnings) {
    return attempt([&] {
        if (identify(file) != FileKind::QuakeModel) throw wrong_kind(file, "a Quake model");
        return QuakeModelReader(file, warnings).read();
    });
}

}  // namespace leafcast
