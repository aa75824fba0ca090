#include "leafcast/render/gl/programs.h"

#include <array>

#include "leafcast/base/diagnostics.h"
#include "leafcast/runtime/draw/sky.h"

namespace leafcast::gl {
namespace {

// In the order of Feature's bits.
constexpr std::array kFeatureNames{"TEXTURED", "LIT",    "GLOW",   "MASKED",  "TRANSLUCENT", "FOG",
                                   "SKY_BOX",  "CLOUDS", "SHADED", "COLORED", "FOG_PASSES"};

constexpr const char* kVertexShader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 coordinates;  // of the texture; then of the light, or a shade
#if COLORED
layout(location = 2) in vec4 own_color;
out vec3 dye;
#endif
uniform mat4 to_clip;
uniform float scroll;
uniform vec3 eye;
out vec4 place;
#if CLAMPS_DEPTH
out vec2 depth;  // z and w
#endif

void main() {
    gl_Position = to_clip * vec4(position, 1);
#if CLAMPS_DEPTH
    depth = gl_Position.zw;
    gl_Position.z = 0.0;
#endif
#if COLORED
    dye = own_color.rgb * coordinates.z;
#endif
#if SKY_BOX
    vec3 ray = position - eye;
    place = vec4(-ray.y, ray.z, ray.x, 0);  // in a cube map's axes
#elif CLOUDS
    place = vec4((position - eye) * vec3(1, 1, CLOUD_FLATTENING), 0);
#else
    place = coordinates + vec4(scroll, 0, 0, 0);
#endif
}
)";

constexpr const char* kFragmentShader = R"(
#if SKY_BOX
uniform samplerCube base;
#else
uniform sampler2D base;
#endif
uniform sampler2D light;
uniform sampler2D second;
uniform vec4 color;  // the tint, and the amount
uniform float gain;
uniform float alpha_cut;
uniform vec3 fog_color;
uniform vec4 fog;  // clear, density, density squared, the sky's clear
uniform vec2 drift;
in vec4 place;
#if COLORED
in vec3 dye;
#endif
#if CLAMPS_DEPTH
in vec2 depth;
#endif
out vec4 pixel;

void main() {
#if CLAMPS_DEPTH
    gl_FragDepth = clamp(0.5 + 0.5 * depth.x / depth.y, 0.0, 1.0);
#endif
#if SKY_BOX
    vec4 c = textureLod(base, place.xyz, 0.0);
#elif CLOUDS
    vec2 on_dome = normalize(place.xyz).xy * CLOUD_REPEATS;
    vec4 near = textureLod(second, on_dome + drift.y, 0.0);
    vec4 c = mix(textureLod(base, on_dome + drift.x, 0.0), near, near.a);
#elif TEXTURED
    vec4 c = texture(base, place.xy);
#else
    vec4 c = vec4(color.rgb, 1);
#endif
#if FOG && !(SKY_BOX || CLOUDS)
    float z = 1.0 / gl_FragCoord.w;
    float kept = fog.x * exp(-z * (fog.y + z * fog.z));
#endif
#if FOG_PASSES
    vec3 haze = (1.0 - kept) * fog_color;
    c.rgb = (kept * c.rgb + haze) * (kept * texture(light, place.zw).rgb * gain + haze) * (kept + 2.0 * haze);
#elif LIT
    c.rgb *= texture(light, place.zw).rgb * gain;
#endif
#if COLORED
    c.rgb *= color.rgb * dye;
#elif SHADED
    c.rgb *= color.rgb * place.z;
#endif
#if GLOW
    c.rgb += texture(second, place.xy).rgb;
#endif
#if MASKED
    if (c.a <= alpha_cut) discard;
#endif
#if FOG && (SKY_BOX || CLOUDS)
    c.rgb = mix(fog_color, c.rgb, fog.w);
#elif FOG && !FOG_PASSES
    c.rgb = mix(fog_color, min(c.rgb, 1.0), kept);
#endif
#if TRANSLUCENT
    pixel = vec4(c.rgb, c.a * color.a);
#else
    pixel = vec4(c.rgb, 1);
#endif
}
)";

std::string preamble(unsigned features) {
    std::string text = kIsWebGl
                           ? "#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n"
                           : "#version 330 core\n";
    text += formatted(
        "#define CLOUD_FLATTENING float({})\n#define CLOUD_REPEATS float({})\n#define CLAMPS_DEPTH "
        "{:d}\n",
        kCloudFlattening, kCloudRepeats, kIsWebGl && (features & (kSkyBox | kClouds)) != 0);
    for (size_t bit = 0; bit < kFeatureNames.size(); ++bit) {
        text += formatted("#define {} {}\n", kFeatureNames[bit], features >> bit & 1U);
    }
    return text;
}

GLuint link(unsigned features) {
    const GLuint program = glCreateProgram();
    const auto attach = [&](GLenum stage, const char* body) {
        const std::string source = preamble(features) + body;
        const char* text = source.c_str();
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    };
    attach(GL_VERTEX_SHADER, kVertexShader);
    attach(GL_FRAGMENT_SHADER, kFragmentShader);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        refuse(Code::NoOpenGl, "the OpenGL driver refused a shader: {}", log.data());
    }
    return program;
}

}  // namespace

Program& Programs::with(unsigned features) {
    if (const auto found = programs_.find(features); found != programs_.end()) return found->second;
    const GLuint name = link(features);
    const auto place = [&](const char* uniform) { return glGetUniformLocation(name, uniform); };
    glUseProgram(name);
    glUniform1i(place("base"), kBaseUnit);
    glUniform1i(place("light"), kLightUnit);
    glUniform1i(place("second"), kSecondUnit);
    const Program program{name,
                          Uniform<glm::mat4>(place("to_clip")),
                          Uniform<float>(place("scroll")),
                          Uniform<float>(place("gain")),
                          Uniform<float>(place("alpha_cut")),
                          Uniform<vec2>(place("drift")),
                          Uniform<vec3>(place("eye")),
                          Uniform<vec3>(place("fog_color")),
                          Uniform<vec4>(place("color")),
                          Uniform<vec4>(place("fog"))};
    return programs_.emplace(features, program).first->second;
}

}  // namespace leafcast::gl
