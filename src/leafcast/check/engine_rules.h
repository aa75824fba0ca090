// What each engine's loader puts up with. The figures are from the sources of ReHLDS, Xash3D FWGS,
// GLQuake and QuakeSpasm. Sven Co-op's source is closed, and its figures are those that bspguy
// uses.
#pragma once

#include "leafcast/files/map_engine.h"
#include "leafcast/formats/bsp.h"

namespace leafcast {

/// A limit of 0 is none, or none below the format's own.
struct EngineRules {
    uint32_t leaves = 0, nodes = 0, clip_nodes = 0, faces = 0, leaf_faces = 0, vertices = 0,
             texinfos = 0;
    uint32_t planes = 0;       ///< the planes that faces lie in
    uint32_t world_faces = 0;  ///< past this, they vanish
    uint32_t light_pages = 0;
    uint32_t page_side = 128;
    uint32_t luxels = 0;  ///< along a face
    uint32_t liquid_corners = 0;
    uint32_t texels = 0;  ///< of one texture
    uint32_t textures = 0;
    uint32_t models = 0, sounds = 0, entities = 0, static_entities = 0, light_styles = 0;
    uint32_t value_letters = 0;
    uint32_t coordinate = 0;  ///< of an entity, as the network carries it
    /// The limits on a Quake model.
    uint32_t model_points = 0, model_triangles = 0, model_poses = 0, model_skins = 0,
             skin_height = 0;
};

EngineRules rules_of(MapEngine engine, BspFormat format);

bool loads(MapEngine engine, BspFormat format);
bool stops_on(MapEngine engine, BspFlaw flaw);

/// All but Xash3D open names just as they are spelt on Linux.
constexpr bool minds_letter_case(MapEngine engine) {
    return engine != MapEngine::Xash3d;
}

constexpr bool reads_ent_files(MapEngine engine) {
    return engine == MapEngine::Xash3d || engine == MapEngine::QuakeSpasm;
}

}  // namespace leafcast
