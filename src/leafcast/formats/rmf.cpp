#include "leafcast/formats/editor_files.h"

namespace leafcast {
namespace {

class RmfReader {
public:
    explicit RmfReader(Bytes file) : in_(file, "a .rmf"), version_(in_.read<float>()) {}

    MapSource read() && {
        constexpr size_t kVisgroupBytes = 140;
        if (version_ != 1.6F && version_ != 1.8F && version_ != kWithAxes)
            refuse(Code::UnsupportedVersion,
                   "it is a .rmf of version {:.3}, and leafcast reads 1.6, 1.8 and 2.2: save it "
                   "again in Hammer 3",
                   version_);
        in_.take(3);
        in_.take(kVisgroupBytes * in_.count());
        if (text() != "CMapWorld")
            refuse(Code::BadMapText, "it is damaged: it does not start with its world");
        const uint32_t world = source_.add_entity();
        read_members(world, 0);
        read_keys(world);
        for (uint32_t left = in_.count(); left > 0; --left) source_.add_path(read_path());
        return std::move(source_).finish();
    }

private:
    static constexpr float kWithAxes = 2.2F;
    static constexpr size_t kLongName = 128;

    std::string text() { return in_.name(in_.read<uint8_t>()); }

    void read_pairs(Entity& entity) {
        for (uint32_t left = in_.count(); left > 0; --left) {
            std::string key = text();
            add_key(entity, std::move(key), text());
        }
    }

    void read_keys(uint32_t entity) {
        Entity& keys = source_.keys_of(entity);
        add_key(keys, "classname", text());
        in_.take(4);
        const auto flags = in_.read<int32_t>();
        read_pairs(keys);
        if (flags != 0) keys.set("spawnflags", std::to_string(flags));
        in_.take(12);
    }

    void read_side(uint32_t entity) {
        const bool is_oldest = version_ < 1.7F;
        std::string texture = in_.name(is_oldest ? 40 : 260);
        std::array<dvec4, 2> texels{};
        for (dvec4& axis : texels)
            axis = version_ == kWithAxes ? in_.texture_axis() : dvec4(0, 0, 0, in_.read<float>());
        const dvec3 turn_and_scale = in_.point();
        in_.take(is_oldest ? 4 : 16);
        in_.take(sizeof(vec3) * in_.count());  // its corners
        const std::optional<ExactPlane> plane =
            plane_through({in_.point(), in_.point(), in_.point()});
        if (version_ != kWithAxes && plane) {
            const std::array<dvec4, 2> upright = upright_texels(plane->normal);
            texels = {texels[0] + upright[0], texels[1] + upright[1]};
            turn_texels(texels, turn_and_scale.x);
        }
        source_.add_side(entity, plane, std::move(texture), texels,
                         {turn_and_scale.y, turn_and_scale.z});
    }

    /// Every object starts with its visgroup, its colour and what it holds. Brushes are `owner`'s.
    void read_members(uint32_t owner, uint32_t depth) {
        constexpr uint32_t kDeepest = 256;
        check_limit(depth, kDeepest, "groups within groups");
        in_.take(7);
        for (uint32_t left = in_.count(); left > 0; --left) {
            const std::string kind = text();
            if (!is_among(kind, "CMapSolid CMapEntity CMapGroup"))
                refuse(Code::BadMapText, "it is damaged: it holds a thing of the kind \"{:.32}\"",
                       kind);
            const uint32_t entity = kind == "CMapEntity" ? source_.add_entity() : owner;
            read_members(entity, depth + 1);
            if (kind == "CMapSolid") read_brush(entity);
            if (kind == "CMapEntity") read_entity(entity);
        }
    }

    void read_brush(uint32_t entity) {
        source_.add_brush(entity);
        for (uint32_t left = in_.count(); left > 0; --left) read_side(entity);
    }

    void read_entity(uint32_t entity) {
        read_keys(entity);
        in_.take(2);
        const auto origin = in_.read<vec3>();
        in_.take(4);
        if (!source_.has_brushes(entity))
            source_.keys_of(entity).set("origin", text_of_point(origin));
    }

    EditorPath read_path() {
        EditorPath path{in_.name(kLongName), in_.name(kLongName), in_.read<EditorPath::Way>()};
        for (uint32_t left = in_.count(); left > 0; --left) {
            auto& [keys, name] = path.nodes.emplace_back();
            add_key(keys, "origin", text_of_point(in_.point()));
            in_.take(4);
            name = in_.name(kLongName);
            read_pairs(keys);
        }
        return path;
    }

    EditorReader in_;
    float version_;
    SourceBuilder source_;
};

}  // namespace

bool is_rmf(Bytes start) {
    // After its version, a float from 0.5 to 8.
    return start.size() >= 7 && (start[3] == 0x3f || start[3] == 0x40) &&
           as_text(start).substr(4, 3) == "RMF";
}

MapSource read_rmf(Bytes file) {
    return RmfReader(file).read();
}

}  // namespace leafcast
