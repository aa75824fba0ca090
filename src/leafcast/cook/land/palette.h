#pragma once

#include "leafcast/cook/land/soup.h"

namespace leafcast::baker {

struct Palette {
    std::vector<DayColors> entries;
    std::vector<uint16_t> indices;  ///< for each of the colours that it was made for
};

/// Makes as few entries as leave no error to be seen, and no more than a console can blend in a
/// frame.
Palette palette_for(std::span<const DayColors> colors);

}  // namespace leafcast::baker
