#include "leafcast/runtime/draw/fog.h"

#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

const Fog* fog_of(const Level& level, uint32_t surface) {
    const Material& material = level.material_of(surface);
    return material.kind == MaterialKind::Water ? &material.fog : nullptr;
}

const Fog* fog_in_leaf(const Level& level, uint32_t leaf) {
    for (const uint32_t surface : level.surfaces_in(leaf)) {
        if (const Fog* fog = fog_of(level, surface)) return fog;
    }
    return nullptr;
}

/// A leaf deep in a pool touches no water face, so it takes after one in sight that does.
const Fog* fog_in_world(const Level& level, const Visibility& visibility, vec3 eye) {
    const uint32_t own = level.leaf_at(eye);
    const Contents contents = level.leaves[own].contents();
    if (!is_liquid(contents)) return nullptr;
    const Fog* fog = fog_in_leaf(level, own);
    for (uint32_t leaf = 1; !fog && leaf <= level.settings->vis_leaves; ++leaf) {
        if (level.leaves[leaf].contents() == contents &&
            visibility.sees(~static_cast<Child>(leaf))) {
            fog = fog_in_leaf(level, leaf);
        }
    }
    return fog;
}

const Fog* fog_in_brush(const Level& level, const BrushEntity& brush, vec3 eye) {
    if (!is_in_liquid_of(level, brush, eye)) return nullptr;
    const BrushModel& model = level.brush_models[brush.model];
    for (uint32_t surface = model.surfaces.first; surface < model.surfaces.end(); ++surface) {
        if (const Fog* fog = fog_of(level, surface)) return fog;
    }
    return nullptr;
}

}  // namespace

Fog fog_at(const Level& level, std::span<const BrushEntity> brushes, const Visibility& visibility,
           vec3 eye) {
    for (const BrushEntity& brush : brushes) {
        if (const Fog* fog = fog_in_brush(level, brush, eye)) return *fog;
    }
    const Fog* fog = fog_in_world(level, visibility, eye);
    return fog ? *fog : level.settings->rules.fog;
}

Fog haze_of(const Daylight& daylight, float distance) {
    constexpr float kThickness = 3.5F;  // which leaves 3%
    return {.color = rgba_of(argb_of(daylight.horizon)),
            .density_squared = kThickness / (distance * distance)};
}

}  // namespace leafcast
