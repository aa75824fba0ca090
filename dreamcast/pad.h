#pragma once

#include "leafcast/geometry/vector.h"

namespace leafcast::dreamcast {

struct Pad {
    /// As the pad numbers them.
    enum Button : uint32_t {
        kB = 1U << 1,
        kA = 1U << 2,
        kStart = 1U << 3,
        kUp = 1U << 4,
        kDown = 1U << 5,
        kLeft = 1U << 6,
        kRight = 1U << 7,
        kY = 1U << 9,
        kX = 1U << 10
    };

    uint32_t buttons = 0;
    glm::ivec2 stick{0};     ///< right and down, from -128 to 127
    glm::ivec2 triggers{0};  ///< left and right, up to 255
};

}  // namespace leafcast::dreamcast
