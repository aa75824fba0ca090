#pragma once

#include "hardware/drive.h"
#include "hardware/sound_channel.h"
#include "leafcast/level/dreamcast/music_pack.h"

namespace leafcast::dreamcast {

/// Plays a track of the disc, in stereo, while the program goes on. If the drive falls behind or
/// the disc cannot be read, there is silence until it can.
class Music {
public:
    /// The list of tracks, and a second or more of one.
    static constexpr size_t kBytes = sizeof(TrackList) + size_t{32} * kSectorBytes;

    /// `room` has kBytes, aligned to four; or is empty, for a program with no disc.
    explicit Music(std::span<std::byte> room);

    /// Plays a track from its start, in place of any other. Returns false if there is none of that
    /// name.
    bool play(std::string_view name, bool loops);
    void stop();
    void set_volume(float volume);

    /// Call it ten times a second or more; or call hush() first.
    void update();
    /// Silences the music until the next update(), which goes on from there.
    void hush();

private:
    void fetch();
    void write(uint32_t address, uint32_t pairs);

    std::optional<FileOnDisc> file_;
    std::span<const Track> tracks_;
    std::span<MusicSector> sectors_;  ///< a ring
    const Track* track_ = nullptr;
    bool loops_ = false, is_sounding_ = false;
    float volume_ = 1;

    FileOnDisc::Reading reading_;
    uint32_t asked_ = 0;  ///< sectors, of the read in hand
    // Both count sectors since the track was started.
    uint32_t fetched_ = 0, played_ = 0;
    uint32_t pair_ = 0;  ///< in the sector that is being played
    aica::Ring ring_;
};

}  // namespace leafcast::dreamcast
