#include "leafcast/render/any/make_renderer.h"

#include "leafcast/render/gl/gl_renderer.h"
#include "leafcast/render/soft/soft_renderer.h"

namespace leafcast {

Result<std::unique_ptr<Renderer>> make_renderer(Backend backend, const Level& level,
                                                const RenderSettings& settings) {
    return attempt([&]() -> std::unique_ptr<Renderer> {
        if (backend == Backend::Gl) return require(GlRenderer::create(level, settings));
        return std::make_unique<SoftRenderer>(settings);
    });
}

}  // namespace leafcast
