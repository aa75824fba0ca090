// Where the parts of a BSP file lie. For `formats` alone: these functions refuse().
#pragma once

#include <string>
#include <utility>

#include "leafcast/formats/bsp.h"
#include "leafcast/formats/checks.h"

namespace leafcast {

/// BSP2 and 2PSB widen every 16-bit index to 32 bits, and BSP2 also makes the bounds floats.
struct BspLayout {
    static constexpr size_t kModelBytes = 64;

    explicit BspLayout(BspFormat format)
        : wide(format == BspFormat::Bsp2 || format == BspFormat::Bsp2Psb),
          float_bounds(format == BspFormat::Bsp2) {}

    bool wide;
    bool float_bounds;
    size_t index_bytes = wide ? 4 : 2;
    size_t bounds_bytes = float_bounds ? 24 : 12;
    size_t node_bytes = 4 + 4 * index_bytes + bounds_bytes;
    size_t leaf_bytes = 12 + 2 * index_bytes + bounds_bytes;
};

struct BspLumps {
    BspFormat format;
    Bytes entities, planes, textures, vertices, vis, nodes, texinfos, faces, light, clip_nodes,
        leaves, leaf_faces, edges, face_edges, models;
    Bytes face_info;  ///< BSP30ext: lightmap scales
    std::vector<std::pair<std::string, Bytes>> bspx;

    /// Returns the BSPX lump of that name, which is empty if the file has none.
    [[nodiscard]] Bytes bspx_lump(std::string_view name) const;
};

BspLumps find_bsp_lumps(Bytes file, Warnings& warnings);

/// Writes the file that has these lumps. It writes only BSP30, BSP29 and BSP2.
Buffer join_bsp_lumps(const BspLumps& lumps);

/// Fills in the light of a map whose faces are read, with all that BSPX changes about it.
void read_bsp_light(const BspLumps& lumps, Bsp& bsp, Warnings& warnings);

/// Checks what one record cannot show: that the nodes form trees, of a depth safe to recurse.
/// It refuses a bad tree of the world. Any other model only loses its tree if that is bad.
void check_bsp_trees(Bsp& bsp);

/// Drops each hull that has a loop or is too deep to recurse, with a warning. Hulls may share
/// nodes.
void drop_unsound_hulls(Bsp& bsp, Warnings& warnings);

}  // namespace leafcast
