// Small maps, written byte by byte with none of the library's code.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "leafcast/formats/bsp.h"

namespace leafcast::test {

/// Appends little-endian fields.
struct Writer {
    Buffer bytes;

    template <class... Fields>
    Writer& put(const Fields&... fields) {
        (append({reinterpret_cast<const uint8_t*>(&fields), sizeof(fields)}), ...);
        return *this;
    }
    Writer& append(Bytes more);
    Writer& name(std::string text, size_t width);
};

template <class T>
void overwrite(Buffer& bytes, size_t offset, T value) {
    std::memcpy(&bytes.at(offset), &value, sizeof(value));
}

Buffer bytes_of(std::string_view text);

/// A paletted texture, in which index 0 is `color`, 1 is `other`, and 255 is `last`.
struct TestTexture {
    std::string name;
    Rgba color = kWhite;
    Rgba other = kBlack;
    std::function<uint8_t(int x, int y)> index = [](int, int) { return uint8_t{0}; };
    int width = 16;
    int height = 16;
    bool embedded = true;
    Rgba last{0, 0, 255, 255};

    [[nodiscard]] Buffer miptex(bool with_palette) const;
};

inline constexpr Rgba kClay{160, 110, 70, 255};
inline constexpr Rgba kWall{64, 128, 32, 255};

/// Water's fog, as Half-Life keeps it in every test texture's palette.
inline constexpr Rgba kTestFog{10, 60, 200, 255};
inline constexpr uint8_t kTestFogDensity = 200;

struct TestLight {
    uint8_t style = 0;
    std::function<Rgba(int s, int t)> sample;
};

TestLight flat_light(uint8_t value, uint8_t style = 0);

struct TestBox {
    Box box;
    uint32_t texture = 0;
    std::vector<TestLight> lights{flat_light(100)};
    bool special = false;
};

enum Lump {
    kEntities,
    kPlanes,
    kTextures,
    kVertices,
    kVis,
    kNodes,
    kTexinfos,
    kFaces,
    kLight,
    kClipNodes,
    kLeaves,
    kLeafFaces,
    kEdges,
    kFaceEdges,
    kModels,
    kLumpCount
};

/// One room, and boxes as brush models "*1", "*2"... A box's faces are in the order -X, +X, -Y,
/// +Y, -Z, +Z. On walls s runs along X or Y and t down; on floors they are X and Y.
struct TestMap {
    /// Parts the room into leaf 1 in front and leaf 2 behind.
    struct Divider {
        int axis;
        float at;
        int32_t contents_behind = -1;
        std::optional<uint32_t> texture{};  ///< of a face on each side
    };

    BspFormat format = BspFormat::Bsp30;
    std::vector<TestTexture> textures{{"wall"}};
    TestBox room{{vec3(-128), vec3(128)}};
    std::optional<Divider> divider{};
    std::vector<TestBox> models{};
    std::string worldspawn{};  ///< words, as for keys()
    std::string entities{};
    Buffer vis{};              ///< one row, for every leaf
    bool hulls = false;        ///< with clip nodes for each of the game's boxes
    uint16_t light_step = 16;  ///< for Bsp30Ext
    std::map<std::string, Buffer> bspx{};

    /// Adds a model and its entity. `keys` are words, in pairs, with commas for spaces in a value.
    TestMap& add(const TestBox& model, const std::string& class_name, const std::string& keys = "");
    TestMap& add_point(const std::string& class_name, const std::string& keys);

    [[nodiscard]] Buffer bytes() const;
};

/// "a 1 b 2,3" becomes the entity text for a = "1" and b = "2 3".
std::string keys(const std::string& words);

/// Where a lump starts in a map's bytes.
size_t offset_of(const Buffer& map, Lump lump);

Buffer wad_of(const std::vector<TestTexture>& textures, char version = '3');
Buffer pak_of(const std::map<std::string, Buffer>& files);
/// A ZIP whose files are not compressed. The exception is one named `deflated`, which always holds
/// "hello hello hello hello" as zlib compresses it.
Buffer zip_of(const std::map<std::string, Buffer>& files);
/// A 16-bit mono WAV. The chunks in `after` follow the samples.
Buffer wav_of(const std::vector<int16_t>& samples, uint32_t rate, Bytes after = {});
/// The chunks that make a WAV loop from `start`, for `length` frames if that is not 0.
Buffer cue_of(uint32_t start, uint32_t length = 0);
/// A square 24-bit TGA, stored from the bottom row up.
Buffer tga_of(int size, const std::function<Rgba(int x, int y)>& color);
/// Entry i is (i, 255 - i, 50).
Buffer test_quake_palette();

}  // namespace leafcast::test
