#pragma once

#include "hardware/drive.h"
#include "leafcast/level/dreamcast/level_pack.h"
#include "leafcast/level/dreamcast/player_image.h"
#include "leafcast/runtime/entities/travel.h"

namespace leafcast::dreamcast {

/// The program's levels, which are joined to it or on its disc; and all the RAM that it has for
/// them. If the disc cannot be read, the program stops and says so.
class Levels {
public:
    struct Loaded {
        Level level;
        Arena arena;  ///< the cook has seen to it that this is enough
    };

    explicit Levels(const PlayerLabel& label);

    [[nodiscard]] std::string_view first() const { return first_.view(); }
    /// In any letter case.
    [[nodiscard]] bool has(std::string_view name) const;
    /// One that it has, in the last one's place. The graphics chip must be paused, since a disc has
    /// a loading screen.
    [[nodiscard]] Loaded load(std::string_view name) const;

    /// What no level uses.
    [[nodiscard]] std::span<std::byte> spare() const { return spare_; }

private:
    [[nodiscard]] std::optional<PackEntry> entry_of(std::string_view name) const;

    std::span<const std::byte> shelf_;
    std::optional<FileOnDisc> pack_;
    uint32_t packed_levels_ = 0;
    ShortName first_;
    std::span<std::byte> room_, spare_;
};

}  // namespace leafcast::dreamcast
