#include "leafcast/core/limits.h"
#include "leafcast/formats/editor_files.h"

namespace leafcast {
namespace {

/// Finds a side's plane from the largest triangle on its first corner, since three corners in a row
/// may be nearly in line.
std::optional<ExactPlane> plane_of(const Winding& corners, dvec3 stated_normal) {
    SidePoints best{};
    double most = 0;
    for (size_t i = 1; i < corners.size(); ++i) {
        for (size_t j = i + 1; j < corners.size(); ++j) {
            const double area = length(cross(corners[i] - corners[0], corners[j] - corners[0]));
            if (area > most) best = {corners[0], corners[i], corners[j]};
            most = std::max(most, area);
        }
    }
    const std::optional<ExactPlane> plane = plane_through(best);
    return plane && dot(plane->normal, stated_normal) < 0 ? plane->flipped() : plane;
}

class JmfReader {
public:
    explicit JmfReader(Bytes file) : in_(file, "a .jmf") {}

    MapSource read() && {
        constexpr int32_t kOldest = 121, kWithBackgrounds = 122;
        in_.take(4);
        const auto version = in_.read<int32_t>();
        if (version != kOldest && version != kWithBackgrounds)
            refuse(Code::UnsupportedVersion,
                   "it is a .jmf of version {}, and leafcast reads {} and {}: export it as a .map",
                   version, kOldest, kWithBackgrounds);
        skip_named(in_.count(), 0);                          // where it was exported to
        if (version == kWithBackgrounds) skip_named(3, 32);  // the views' pictures
        in_.take(size_t{20} * in_.count());                  // groups
        skip_named(in_.count(), 9);                          // visgroups
        in_.take(24);                                        // the cordon
        in_.take(size_t{32} * in_.count());                  // cameras
        std::vector<EditorPath> paths;
        for (uint32_t left = in_.count(); left > 0; --left) paths.push_back(read_path());
        while (in_.remaining() > 0) read_entity();
        for (const EditorPath& path : paths) source_.add_path(path);
        return std::move(source_).finish();
    }

private:
    static constexpr size_t kTextureName = 64;

    std::string text() { return in_.name(static_cast<size_t>(std::max(in_.read<int32_t>(), 0))); }

    /// Skips records that are each a text and then `more_bytes`.
    void skip_named(uint32_t count, size_t more_bytes) {
        for (; count > 0; --count) {
            text();
            in_.take(more_bytes);
        }
    }

    void read_keys(Entity& entity) {
        for (uint32_t left = in_.count(); left > 0; --left) {
            std::string key = text();
            add_key(entity, std::move(key), text());
        }
    }

    EditorPath read_path() {
        EditorPath path;
        path.class_name = text();
        path.name = text();
        path.way = in_.read<EditorPath::Way>();
        in_.take(8);
        for (uint32_t left = in_.count(); left > 0; --left) {
            auto& [keys, name] = path.nodes.emplace_back();
            name = text();
            add_key(keys, "message", text());
            add_key(keys, "origin", text_of_point(in_.point()));
            if (const dvec3 angles = in_.point(); angles != dvec3(0))
                add_key(keys, "angles", text_of_point(angles));
            in_.take(8);
            read_keys(keys);
        }
        return path;
    }

    void read_side(uint32_t entity) {
        in_.take(4);
        const uint32_t count = in_.count();
        check_limit(count, limits::kBrushSides, "corners of one side");
        const std::array texels{in_.texture_axis(), in_.texture_axis()};
        const auto scale = in_.read<vec2>();
        in_.take(24);  // its turn, which the axes have made, and flags
        std::string texture = in_.name(kTextureName);
        const auto normal = in_.read<vec3>();
        in_.take(8);
        Winding corners(count);
        for (dvec3& corner : corners) {
            corner = in_.point();
            in_.take(12);
        }
        source_.add_side(entity, plane_of(corners, normal), std::move(texture), texels, scale);
    }

    void read_brush(uint32_t entity) {
        constexpr size_t kPatchBytes = 8 + 64 + kTextureName + 4 + size_t{32} * 32 * 36;
        const uint32_t patches = in_.count();
        in_.take(16);
        in_.take(size_t{4} * in_.count());  // its visgroups
        const uint32_t sides = in_.count();
        if (sides > 0) source_.add_brush(entity);
        for (uint32_t side = 0; side < sides; ++side) read_side(entity);
        in_.take(kPatchBytes * patches);
        if (patches > 0) source_.warn(entity, "a patch is of Quake 3, and is left out");
    }

    void read_entity() {
        constexpr uint32_t kEditorsKeys = 13;
        const uint32_t entity = source_.add_entity();
        Entity& keys = source_.keys_of(entity);
        add_key(keys, "classname", text());
        const dvec3 origin = in_.point();
        in_.take(16);
        skip_named(kEditorsKeys, 0);
        const auto flags = in_.read<int32_t>();
        in_.take(76);  // how the editor draws it
        read_keys(keys);
        if (flags != 0 && !keys.has("spawnflags"))
            add_key(keys, "spawnflags", std::to_string(flags));
        in_.take(size_t{4} * in_.count());
        for (uint32_t left = in_.count(); left > 0; --left) read_brush(entity);
        if (!source_.has_brushes(entity) && keys.class_name() != "worldspawn")
            keys.set("origin", text_of_point(origin));
    }

    EditorReader in_;
    SourceBuilder source_;
};

}  // namespace

bool is_jmf(Bytes start) {
    return as_text(start).starts_with("JHMF");
}

MapSource read_jmf(Bytes file) {
    return JmfReader(file).read();
}

}  // namespace leafcast
