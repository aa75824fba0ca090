#pragma once

#include <memory>

#include "leafcast/render/renderer.h"

namespace leafcast {

/// What became of a picture's pixels before anything see-through was drawn.
struct PixelCounts {
    uint64_t opaque = 0;      ///< how often a pixel was shaded for a face or the sky
    uint64_t background = 0;  ///< how many pixels no opaque face reached
};

/// Draws on the CPU. The picture is the same for any number of threads.
class SoftRenderer final : public Renderer {
public:
    explicit SoftRenderer(const RenderSettings& settings);
    ~SoftRenderer() override;

    void draw(const Frame& frame) override;
    void resize(uint32_t width, uint32_t height) override;
    const Image& picture() override;
    [[nodiscard]] std::string device() const override;

    /// Like draw(), but a little slower. Its counts show overdraw and cracks.
    PixelCounts draw_counting(const Frame& frame);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Has every SoftRenderer of this process use at most AVX2 from here on, to show how a CPU without
/// AVX-512 would fare.
void keep_to_avx2();

}  // namespace leafcast
