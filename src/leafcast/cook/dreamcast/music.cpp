#include "leafcast/cook/dreamcast/music.h"

#include "leafcast/cook/dreamcast/sounds.h"
#include "leafcast/formats/wav.h"
#include "leafcast/level/dreamcast/music_pack.h"

namespace leafcast::dreamcast {
namespace {

void append_track(Bytes wav, Track& track, Buffer& pack) {
    uint32_t rate = require(read_wav(wav)).rate;
    std::array sides{require(read_pcm(wav, 0)).widened(), require(read_pcm(wav, 1)).widened()};
    for (; rate > kHighestSampleRate; rate /= 2) std::ranges::for_each(sides, halve_samples);
    if (sides[0].empty()) refuse(Code::BadValue, "it has no samples");
    std::array<AdpcmState, 2> states{};
    for (size_t first = 0; first < sides[0].size(); first += size_t{2} * MusicSector::kPairs) {
        MusicSector sector{};
        for (size_t side = 0; side < sides.size(); ++side) {
            MusicSector::Channel& channel = sector.channels[side];
            channel.state = states[side];
            for (size_t i = 0; i < 2 * channel.codes.size(); ++i) {
                const unsigned code = encode_adpcm(
                    states[side], first + i < sides[side].size() ? sides[side][first + i] : 0);
                channel.codes[i / 2] |= static_cast<uint8_t>(code << i % 2 * 4);
            }
        }
        append(pack, sector);
    }
    track.rate = rate;
    track.last_pairs = (size_of(sides[0]) - 1) / 2 % MusicSector::kPairs + 1;
}

}  // namespace

Result<Buffer> pack_music(std::span<const File> tracks) {
    return attempt([&] {
        TrackList list{};
        check_limit(tracks.size(), list.size(), "tracks of music");
        Buffer pack(tracks.empty() ? 0 : sizeof(list));
        for (size_t i = 0; i < tracks.size(); ++i) {
            Track& track = list[i];
            const std::string name = tracks[i].path().stem().string();
            track.sectors.first = size_of(pack) / kSectorBytes;
            const Result<void> outcome = attempt([&] {
                check_limit(name.size(), track.name.size() - 1, "letters in its name");
                append_track(require(tracks[i].read()), track, pack);
            });
            if (!outcome)
                refuse(outcome.error().code, "{}: {}", tracks[i].path().string(),
                       outcome.error().message);
            name.copy(track.name.data(), name.size());
            track.sectors.count = size_of(pack) / kSectorBytes - track.sectors.first;
            std::memcpy(pack.data(), &list, sizeof(list));
        }
        return pack;
    });
}

}  // namespace leafcast::dreamcast
