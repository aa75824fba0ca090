#include "leafcast/render/pvr/fog_table.h"

#include <algorithm>

namespace leafcast::pvr {

// The chip looks up density / distance, from 1 to 256, by its exponent and four bits more.
FogTable::FogTable(const Fog& fog) {
    constexpr uint32_t kLargestExponent = 22;
    constexpr float kAsGoodAsNone = 0.01F;
    uint32_t exponent = 8;
    const auto reach = [&] { return static_cast<float>(1 << exponent); };
    while (exponent < kLargestExponent && clearness(fog, reach()) > kAsGoodAsNone) ++exponent;
    density = 0x8000U | exponent;

    const auto thickness = [&](size_t entry) {
        const auto ratio =
            static_cast<float>(static_cast<int>((16 + entry % 16) << entry / 16)) / 16;
        return static_cast<int>(255.5F -
                                255 * std::clamp(clearness(fog, reach() / ratio), 0.0F, 1.0F));
    };
    for (size_t i = 0; i < entries.size(); ++i)
        entries[i] = static_cast<uint16_t>(thickness(i) << 8 | thickness(i + 1));
}

}  // namespace leafcast::pvr
