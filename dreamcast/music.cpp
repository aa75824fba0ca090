#include "music.h"

#include "leafcast/level/dreamcast/player_image.h"

namespace leafcast::dreamcast {
namespace {

/// The music's left channel, which comes after those of the voices. Its right channel is the next.
constexpr uint32_t kLeftChannel = kMostVoicesHeard;

}  // namespace

Music::Music(std::span<std::byte> room) {
    if (room.size() < kBytes) return;
    file_ = FileOnDisc::open(kMusicName, room);
    if (!file_ || !file_->read(0, room.first(sizeof(TrackList)))) return;
    tracks_ = *reinterpret_cast<const TrackList*>(room.data());
    sectors_ = {reinterpret_cast<MusicSector*>(room.data() + sizeof(TrackList)),
                (kBytes - sizeof(TrackList)) / kSectorBytes};
}

bool Music::play(std::string_view name, bool loops) {
    stop();
    for (const Track& track : tracks_) {
        const std::string_view own(track.name.begin(), std::ranges::find(track.name, '\0'));
        if (track.sectors.count > 0 && names_agree(own, name)) track_ = &track;
    }
    loops_ = loops;
    return track_ != nullptr;
}

void Music::stop() {
    hush();
    reading_.finish();
    track_ = nullptr;
    asked_ = fetched_ = played_ = pair_ = 0;
}

void Music::set_volume(float volume) {
    volume_ = volume;
    for (const uint32_t channel : {kLeftChannel, kLeftChannel + 1}) aica::set_gain(channel, volume);
}

void Music::hush() {
    if (!std::exchange(is_sounding_, false)) return;
    for (const uint32_t channel : {kLeftChannel, kLeftChannel + 1}) aica::release(channel);
}

void Music::fetch() {
    constexpr uint32_t kSectorsARead = 4;
    using State = FileOnDisc::Reading::State;
    const State state = reading_.poll();
    if (state == State::Done) fetched_ += asked_;
    const auto size = static_cast<uint32_t>(sectors_.size());
    if (state == State::Busy || fetched_ + kSectorsARead > played_ + size ||
        (!loops_ && fetched_ == track_->sectors.count))
        return;
    const uint32_t next = fetched_ % track_->sectors.count, place = fetched_ % size;
    asked_ = std::min({kSectorsARead, track_->sectors.count - next, size - place});
    reading_.start(*file_, track_->sectors.first + next,
                   std::as_writable_bytes(sectors_.subspan(place, asked_)));
}

/// `address` is in the left ring.
void Music::write(uint32_t address, uint32_t pairs) {
    constexpr uint32_t kRingBytes = 2 * kRingFrames;
    while (pairs > 0) {
        const bool has_sector = played_ < fetched_;
        const bool is_last = (played_ + 1) % track_->sectors.count == 0;
        const uint32_t end =
            is_last ? std::min(track_->last_pairs, MusicSector::kPairs) : MusicSector::kPairs;
        const uint32_t count = has_sector ? std::min(pairs, end - pair_) : pairs;
        for (uint32_t side = 0; side < 2; ++side) {
            MusicSector::Channel& channel = sectors_[played_ % sectors_.size()].channels[side];
            if (!has_sector) {
                aica::write_words(address + side * kRingBytes, count, [] { return 0U; });
                continue;
            }
            AdpcmState state = channel.state;
            const uint8_t* code = &channel.codes[pair_];
            aica::write_words(address + side * kRingBytes, count,
                              [&] { return adpcm_pair(state, *code++); });
            channel.state = state;
        }
        address += 4 * count;
        pairs -= count;
        if (has_sector && (pair_ += count) == end) {
            pair_ = 0;
            ++played_;
        }
    }
}

void Music::update() {
    using namespace aica;
    constexpr uint32_t kFullPower = 15U << 8, kWhollyAside = 15, kSectorsToStart = 8;
    if (!track_) return;
    fetch();
    const auto rate = static_cast<float>(static_cast<int>(track_->rate));
    const auto feed = [&](uint32_t played) {
        ring_.feed(kMusicRings, played, rate,
                   [&](uint32_t address, uint32_t pairs) { write(address, pairs); });
    };
    if (is_sounding_) return feed(position_of(kLeftChannel));
    if (fetched_ < std::min(kSectorsToStart, track_->sectors.count)) return;
    ring_ = {};
    feed(0);
    set_volume(volume_);
    // One write starts both, on the same sample.
    for (uint32_t side = 0; side < 2; ++side) {
        poke(kLeftChannel + side, Voicing::Pitch, pitch_word(rate));
        poke(kLeftChannel + side, Voicing::Pan,
             kFullPower | (side == 0 ? kToTheLeft : 0) | kWhollyAside);
        key_on(kLeftChannel + side, ring_of(kMusicRings + side), 0, {0, kRingFrames}, 0,
               side == 0 ? 0 : kApplyKeys);
    }
    is_sounding_ = true;
}

}  // namespace leafcast::dreamcast
