#pragma once

#include "hardware/sound.h"
#include "levels.h"
#include "music.h"

namespace leafcast::dreamcast {

/// What the player and a game both keep from level to level: the levels, music, and saves.
class Host final : public Storage {
public:
    Host(Console& console, std::span<const std::byte> shelf, std::span<std::byte> ram);

    Levels levels;

private:
    Arena spare_;

public:
    Music music;
    /// What the BIOS's menu calls a save. If this is empty, it shows the save's name.
    std::string_view title;

    /// Calls Levels::load(), with the graphics chip and the music stopped meanwhile.
    Levels::Loaded load(std::string_view name);
    /// Gives memory for the campaign's saves, as Campaign::Host::room() does.
    [[nodiscard]] std::span<std::byte> room(Campaign::Host::Store store) const;

    std::span<std::byte> file_room() override { return file_room_; }
    /// Writes to the card that has that file already; or else to the first with room.
    SaveOutcome write(std::string_view name, std::span<const std::byte> file) override;
    SaveOutcome read(std::string_view name, std::span<std::byte>& file) override;

private:
    /// Silences all sound. A card takes seconds, and streams that are not fed would loop.
    void hush();

    Console& console_;
    std::span<std::byte> file_room_;
};

}  // namespace leafcast::dreamcast
