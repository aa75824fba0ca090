#include "support/test_map.h"

#include <algorithm>
#include <sstream>

namespace leafcast::test {
namespace {

int32_t count_of(const Writer& lump, size_t stride = 1) {
    return static_cast<int32_t>(lump.bytes.size() / stride);
}

class MapWriter {
public:
    explicit MapWriter(const TestMap& map)
        : map_(map), quake_(map.format >= BspFormat::Bsp29), wide_(map.format >= BspFormat::Bsp2) {}

    Buffer write() {
        lumps_[kEntities]
            .append(bytes_of("{\n" + keys("classname worldspawn " + map_.worldspawn) + "}\n" +
                             map_.entities))
            .put('\0');
        lumps_[kVis].append(map_.vis);
        write_textures();
        put_indices(kEdges, {0, 0});
        write_leaf(-2, {}, 0);
        write_world();
        for (const TestBox& model : map_.models) write_model(model);
        return assemble();
    }

private:
    void put_indices(Lump lump, std::initializer_list<int32_t> values) {
        for (const int32_t value : values) {
            wide_ ? lumps_[lump].put(value) : lumps_[lump].put(static_cast<int16_t>(value));
        }
    }

    void put_bounds(Lump lump, const Box& box) {
        for (const vec3 corner : {box.min, box.max}) {
            for (int i = 0; i < 3; ++i) {
                if (map_.format == BspFormat::Bsp2) {
                    lumps_[lump].put(corner[i]);
                } else {
                    lumps_[lump].put(
                        static_cast<int16_t>(std::clamp(corner[i], -32000.0F, 32000.0F)));
                }
            }
        }
    }

    void write_textures() {
        Writer records;
        const auto count = static_cast<int32_t>(map_.textures.size());
        lumps_[kTextures].put(count);
        for (const TestTexture& texture : map_.textures) {
            lumps_[kTextures].put(4 + 4 * count + count_of(records));
            records.append(texture.miptex(!quake_));
        }
        lumps_[kTextures].append(records.bytes);
    }

    int32_t write_plane(int axis, float distance) {
        vec3 normal(0);
        normal[axis] = 1;
        lumps_[kPlanes].put(normal, distance, axis);
        return count_of(lumps_[kPlanes], 20) - 1;
    }

    void write_light(const TestBox& part, vec2 low, vec2 high) {
        std::array<uint8_t, 4> styles{255, 255, 255, 255};
        for (size_t i = 0; i < part.lights.size(); ++i) styles.at(i) = part.lights[i].style;
        lumps_[kFaces].put(styles, part.lights.empty() ? -1 : count_of(lumps_[kLight]));
        const float step = map_.light_step;
        const glm::ivec2 size = ceil(high / step) - floor(low / step) + 1.0F;
        for (const TestLight& light : part.lights) {
            for (int i = 0; i < size.x * size.y; ++i) {
                const Rgba sample = light.sample(i % size.x, i / size.x);
                quake_ ? lumps_[kLight].put(sample.r)
                       : lumps_[kLight].put(sample.r, sample.g, sample.b);
            }
        }
    }

    void write_face(const TestBox& part, int32_t plane, int axis, float at, bool faces_back) {
        const int a = (axis + 1) % 3;
        const int b = (axis + 2) % 3;
        std::array<vec3, 4> corners{part.box.min, part.box.min, part.box.max, part.box.max};
        corners[1][b] = part.box.max[b];
        corners[3][b] = part.box.min[b];
        if (faces_back) std::ranges::reverse(corners);
        const vec3 s = axis == 0 ? vec3(0, 1, 0) : vec3(1, 0, 0);
        const vec3 t = axis == 2 ? vec3(0, 1, 0) : vec3(0, 0, -1);
        lumps_[kTexinfos].put(s, 0.0F, t, 0.0F, part.texture, int32_t{part.special});

        const int32_t first = count_of(lumps_[kVertices], 12);
        put_indices(kFaces, {plane, faces_back});
        lumps_[kFaces].put(count_of(lumps_[kFaceEdges], 4));
        put_indices(kFaces, {4, faces_++});
        Box texels;
        for (int32_t i = 0; i < 4; ++i) {
            vec3 corner = corners.at(static_cast<size_t>(i));
            corner[axis] = at;
            texels.add({dot(corner, s), dot(corner, t), corner[a]});
            lumps_[kVertices].put(corner);
            // Every other edge is stored backward.
            const int32_t from = first + i;
            const int32_t to = first + (i + 1) % 4;
            put_indices(kEdges, {i % 2 == 0 ? from : to, i % 2 == 0 ? to : from});
            lumps_[kFaceEdges].put(i % 2 == 0 ? from + 1 : -from - 1);
        }
        write_light(part, texels.min, texels.max);
    }

