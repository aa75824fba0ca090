#include "support/editor_files.h"

#include "leafcast/geometry/vector.h"

namespace leafcast::test {
namespace {

struct EditorWriter {
    bool is_jmf;
    Buffer bytes{};

    void put(const auto&... values) { (append(bytes, values), ...); }
    void zeros(size_t count) { bytes.resize(bytes.size() + count); }

    void texts(std::initializer_list<std::string_view> all) {
        for (const std::string_view text : all) {
            is_jmf ? put(size_of(text) + 1) : put(static_cast<uint8_t>(text.size() + 1));
            append_name(bytes, text, text.size() + 1);
        }
    }
};

/// One side of a cube from -32 to 32.
struct CubeSide {
    vec3 normal{0}, u{0}, v{0};

    explicit CubeSide(int side) {
        normal[side / 2] = side % 2 == 0 ? 1 : -1;
        u[(side / 2 + 1) % 3] = 1;
        v = cross(normal, u);
    }

    [[nodiscard]] std::array<vec3, 4> clockwise() const {
        return {32.0F * (normal - u + v), 32.0F * (normal + u + v), 32.0F * (normal + u - v),
                32.0F * (normal - u - v)};
    }
};

}  // namespace

Buffer small_jmf() {
    EditorWriter out{true};
    out.put(std::array{'J', 'H', 'M', 'F'}, 121, 0, 1, std::array{1, 0, 0, 1, 0}, 1);
    out.texts({"hidden things"});
    out.put(1, 0, uint8_t{0}, vec3(0), vec3(0), 0, 1);
    out.texts({"path_corner", "way"});
    out.put(2, 0, 0, 3);
    for (const float x : {0.0F, 100.0F, 200.0F}) {
        out.texts({x == 100 ? "middle" : "", ""});
        out.put(vec3(x, 0, 0), vec3(0), 0, 0, 0);
    }
    const auto start_entity = [&](std::string_view name, vec3 origin, int flags) {
        out.texts({name});
        out.put(origin, 0, 0, 0, 0);
        out.zeros(size_t{13} * 4);
        out.put(flags);
        out.zeros(76);
    };
    start_entity("worldspawn", vec3(0), 0);
    out.put(0, 0, 1, 0, 8, 1, 1, 0, 1, 1, 6);
    for (int i = 0; i < 6; ++i) {
        const CubeSide side(i);
        out.put(0, 4, side.u, 3.0F, side.v, 0.0F, vec2(0.5F, 1));
        out.zeros(24);
        append_name(out.bytes, "wall", 64);
        out.put(side.normal, 32.0F, 0);
        for (const vec3& corner : side.clockwise()) out.put(corner, vec2(0), 0);
    }
    start_entity("light", {0, 0, 64}, 1);
    out.put(1);
    out.texts({"message", "a \"b\""});
    out.put(0, 0);
    return out.bytes;
}

Buffer small_rmf() {
    EditorWriter out{false};
    const auto start_object = [&](std::string_view kind, int members) {
        out.texts({kind});
        out.zeros(7);
        out.put(members);
    };
    out.put(2.2F, std::array{'R', 'M', 'F'}, 0);
    start_object("CMapWorld", 2);
    start_object("CMapGroup", 1);
    start_object("CMapSolid", 0);
    out.put(6);
    for (int i = 0; i < 6; ++i) {
        const CubeSide side(i);
        const std::array corners = side.clockwise();
        append_name(out.bytes, "wall", 260);
        out.put(side.u, 3.0F, side.v, 0.0F, vec3(0, 0.5F, 1), vec4(0), 4, corners, corners[0],
                corners[1], corners[2]);
    }
    start_object("CMapEntity", 0);
    out.texts({"light"});
    out.put(0, 1, 1);
    out.texts({"message", "a \"b\""});
    out.put(vec3(0), uint16_t{2}, vec3(0, 0, 64), 0);
    out.texts({"worldspawn"});
    out.put(0, 0, 0, vec3(0), 1);
    append_name(out.bytes, "way", 128);
    append_name(out.bytes, "path_corner", 128);
    out.put(2, 3);
    for (const float x : {0.0F, 100.0F, 200.0F}) {
        out.put(vec3(x, 0, 0), 0);
        append_name(out.bytes, x == 100 ? "middle" : "", 128);
        out.put(0);
    }
    return out.bytes;
}

}  // namespace leafcast::test
