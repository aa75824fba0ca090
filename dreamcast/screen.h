#pragma once

#include <string_view>

#include "leafcast/geometry/vector.h"

namespace leafcast::dreamcast {

/// A picture that the CPU writes, with a font that is part of the program. The chip is stopped for
/// it.
class Screen {
public:
    /// Colours are RGB565.
    explicit Screen(uint16_t background);

    void write(std::string_view line);
    /// A bar below the lines, filled from 0 to 1. It only ever grows.
    void show_progress(float part);

private:
    static constexpr int kMargin = 48;  ///< televisions hide their edges

    void end_line();
    void draw(char* letter) const;
    void fill(glm::ivec2 first, glm::ivec2 end, uint16_t color) const;

    volatile uint16_t* pixels_;
    glm::ivec2 pen_{kMargin};
    int bar_end_ = kMargin;
};

}  // namespace leafcast::dreamcast