    void write_node(int32_t plane, int32_t front, int32_t back, const Box& box, int32_t faces) {
        lumps_[kNodes].put(plane);
        put_indices(kNodes, {front, back});
        put_bounds(kNodes, box);
        put_indices(kNodes, {faces_ - faces, faces});
        ++nodes_;
    }

    /// Writes a leaf that lists the map's first `faces` faces, and returns it as a node's child.
    int32_t write_leaf(int32_t contents, const Box& box, int32_t faces) {
        lumps_[kLeaves].put(contents, map_.vis.empty() ? -1 : 0);
        put_bounds(kLeaves, box);
        put_indices(kLeaves, {count_of(lumps_[kLeafFaces], wide_ ? 4 : 2), faces});
        lumps_[kLeaves].put(0);
        for (int32_t face = 0; face < faces; ++face) put_indices(kLeafFaces, {face});
        return ~leaves_++;
    }

    /// A chain of six nodes, each with the box's outside on one hand.
    void write_box(const TestBox& part, bool hollow, int32_t outside, int32_t inside) {
        for (int side = 0; side < 6; ++side) {
            const bool high = side % 2 == 1;
            const float at = (high ? part.box.max : part.box.min)[side / 2];
            const int32_t plane = write_plane(side / 2, at);
            write_face(part, plane, side / 2, at, high == hollow);
            const int32_t next = side == 5 ? inside : nodes_ + 1;
            write_node(plane, high ? outside : next, high ? next : outside, part.box, 1);
        }
    }

    int32_t write_hull(const Box& box, bool hollow) {
        const int32_t root = clip_nodes_;
        for (int side = 0; side < 6; ++side) {
            const bool high = side % 2 == 1;
            const int32_t outside = hollow ? -2 : -1;
            const int32_t next = side < 5 ? clip_nodes_ + 1 : hollow ? -1 : -2;
            lumps_[kClipNodes].put(write_plane(side / 2, (high ? box.max : box.min)[side / 2]));
            put_indices(kClipNodes, {high ? outside : next, high ? next : outside});
            ++clip_nodes_;
        }
        return root;
    }

    /// Writes a clip hull for each of the game's hull sizes, and returns their roots. A solid box
    /// grows by that size, and a hollow one shrinks.
    std::array<int32_t, 3> write_hulls(const Box& box, bool hollow) {
        const std::vector<Box> sizes = quake_ ? std::vector<Box>{{{-16, -16, -24}, {16, 16, 32}},
                                                                 {{-32, -32, -24}, {32, 32, 64}}}
                                              : std::vector<Box>{{{-16, -16, -36}, {16, 16, 36}},
                                                                 {vec3(-32), vec3(32)},
                                                                 {{-16, -16, -18}, {16, 16, 18}}};
        std::array<int32_t, 3> roots{};
        for (size_t hull = 0; map_.hulls && hull < sizes.size(); ++hull) {
            const Box size = sizes[hull];
            const Box grown = hollow ? Box{box.min - size.min, box.max - size.max}
                                     : Box{box.min - size.max, box.max - size.min};
            roots.at(hull) = write_hull(grown, hollow);
        }
        return roots;
    }

    void write_world() {
        const Box& room = map_.room.box;
        write_box(map_.room, true, ~0, map_.divider ? 6 : ~1);
        if (const auto& divider = map_.divider) {
            const int32_t plane = write_plane(divider->axis, divider->at);
            for (int side = 0; side < 2 && divider->texture; ++side) {
                write_face({room, *divider->texture, {}, true}, plane, divider->axis, divider->at,
                           side == 1);
            }
            write_node(plane, ~1, ~2, room, faces_ - 6);
        }
        write_leaf(-1, room, faces_);
        if (map_.divider) write_leaf(map_.divider->contents_behind, room, faces_);
        lumps_[kModels].put(room, vec3(0), 0, write_hulls(room, true), leaves_ - 1, 0, faces_);
    }

