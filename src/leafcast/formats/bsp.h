// A compiled map, in one shape for every variant. Once read_bsp() has returned it, every index
// is in range, every number is finite, the nodes form trees, and the clip nodes no loops.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "leafcast/base/bytes.h"
#include "leafcast/formats/entities.h"
#include "leafcast/formats/miptex.h"
#include "leafcast/geometry/plane.h"
#include "leafcast/level/hull.h"
#include "leafcast/level/kinds.h"

namespace leafcast {

/// `EarlyHalfLife` is of version 29, with a palette in each texture.
enum class BspFormat { Bsp30, BlueShift, EarlyHalfLife, Bsp30Ext, Bsp29, Bsp2, Bsp2Psb };

std::string_view name_of(BspFormat format);

/// The most that the original engines can index in a format of 16 bits. They read some as signed.
namespace narrow_bsp {
inline constexpr uint32_t kNodes = INT16_MAX;
inline constexpr uint32_t kClipNodes = INT16_MAX;
inline constexpr uint32_t kTexinfos = INT16_MAX;
inline constexpr uint32_t kVertices = UINT16_MAX;
constexpr uint32_t most_faces(Game game) {
    return game == Game::Quake ? INT16_MAX : UINT16_MAX;
}
}  // namespace narrow_bsp

/// In the worldspawn of a map that leafcast compiled.
inline constexpr std::string_view kCompilersKey = "_leafcast";

/// Ends a face's list of styles.
inline constexpr uint8_t kNoStyle = 255;

struct BspNode {
    uint32_t plane;
    std::array<Child, 2> children;  ///< front, back
    Box bounds;
    Range faces;  ///< they lie in the node's plane
};

struct BspLeaf {
    Contents contents;
    uint32_t vis_offset;  ///< kNone when it sees everything
    Box bounds;
    Range marks;  ///< in `leaf_faces`
    // For write_bsp() alone.
    int8_t own_number = 0;  ///< the file's, for contents that Contents does not tell apart
    std::array<uint8_t, 4> ambience{};  ///< how loud Quake's water, wind, slime and lava are

    vec3 current{0};  ///< the way that its water flows
};

struct BspModel {
    Box bounds;
    Child root;
    Range faces;
    HullRoots hulls = kNoHulls;
    Box stated_bounds = bounds;  ///< stays as the file has it: the games size doors by it

    /// As the games' code has them: a unit wider all round.
    [[nodiscard]] Box game_bounds() const { return stated_bounds.grown(1); }
};

struct BspTexinfo {
    Projection texels;
    uint32_t texture;  ///< kNone if the map has no such texture
    bool special;      ///< takes no light: sky, water, triggers
    /// Luxels lie at multiples of `light_step` in this space: that of the texels, as a rule.
    Projection light_space;
    float light_step;
};

/// A lightmap whose place the file states, where it is usually worked out from the corners.
struct BspStatedLightmap {
    Projection luxels;
    uint32_t width, height;
};

struct BspFace {
    uint32_t plane;
    bool flipped;   ///< faces the back of its plane
    Range corners;  ///< clockwise from the front
    uint32_t texinfo;
    std::array<uint8_t, kStylesPerFace> styles;
    /// In bytes of RGB, or kNone. Not checked, as sizes are not stored.
    uint32_t light_offset;
    float light_step;  ///< the texinfo's, unless BSPX gives the face its own
};

/// What the reader put right or left out, and that some engines would stop on.
enum class BspFlaw {
    EntityText,
    FaceEdges,
    NodeChild,
    FaceRange,
    LeafFace,
    NegativeLeafFace,
    ClipNode,
    Model,
    Mapping,
    TextureNumber,
    FirstLeaf
};

struct Bsp {
    BspFormat format = BspFormat::Bsp30;
    std::vector<Entity> entities;
    bool has_outside_entities = false;  ///< those of an `.ent`
    std::vector<Plane> planes;
    std::vector<vec3> vertices;
    std::vector<uint32_t> corners;  ///< indices of vertices, face after face
    std::vector<BspTexinfo> texinfos;
    std::vector<BspFace> faces;
    std::vector<BspNode> nodes;
    std::vector<BspLeaf> leaves;
    std::vector<uint32_t> leaf_faces;  ///< leaf after leaf
    std::vector<ClipNode> clip_nodes;
    std::vector<BspModel> models;  ///< the first is the world
    uint32_t vis_leaves = 0;       ///< bits in a row of `vis`; bit 0 is leaf 1
    Bytes vis;
    std::vector<Miptex> textures;  ///< one that the compiler did not find has no name

    Bytes light_lump;  ///< as stored: RGB for Half-Life, grey for Quake
    Buffer light;      ///< RGB, from the lump or from BSPX
    std::vector<BspStatedLightmap> stated_lightmaps;  ///< one a face, or none
    std::vector<std::string> bspx_lumps;
    std::map<BspFlaw, std::string> flaws;  ///< the first of each kind, in words

    [[nodiscard]] Game game() const {
        return format <= BspFormat::Bsp30Ext ? Game::HalfLife : Game::Quake;
    }
};

/// The result points into `file`. Any `textures` take the place of its own.
Result<Bsp> read_bsp(Bytes file, Warnings& warnings, std::vector<Miptex> textures = {});

}  // namespace leafcast
