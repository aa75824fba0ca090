#pragma once

#include <map>

#include "leafcast/render/gl/api.h"

namespace leafcast::gl {

/// What a draw needs of its shader. Each set gets a program with no branch in it.
enum Feature : unsigned {
    kTextured = 1U << 0,
    kLit = 1U << 1,
    kGlow = 1U << 2,
    kMasked = 1U << 3,
    kTranslucent = 1U << 4,
    kFog = 1U << 5,
    kSkyBox = 1U << 6,
    kClouds = 1U << 7,
    kShaded = 1U << 8,
    kColored = 1U << 9,
    kFogPasses = 1U << 10,
};

/// The texture units that the programs read.
enum Unit : GLuint { kBaseUnit, kLightUnit, kSecondUnit };

/// A linked program and its uniforms' locations: -1 for those that it does not use, which GL
/// ignores.
struct Program {
    GLuint name;
    GLint to_clip, scroll, eye, color, gain, alpha_cut, fog_color, fog, drift;
};

class Programs {
public:
    /// Compiles it on first use.
    const Program& with(unsigned features);

private:
    std::map<unsigned, Program> programs_;
};

}  // namespace leafcast::gl
