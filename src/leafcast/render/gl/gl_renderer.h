#pragma once

#include <memory>

#include "leafcast/base/diagnostics.h"
#include "leafcast/render/renderer.h"

namespace leafcast {

/// What the last frame sent to the driver.
struct GlCounts {
    size_t draws = 0;    ///< draw calls
    size_t luxels = 0;   ///< lightmap texels that were uploaded
    size_t indices = 0;  ///< vertex indices that were uploaded
};

/// Which OpenGL context a renderer draws in.
enum class GlContext {
    Own,      ///< one that the renderer makes, which needs no display
    Current,  ///< the caller's, such as a window's, which then owns the renderer's GL objects
};

/// Draws with OpenGL 3.3. Only one thread may use it at a time.
class GlRenderer final : public Renderer {
public:
    /// The level must outlive the renderer. It fails if there is no OpenGL 3.3, or if the picture
    /// or the lightmap atlas is too large for the driver.
    static Result<std::unique_ptr<GlRenderer>> create(const Level& level,
                                                      const RenderSettings& settings,
                                                      GlContext context = GlContext::Own);
    ~GlRenderer() override;

    void draw(const Frame& frame) override;
    void resize(uint32_t width, uint32_t height) override;
    const Image& picture() override;
    [[nodiscard]] std::string device() const override;

    /// With GlContext::Current, copies the picture to the window's framebuffer, and leaves that
    /// bound for drawing.
    void show();

    [[nodiscard]] GlCounts counts() const;

private:
    struct State;
    explicit GlRenderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace leafcast
