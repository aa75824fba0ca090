#pragma once

#include "leafcast/game/platform.h"
#include "levels.h"

namespace leafcast::dreamcast {

/// The lands of other levels, which are read from the disc a little in each frame, and then lent to
/// the world. They take what RAM and video memory its own level leaves.
class Neighbours {
public:
    Neighbours(const Levels& levels, World& world, pvr::Renderer& renderer,
               std::span<std::byte> ram, pvr::TextureMemory textures, size_t texture_bytes)
        : levels_(levels),
          world_(world),
          renderer_(renderer),
          ram_(ram),
          textures_(textures),
          texture_bytes_(texture_bytes) {}

    /// These do the work of Platform::bring_land() and drop_land().
    LandState bring(uint32_t slot, std::string_view name);
    void drop(uint32_t slot);

private:
    struct Land {
        Range ram{}, textures{};  ///< the bytes that it has of each
        std::optional<Level> level;
        std::optional<Landscape> landscape;
    };

    /// The land that is being read. Only one is read at a time.
    struct Arrival {
        uint32_t slot = 0;  ///< 0 for none
        std::span<std::byte> block, window;
        std::span<PackPiece> pieces;  ///< what is left of them
        uint32_t first_sector = 0;    ///< of the window
        uint32_t checked = 0, checksum = kChecksumOfNothing, wanted_checksum = 0;
        uint32_t failures = 0;
    };

    /// The largest free range of RAM or of texture memory, between those that the slots have taken.
    [[nodiscard]] Range widest_gap(Range Land::*part, size_t size) const;
    LandState begin(uint32_t slot, const PackEntry& entry);
    LandState read_on();
    LandState settle(uint32_t slot, std::span<const std::byte> block, std::span<std::byte> room);

    const Levels& levels_;
    World& world_;
    pvr::Renderer& renderer_;
    std::span<std::byte> ram_;
    pvr::TextureMemory textures_;
    size_t texture_bytes_;
    std::array<Land, kMostLevels> lands_;
    Arrival arrival_;
    FileOnDisc::Reading reading_;
};

}  // namespace leafcast::dreamcast
