#pragma once

#include <glm/mat4x4.hpp>
#include <map>
#include <utility>

#include "leafcast/geometry/vector.h"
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

/// A uniform, and the value that it has. Every call of GL is slow in a browser, so none is made
/// that would change nothing.
template <class Value>
class Uniform {
public:
    /// It is -1 for one that the program does not use.
    explicit Uniform(GLint location) : location_(location) {}

    /// Its program must be the one in use.
    void set(const Value& value) {
        if (location_ >= 0 && std::exchange(value_, value) != value) send(value);
    }

private:
    void send(float value) const { glUniform1f(location_, value); }
    void send(const vec2& value) const { glUniform2fv(location_, 1, &value.x); }
    void send(const vec3& value) const { glUniform3fv(location_, 1, &value.x); }
    void send(const vec4& value) const { glUniform4fv(location_, 1, &value.x); }
    void send(const glm::mat4& value) const {
        glUniformMatrix4fv(location_, 1, GL_FALSE, &value[0].x);
    }

    GLint location_;
    Value value_{0};  ///< as GL starts it
};

/// A linked program.
struct Program {
    GLuint name;
    Uniform<glm::mat4> to_clip;
    Uniform<float> scroll, gain, alpha_cut;
    Uniform<vec2> drift;
    Uniform<vec3> eye, fog_color;
    Uniform<vec4> color, fog;
};

class Programs {
public:
    /// Compiles it on first use.
    Program& with(unsigned features);

private:
    std::map<unsigned, Program> programs_;
};

}  // namespace leafcast::gl