    void write_model(const TestBox& part) {
        lumps_[kModels].put(part.box, vec3(0), nodes_, write_hulls(part.box, false), 1, faces_, 6);
        write_box(part, false, write_leaf(-1, part.box, 0), ~0);
    }

    Buffer assemble() {
        const std::map<BspFormat, std::string> magic{
            {BspFormat::Bsp29, "\x1d"}, {BspFormat::Bsp2, "BSP2"}, {BspFormat::Bsp2Psb, "2PSB"}};
        const bool xash = map_.format == BspFormat::Bsp30Ext;
        if (map_.format == BspFormat::BlueShift) std::swap(lumps_[kEntities], lumps_[kPlanes]);

        Writer header;
        header.name(quake_ ? magic.at(map_.format) : "\x1e", 4);
        const int32_t header_size = xash ? 228 : 124;
        Writer body;
        if (xash) body.name("", 16).put(map_.light_step, uint16_t{16}, int16_t{-1});
        for (const Writer& lump : lumps_) {
            header.put(header_size + count_of(body), count_of(lump));
            body.append(lump.bytes);
        }
        if (xash) header.name("XASH", 4).put(4, 0, 0, header_size, 22).name("", 80);
        header.append(body.bytes);
        if (map_.bspx.empty()) return header.bytes;

        header.bytes.resize((header.bytes.size() + 3) / 4 * 4);
        const auto count = static_cast<int32_t>(map_.bspx.size());
        int32_t offset = count_of(header.name("BSPX", 4).put(count)) + 32 * count;
        for (const auto& [name, bytes] : map_.bspx) {
            header.name(name, 24).put(offset, static_cast<int32_t>(bytes.size()));
            offset += static_cast<int32_t>(bytes.size());
        }
        for (const auto& [name, bytes] : map_.bspx) header.append(bytes);
        return header.bytes;
    }

