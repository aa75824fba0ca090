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

/// The first four are Half-Life's formats, and the rest Quake's. `EarlyHalfLife` is version 29 with
/// a palette in each texture, and `Bsp30Ext` is Xash3D's extension of BSP30.
enum class BspFormat { Bsp30, BlueShift, EarlyHalfLife, Bsp30Ext, Bsp29, Bsp2, Bsp2Psb };

std::string_view name_of(BspFormat format);

/// How many records the original engines can index in the formats with 16-bit indices. They read
/// some indices as signed.
namespace narrow_bsp {
inline constexpr uint32_t kNodes = INT16_MAX;
inline constexpr uint32_t kClipNodes = INT16_MAX;
inline constexpr uint32_t kTexinfos = INT16_MAX;
inline constexpr uint32_t kVertices = UINT16_MAX;
constexpr uint32_t most_faces(Game game) {
    return game == Game::Quake ? INT16_MAX : UINT16_MAX;
}
}  // namespace narrow_bsp

/// A key that leafcast's compiler puts in the worldspawn of each map that it makes.
inline constexpr std::string_view kCompilersKey = "_leafcast";

/// Ends a face's list of light styles.
inline constexpr uint8_t kNoStyle = 255;

/// A node of the tree that is drawn. Its plane parts space in two.
struct BspNode {
    uint32_t plane;
    std::array<Child, 2> children;  ///< front, back
    Box bounds;
    Range faces;  ///< they lie in the node's plane
};

/// A convex cell at the end of the tree.
struct BspLeaf {
    Contents contents;
    uint32_t vis_offset;  ///< of its row of the PVS in Bsp::vis; kNone if it sees everything
    Box bounds;
    Range marks;  ///< the faces that touch it, in Bsp::leaf_faces

    // Only write_bsp() uses the next two: read_bsp() leaves them 0.
    /// Unless it is 0, the number to store for contents that Contents does not tell apart.
    int8_t own_number = 0;
    std::array<uint8_t, 4> ambience{};  ///< how loud Quake's water, wind, slime and lava are

    vec3 current{0};  ///< the direction in which its water flows, or zero
};

/// The world, or the shape of one brush entity: a tree, its faces and its collision hulls.
struct BspModel {
    Box bounds;
    Child root;
    Range faces;
    HullRoots hulls = kNoHulls;
    Box stated_bounds = bounds;  ///< as in the file, even if `bounds` are fitted anew

    /// The bounds that the games' code works with, as in sizing a door's travel: the stated ones, a
    /// unit wider all round.
    [[nodiscard]] Box game_bounds() const { return stated_bounds.grown(1); }
};

/// How a texture and a lightmap are mapped onto the faces that share this record.
struct BspTexinfo {
    Projection texels;  ///< from a point in space to texels
    uint32_t texture;   ///< kNone if the map has no such texture
    bool special;       ///< takes no light: sky, water, triggers
    /// Luxels (a lightmap's samples) lie at multiples of `light_step` in this space. It is the same
    /// as `texels`, unless the map uses Xash3D's world-space luxels.
    Projection light_space;
    float light_step;
};

/// A lightmap whose mapping and size the file states, in the BSPX lump DECOUPLED_LM. Without that
/// lump, they are worked out from a face's corners.
struct BspStatedLightmap {
    Projection luxels;
    uint32_t width, height;
};

/// A convex polygon of a model.
struct BspFace {
    uint32_t plane;
    bool flipped;   ///< faces the back of its plane
    Range corners;  ///< in Bsp::corners; clockwise from the front
    uint32_t texinfo;
    std::array<uint8_t, kStylesPerFace> styles;
    /// Where its lightmaps start in Bsp::light, in bytes; or kNone. It is not checked, since the
    /// file does not store a lightmap's size.
    uint32_t light_offset;
    float light_step;  ///< the texinfo's, unless BSPX gives the face its own
};

/// Damage that the reader repaired or left out, and that some engines would stop on.
enum class BspFlaw {
    EntityText,        ///< the entity lump has a syntax error
    FaceEdges,         ///< a face's edges run past their table
    NodeChild,         ///< a node refers to a leaf that is not there
    FaceRange,         ///< the faces of a node or a leaf run past their table
    LeafFace,          ///< a leaf face refers to a face that is not there
    NegativeLeafFace,  ///< the same, with an index that is negative in 16 bits
    ClipNode,          ///< a clip node's child or plane is absent or damaged
    Model,             ///< a brush model's faces or nodes are absent, or are not a tree
    Mapping,           ///< a face's texinfo holds NaN, or a number past the limit
    TextureNumber,     ///< a texinfo refers to a texture that is not there
    FirstLeaf          ///< leaf 0 is not solid
};

/// The tables of a compiled map. Its Bytes, and those of its textures, point into the file.
struct Bsp {
    BspFormat format = BspFormat::Bsp30;
    std::vector<Entity> entities;
    bool has_outside_entities = false;  ///< `entities` came from an `.ent` file beside the map
    std::vector<Plane> planes;
    std::vector<vec3> vertices;
    std::vector<uint32_t> corners;  ///< indices of vertices, face after face
    std::vector<BspTexinfo> texinfos;
    std::vector<BspFace> faces;
    std::vector<BspNode> nodes;
    std::vector<BspLeaf> leaves;
    std::vector<uint32_t> leaf_faces;  ///< indices of faces, leaf after leaf
    std::vector<ClipNode> clip_nodes;
    std::vector<BspModel> models;  ///< the first is the world
    uint32_t vis_leaves = 0;       ///< bits in a row of `vis`; bit 0 is leaf 1
    Bytes vis;                     ///< the PVS: a run-length coded row of bits for each leaf
    std::vector<Miptex> textures;  ///< one that the compiler did not find has no name

    Bytes light_lump;  ///< lightmaps as stored: RGB for Half-Life, grey for Quake
    Buffer light;      ///< lightmaps in RGB, from that lump or from BSPX
    std::vector<BspStatedLightmap> stated_lightmaps;  ///< one for each face, or none
    std::vector<std::string> bspx_lumps;              ///< the names of the file's BSPX lumps
    std::map<BspFlaw, std::string> flaws;             ///< a message for the first flaw of each kind

    [[nodiscard]] Game game() const {
        return format <= BspFormat::Bsp30Ext ? Game::HalfLife : Game::Quake;
    }
};

/// Reads and checks a map of any BspFormat. The result points into `file`, which must outlive it.
/// If `textures` is not empty, it is used in place of the map's texture lump.
Result<Bsp> read_bsp(Bytes file, Warnings& warnings, std::vector<Miptex> textures = {});

}  // namespace leafcast
