// A disc's music, in one file: a list of tracks, and then their sectors.
#pragma once

#include "leafcast/level/dreamcast/level_pack.h"
#include "leafcast/level/dreamcast/samples.h"

namespace leafcast::dreamcast {

/// In the disc's root.
inline constexpr std::string_view kMusicName = "MUSIC.PAK";

struct Track {
    std::array<char, 48> name;  ///< of its file, with no extension; a NUL ends it
    Range sectors;              ///< none, after the last track
    uint32_t rate;

    /// How many sample pairs of the last sector are music. The rest is silence, which a loop skips.
    uint32_t last_pairs;
};
using TrackList = std::array<Track, size_t{4} * kSectorBytes / sizeof(Track)>;

/// Each sector carries its decoder's state, so a track can be played from any of them.
struct MusicSector {
    static constexpr uint32_t kPairs = kSectorBytes / 2 - sizeof(AdpcmState);

    struct Channel {
        AdpcmState state;
        std::array<uint8_t, kPairs> codes;
    };
    std::array<Channel, 2> channels;  ///< left and right
};
static_assert(sizeof(MusicSector) == kSectorBytes && sizeof(TrackList) % kSectorBytes == 0);

}  // namespace leafcast::dreamcast