    const TestMap& map_;
    bool quake_;
    bool wide_;
    std::array<Writer, kLumpCount> lumps_;
    int32_t faces_ = 0;
    int32_t nodes_ = 0;
    int32_t clip_nodes_ = 0;
    int32_t leaves_ = 0;
};

}  // namespace

Writer& Writer::append(Bytes more) {
    for (const uint8_t byte : more) bytes.push_back(byte);
    return *this;
}

Writer& Writer::name(std::string text, size_t width) {
    text.resize(width);
    return append(bytes_of(text));
}

Buffer bytes_of(std::string_view text) {
    return {text.begin(), text.end()};
}

Buffer TestTexture::miptex(bool with_palette) const {
    Writer out;
    out.name(name, 16).put(width, height);
    if (!embedded) return out.put(0, 0, 0, 0).bytes;
    Writer mips;
    for (int mip = 0; mip < 4; ++mip) {
        out.put(40 + count_of(mips));
        const int columns = width >> mip;
        for (int i = 0; i < columns * (height >> mip); ++i) {
            // The smaller mips hold junk, which no picture may show.
            mips.put(mip == 0 ? index(i % columns, i / columns) : uint8_t{254});
        }
    }
    out.append(mips.bytes);
    if (!with_palette) return out.bytes;
    std::array<Rgba, 256> palette{color, other, kBlack, kTestFog, Rgba{kTestFogDensity, 0, 0, 0}};
    palette[255] = last;
    out.put(uint16_t{256});
    for (const Rgba entry : palette) out.put(entry.r, entry.g, entry.b);
    return out.bytes;
}

TestLight flat_light(uint8_t value, uint8_t style) {
    return {style, [value](int, int) { return Rgba{value, value, value, 255}; }};
}

std::string keys(const std::string& words) {
    std::istringstream in(words);
    std::string text;
    for (std::string key, value; in >> key >> value;) {
        std::ranges::replace(value, ',', ' ');
        text += formatted("\"{}\" \"{}\"\n", key, value);
    }
    return text;
}

TestMap& TestMap::add_point(const std::string& class_name, const std::string& keys) {
    entities += formatted("{{\n{}}}\n", test::keys(formatted("classname {} {}", class_name, keys)));
    return *this;
}

TestMap& TestMap::add(const TestBox& model, const std::string& class_name,
                      const std::string& keys) {
    models.push_back(model);
    return add_point(class_name, formatted("model *{} {}", models.size(), keys));
}

Buffer TestMap::bytes() const {
    return MapWriter(*this).write();
}

size_t offset_of(const Buffer& map, Lump lump) {
    uint32_t offset = 0;
    std::memcpy(&offset, &map.at(4 + 8 * static_cast<size_t>(lump)), sizeof(offset));
    return offset;
}

Buffer wad_of(const std::vector<TestTexture>& textures, char version) {
    Writer lumps;
    Writer directory;
    for (const TestTexture& texture : textures) {
        const Buffer lump = texture.miptex(version == '3');
        const auto size = static_cast<int32_t>(lump.size());
        directory.put(12 + count_of(lumps), size, size, version == '3' ? 0x43 : 0x44)
            .name(texture.name, 16);
        lumps.append(lump);
    }
    Writer wad;
    wad.name("WAD", 3).put(version, static_cast<int32_t>(textures.size()), 12 + count_of(lumps));
    return wad.append(lumps.bytes).append(directory.bytes).bytes;
}

Buffer pak_of(const std::map<std::string, Buffer>& files) {
    Writer data;
    Writer directory;
    for (const auto& [name, bytes] : files) {
        directory.name(name, 56).put(12 + count_of(data), static_cast<int32_t>(bytes.size()));
        data.append(bytes);
    }
    Writer pak;
    pak.name("PACK", 4).put(12 + count_of(data), count_of(directory));
    return pak.append(data.bytes).append(directory.bytes).bytes;
}

Buffer zip_of(const std::map<std::string, Buffer>& files) {
    const Buffer deflated{0xcb, 0x48, 0xcd, 0xc9, 0xc9, 0x57, 0xc8, 0x40, 0x27, 0x01};
    Writer zip;
    Writer directory;
    for (const auto& [name, bytes] : files) {
        const bool is_packed = name == "deflated";
        const Buffer& packed = is_packed ? deflated : bytes;
        Writer common;
        common.put(uint16_t{20}, uint16_t{0}, static_cast<uint16_t>(is_packed ? 8 : 0), 0, 0,
                   size_of(packed), is_packed ? 23U : size_of(bytes),
                   static_cast<uint16_t>(name.size()), uint16_t{0});
        directory.put(0x02014b50, uint16_t{20})
            .append(common.bytes)
            .name("", 10)
            .put(size_of(zip.bytes))
            .append(bytes_of(name));
        zip.put(0x04034b50).append(common.bytes).append(bytes_of(name)).append(packed);
    }
    const uint32_t start = size_of(zip.bytes);
    return zip.append(directory.bytes)
        .put(0x06054b50, 0, 0, size_of(directory.bytes), start, uint16_t{0})
        .bytes;
}

Buffer wav_of(const std::vector<int16_t>& samples, uint32_t rate, Bytes after) {
    Writer body;
    body.name("WAVEfmt ", 8)
        .put(16, uint16_t{1}, uint16_t{1}, rate, 2 * rate, uint16_t{2}, uint16_t{16});
    body.name("data", 4).put(2 * size_of(samples));
    for (const int16_t sample : samples) body.put(sample);
    body.append(after);
    return Writer().name("RIFF", 4).put(count_of(body)).append(body.bytes).bytes;
}

Buffer cue_of(uint32_t start, uint32_t length) {
    Writer out;
    out.name("cue ", 4).put(28, 1, 1, start).name("data", 4).put(0, 0, start);
    if (length > 0)
        out.name("LIST", 4)
            .put(32)
            .name("adtlltxt", 8)
            .put(20, 1, length)
            .name("mark", 4)
            .put(0, 0);
    return out.bytes;
}

Buffer tga_of(int size, const std::function<Rgba(int x, int y)>& color) {
    Writer tga;
    const auto side = static_cast<uint16_t>(size);
    tga.put(uint16_t{0}, uint8_t{2}).name("", 9).put(side, side, uint16_t{24});
    for (int i = 0; i < size * size; ++i) {
        const Rgba pixel = color(i % size, size - 1 - i / size);
        tga.put(pixel.b, pixel.g, pixel.r);
    }
    return tga.bytes;
}

Buffer test_quake_palette() {
    Writer palette;
    for (int i = 0; i < 256; ++i)
        palette.put(static_cast<uint8_t>(i), static_cast<uint8_t>(255 - i), uint8_t{50});
    return palette.bytes;
}

}  // namespace leafcast::test
