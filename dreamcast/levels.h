#pragma once

#include "console.h"
#include "hardware/drive.h"
#include "leafcast/level/dreamcast/level_pack.h"

namespace leafcast::dreamcast {

/// The program's levels, which are joined to it or on its disc; and all the RAM that it has for
/// them. If the disc cannot be read, the program stops and says so.
class Levels {
public:
    struct Loaded {
        Level level;
        Arena arena;  ///< the cook has seen to it that this is enough
    };

    /// With no `shelf`, the levels are on the disc.
    Levels(Console& console, std::span<const std::byte> shelf, std::span<std::byte> ram);

    [[nodiscard]] std::string_view first() const { return first_.view(); }
    /// In any letter case.
    [[nodiscard]] bool has(std::string_view name) const;
    /// Loads a level that it has(), in the last one's place. The graphics chip must be paused,
    /// since a disc has a loading screen.
    [[nodiscard]] Loaded load(std::string_view name) const;

    /// What no level uses, up to twice kCampaignBytes. The arenas have the rest.
    [[nodiscard]] std::span<std::byte> spare() const { return spare_; }

    // These are for reading a level a little at a time.
    [[nodiscard]] std::span<const std::byte> on_shelf(std::string_view name) const;
    [[nodiscard]] std::optional<PackEntry> entry_of(std::string_view name) const;
    [[nodiscard]] const std::optional<FileOnDisc>& pack() const { return pack_; }

private:
    [[noreturn]] void stop(const Text& fault) const;

    Console& console_;
    std::span<const std::byte> shelf_;
    std::optional<FileOnDisc> pack_;
    std::span<PackEntry> entries_;
    ShortName first_;
    std::span<std::byte> room_, spare_, window_;
};

}  // namespace leafcast::dreamcast
