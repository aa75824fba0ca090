// A level's textures, made to fit the console.
#pragma once

#include <string>

#include "leafcast/base/bytes.h"
#include "leafcast/level/level.h"
#include "leafcast/render/mips.h"

namespace leafcast::dreamcast {

struct ShrunkTexture {
    std::string name;
    ChipLayout from, to;
};

struct CookedTextures {
    std::vector<Texture> records;
    Buffer texels;
    double psnr = 0;  ///< in decibels, against the originals, each by how much it is seen
};

class TexturePlan {
public:
    /// Plans the textures of a desktop's level, which must outlive it. Each starts at its best
    /// layout.
    explicit TexturePlan(const Level& level);

    [[nodiscard]] uint64_t bytes() const { return bytes_; }

    /// Shrinks first what is least seen for its size, until all fits or nothing more can shrink.
    void fit(uint64_t room);

    [[nodiscard]] std::vector<ShrunkTexture> shrunk_ones() const;

    /// Encodes the textures. Those that gain most by a palette get one, while all still fit in
    /// `room`.
    [[nodiscard]] CookedTextures cook(uint64_t room) const;

private:
    struct Entry {
        Texture record;
        ChipLayout best;
        float seen;  ///< the area that it covers in the level
    };
    struct Encoded {
        ChipLayout layout;
        Buffer texels;
        double error = 0;  ///< times how much it is seen
    };
    struct Choice {
        Encoded planned, paletted;
        double gain = 0;  ///< by the palette
    };

    [[nodiscard]] Choice encode(uint32_t index, const LookTables& tables) const;

    const Level& level_;
    std::vector<Entry> entries_;
    uint64_t bytes_ = 0;
};

}  // namespace leafcast::dreamcast
