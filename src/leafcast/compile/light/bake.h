#pragma once

#include "leafcast/compile/light/keys.h"
#include "leafcast/compile/progress.h"
#include "leafcast/compile/thin_walls.h"
#include "leafcast/formats/bsp.h"
#include "leafcast/scene/scene.h"

namespace leafcast::compiler {

/// What light needs to know of a map that its records do not say.
struct LightStage {
    /// A side that is not drawn, but stops light.
    struct Blank {
        Winding winding;
        uint32_t model;
        uint32_t lighting;
    };

    /// A triangle of a model that casts a shadow.
    struct Caster {
        std::array<vec3, 3> corners;
        std::array<vec2, 3> texels;
        uint32_t picture;  ///< among `skins`; kNone if it has no holes
    };

    std::span<const FaceLighting> lightings;
    std::span<const SceneTexture> pictures;  ///< by texture
    std::span<const uint32_t> face_lightings;
    std::vector<vec3> origins;  ///< by model
    std::span<const Blank> blanks;
    const ThinWalls* thin_walls = nullptr;
    std::vector<Caster> casters;
    std::vector<SceneTexture> skins;
};

/// How finely light is measured.
struct Effort {
    int samples;  ///< of direct light, along each side of a luxel
    int rays;     ///< from each place where sky and bounced light are gathered; under 256
    int spacing;  ///< of those places, in units where a luxel is 16 or less
};

struct LightNotes;

/// Fills in the light and the faces' styles. A map with no light of any kind is left without, and
/// so is drawn fully bright. `notes` are empty, or of a bake that differed only as they allow.
void bake_light(Bsp& bsp, const LightStage& stage, const Lights& lights, const Effort& effort,
                LightNotes& notes, const Progress& progress, Warnings& warnings);

}  // namespace leafcast::compiler
