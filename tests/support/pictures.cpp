#include "support/pictures.h"

#include <cmath>

#include "leafcast/render/gl/gl_renderer.h"
#include "leafcast/render/soft/soft_renderer.h"

namespace leafcast::test {

std::unique_ptr<Renderer> make_renderer(Backend backend, const Level& level,
                                        const RenderSettings& settings) {
    if (backend == Backend::Soft) return std::make_unique<SoftRenderer>(settings);
    auto renderer = GlRenderer::create(level, settings);
    if (!renderer) throw std::runtime_error(renderer.error().message);
    return std::move(*renderer);
}

Image draw(Backend backend, const Scene& scene, const Camera& camera, float time,
           const RenderSettings& settings, Look look) {
    const RunningLevel running(scene);
    running.world().set_time(time);
    running.world().set_look(look);
    return draw(backend, running, camera, settings);
}

Image draw(Backend backend, const RunningLevel& running, const Camera& camera,
           const RenderSettings& settings) {
    const auto renderer = make_renderer(backend, running.level(), settings);
    renderer->draw(running.world().build_frame(camera, settings.aspect()));
    return renderer->picture();
}

double psnr(const Image& a, const Image& b) {
    if (a.width != b.width || a.height != b.height) return 0;
    int64_t squares = 0;
    const Rgba* other = b.pixels.data();
    for (const Rgba pixel : a.pixels) {
        for (const int error : {pixel.r - other->r, pixel.g - other->g, pixel.b - other->b}) {
            squares += int64_t{error} * error;
        }
        ++other;
    }
    const double mean = static_cast<double>(squares) / static_cast<double>(3 * a.pixels.size());
    return 10 * std::log10(255 * 255 / std::max(mean, 1e-5));
}

Image shrunk(const Image& image, uint32_t factor) {
    Image small(image.width / factor, image.height / factor);
    const uint32_t area = factor * factor;
    for (uint32_t i = 0; i < small.pixels.size(); ++i) {
        uint32_t sum[3] = {area / 2, area / 2, area / 2};
        for (uint32_t j = 0; j < area; ++j) {
            const Rgba pixel = image.at(i % small.width * factor + j % factor,
                                        i / small.width * factor + j / factor);
            sum[0] += pixel.r;
            sum[1] += pixel.g;
            sum[2] += pixel.b;
        }
        small.pixels[i] = {static_cast<uint8_t>(sum[0] / area), static_cast<uint8_t>(sum[1] / area),
                           static_cast<uint8_t>(sum[2] / area), 255};
    }
    return small;
}

Image EachBackend::picture(const Scene& scene, const Camera& camera, float time, Look look) {
    // Odd sides put a pixel's centre on the axis, and leave blocks partly outside.
    return draw(GetParam(), scene, camera, time, {.width = 257, .height = 257}, look);
}

Rgba EachBackend::middle(const Scene& scene, const Camera& camera, float time, Look look) {
    return picture(scene, camera, time, look).at(128, 128);
}

}  // namespace leafcast::test
