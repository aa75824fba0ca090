#pragma once

#include <string>

#include "leafcast/base/image.h"
#include "leafcast/runtime/frame.h"

namespace leafcast {

/// The desktop's renderers: on the CPU, or with OpenGL.
enum class Backend { Soft, Gl };

/// How textures are filtered. Lightmaps are always filtered.
enum class Filter {
    Bilinear,  ///< within a mip level and between two, as in the game
    Nearest,   ///< one texel of the nearest mip level
};

/// The picture's size in pixels, and how it is drawn.
struct RenderSettings {
    uint32_t width = 640;
    uint32_t height = 480;
    Filter filter = Filter::Bilinear;
    unsigned threads = 0;  ///< for Backend::Soft; 0 means one for each core

    [[nodiscard]] float aspect() const {
        return static_cast<float>(width) / static_cast<float>(height);
    }
};

/// The value to give World::set_detail() for a picture of that width: one over 640 pixels wide
/// needs more detail.
inline float detail_for_width(uint32_t width) {
    return std::max(static_cast<float>(width) / 640, 1.0F);
}

/// Draws the frames of one level, which must outlive it.
class Renderer {
public:
    virtual ~Renderer() = default;

    /// Returns when the picture is finished.
    virtual void draw(const Frame& frame) = 0;

    /// Sets the size of the frames to come. Textures and lightmaps are kept.
    virtual void resize(uint32_t width, uint32_t height) = 0;

    /// The picture that draw() drew last.
    virtual const Image& picture() = 0;

    /// A description of the processor or the driver that it draws on, to show to people.
    [[nodiscard]] virtual std::string device() const = 0;
};

}  // namespace leafcast
