#pragma once

#include <ostream>

#include "leafcast/render/renderer.h"
#include "support/game.h"

namespace leafcast {

inline std::ostream& operator<<(std::ostream& out, Rgba color) {
    return out << formatted("({}, {}, {}, {})", color.r, color.g, color.b, color.a);
}

namespace test {

enum class Backend { Soft, Gl };

std::unique_ptr<Renderer> make_renderer(Backend backend, const Level& level,
                                        const RenderSettings& settings);

Image draw(Backend backend, const Scene& scene, const Camera& camera, float time = 0,
           const RenderSettings& settings = {}, Look look = {});

Image draw(Backend backend, const RunningLevel& running, const Camera& camera,
           const RenderSettings& settings = {});

/// The peak signal-to-noise ratio in dB, over red, green and blue; 0 if the sizes differ.
double psnr(const Image& a, const Image& b);

/// Each `factor` by `factor` pixels become their mean.
Image shrunk(const Image& image, uint32_t factor);

inline vec3 plain(Rgba color) {
    return {color.r, color.g, color.b};
}

inline vec3 with_gamma(Rgba color) {
    return floor(255.0F * pow(plain(color) / 255.0F, vec3(0.8F)));
}

/// The colour of a texel under a uniform lightmap of value `sample`, in the normal light style `m`.
inline vec3 lit(vec3 texel, float sample = 100, float gain = 4.0F / 3) {
    return min(texel * std::min(std::floor(sample * 264 / 256), 255.0F) / 255.0F * gain, 255.0F);
}

/// Runs a test once on each back end.
class EachBackend : public testing::TestWithParam<Backend> {
protected:
    /// From the origin along +X, unless a camera is given.
    static Image picture(const Scene& scene, const Camera& camera = {}, float time = 0,
                         Look look = {});
    static Rgba middle(const Scene& scene, const Camera& camera = {}, float time = 0,
                       Look look = {});
};

#define ON_EACH_BACKEND(suite)                                        \
    INSTANTIATE_TEST_SUITE_P(                                         \
        Backends, suite, testing::Values(Backend::Soft, Backend::Gl), \
        [](const auto& each) { return each.param == Backend::Gl ? "gl" : "soft"; })

/// Matches an opaque colour to within 2 in each channel, which allows for 8-bit filtering.
MATCHER_P(IsColor, expected, "") {
    const vec3 error = abs(vec3(arg.r, arg.g, arg.b) - vec3(expected));
    *result_listener << "expected " << expected.r << " " << expected.g << " " << expected.b;
    return std::max({error.r, error.g, error.b}) <= 2 && arg.a == 255;
}

}  // namespace test
}  // namespace leafcast
