#pragma once

#include <memory>

#include "leafcast/base/diagnostics.h"
#include "leafcast/render/renderer.h"

namespace leafcast {

/// What the last frame sent to the driver.
struct GlCounts {
    size_t draws = 0;
    size_t luxels = 0;
};

/// Draws with OpenGL 3.3, in a context of its own that needs no display. One thread at a time.
class GlRenderer final : public Renderer {
public:
    static Result<std::unique_ptr<GlRenderer>> create(const Level& level,
                                                      const RenderSettings& settings);
    ~GlRenderer() override;

    void draw(const Frame& frame) override;
    const Image& picture() override;
    [[nodiscard]] std::string device() const override;

    [[nodiscard]] GlCounts counts() const;

private:
    struct State;
    explicit GlRenderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace leafcast
