#include "leafcast/check/engine_rules.h"

namespace leafcast {
namespace {

constexpr EngineRules kHalfLifeRules{.leaves = 8192,
                                     .nodes = narrow_bsp::kNodes,
                                     .clip_nodes = narrow_bsp::kClipNodes,
                                     .faces = narrow_bsp::most_faces(Game::HalfLife),
                                     .leaf_faces = narrow_bsp::most_faces(Game::HalfLife),
                                     .vertices = narrow_bsp::kVertices,
                                     .texinfos = narrow_bsp::kTexinfos,
                                     .planes = 32768,
                                     .world_faces = 32768,
                                     .light_pages = 64,
                                     .luxels = 17,
                                     .liquid_corners = 60,
                                     .texels = 512 * 512,
                                     .models = 512,
                                     .sounds = 512,
                                     .entities = 900,
                                     .light_styles = 64,
                                     .value_letters = 1023,
                                     .coordinate = 4096};

constexpr EngineRules kSvenCoopRules{.leaves = 65536,
                                     .nodes = 32768,
                                     .clip_nodes = 32768,
                                     .faces = 65535,
                                     .leaf_faces = 65535,
                                     .vertices = narrow_bsp::kVertices,
                                     .texinfos = narrow_bsp::kTexinfos,
                                     .planes = 65535,
                                     .light_pages = 1024,
                                     .luxels = 65,
                                     .texels = 1024 * 1024,
                                     .textures = 4096,
                                     .models = 4096,
                                     .entities = 8192,
                                     .light_styles = 256,
                                     .coordinate = 32768};

constexpr EngineRules kXashRules{.leaves = 131072,
                                 .nodes = 262144,
                                 .clip_nodes = narrow_bsp::kClipNodes,
                                 .faces = 262144,
                                 .texinfos = 262144,
                                 .light_pages = 256,
                                 .luxels = 128,
                                 .models = 4096,
                                 .sounds = 2048,
                                 .entities = 1200,
                                 .light_styles = 256};

constexpr EngineRules kQuakeRules{.leaves = 8192,
                                  .nodes = narrow_bsp::kNodes,
                                  .clip_nodes = narrow_bsp::kClipNodes,
                                  .faces = narrow_bsp::most_faces(Game::Quake),
                                  .leaf_faces = narrow_bsp::most_faces(Game::Quake),
                                  .vertices = narrow_bsp::kVertices,
                                  .texinfos = narrow_bsp::kTexinfos,
                                  .planes = 32768,
                                  .light_pages = 64,
                                  .luxels = 18,
                                  .liquid_corners = 60,
                                  .texels = 640 * 480,
                                  .textures = 1024,
                                  .models = 256,
                                  .sounds = 256,
                                  .entities = 600,
                                  .static_entities = 128,
                                  .light_styles = 64,
                                  .value_letters = 1023,
                                  .coordinate = 4096,
                                  .model_points = 1024,
                                  .model_triangles = 2048,
                                  .model_poses = 256,
                                  .model_skins = 32,
                                  .skin_height = 480};

constexpr EngineRules kQuakeSpasmRules{.leaves = 32767,
                                       .planes = 32768,
                                       .page_side = 256,
                                       .luxels = 126,
                                       .liquid_corners = 60,
                                       .models = 4096,
                                       .sounds = 2048,
                                       .entities = 8192,
                                       .static_entities = 4096,
                                       .light_styles = 64,
                                       .value_letters = 1023,
                                       .model_points = 2000,
                                       .model_triangles = 4096,
                                       .model_poses = 1024,
                                       .model_skins = 32};

}  // namespace

EngineRules rules_of(MapEngine engine, BspFormat format) {
    constexpr std::array kRules{kHalfLifeRules, kSvenCoopRules, kXashRules, kQuakeRules,
                                kQuakeSpasmRules};
    EngineRules rules = kRules.at(static_cast<size_t>(engine));
    const bool is_wide = format == BspFormat::Bsp2 || format == BspFormat::Bsp2Psb;
    if (engine == MapEngine::QuakeSpasm && is_wide) rules.leaves = rules.planes = 0;
    // The games that BSP30ext is made for ask the engine for large lightmaps.
    if (engine == MapEngine::Xash3d && (is_wide || format == BspFormat::Bsp30Ext)) {
        rules.clip_nodes = 524288;
        rules.page_side = rules.luxels = 1024;
    }
    return rules;
}

bool loads(MapEngine engine, BspFormat format) {
    switch (format) {
    case BspFormat::Bsp29: return engine == MapEngine::Xash3d || is_of_quake(engine);
    case BspFormat::Bsp2: return engine == MapEngine::Xash3d || engine == MapEngine::QuakeSpasm;
    case BspFormat::Bsp2Psb: return engine == MapEngine::QuakeSpasm;
    default: return !is_of_quake(engine);
    }
}

bool stops_on(MapEngine engine, BspFlaw flaw) {
    switch (flaw) {
    case BspFlaw::FaceEdges: return engine != MapEngine::Xash3d;
    case BspFlaw::NodeChild: return engine != MapEngine::QuakeSpasm;
    case BspFlaw::TextureNumber:
        return engine != MapEngine::Xash3d && engine != MapEngine::QuakeSpasm;
    case BspFlaw::NegativeLeafFace: return engine == MapEngine::QuakeSpasm;
    case BspFlaw::FirstLeaf: return engine == MapEngine::Xash3d;
    case BspFlaw::EntityText:
    case BspFlaw::LeafFace:
    case BspFlaw::ClipNode: return true;
    case BspFlaw::FaceRange:
    case BspFlaw::Model:
    case BspFlaw::Mapping: return false;  // no loader tests these
    }
    return false;
}

}  // namespace leafcast
