#include "leafcast/audio/decode.h"

#include <sndfile.h>

#include <algorithm>
#include <memory>
#include <numeric>

namespace leafcast {
namespace {

/// A file in memory, for libsndfile.
struct Cursor {
    Bytes bytes;
    sf_count_t at = 0;

    static Cursor& of(void* self) { return *static_cast<Cursor*>(self); }
    static sf_count_t size(void* self) { return std::ssize(of(self).bytes); }
    static sf_count_t tell(void* self) { return of(self).at; }

    static sf_count_t seek(sf_count_t offset, int whence, void* self) {
        const sf_count_t base = whence == SEEK_SET   ? 0
                                : whence == SEEK_CUR ? tell(self)
                                                     : size(self);
        return of(self).at = std::clamp<sf_count_t>(base + offset, 0, size(self));
    }

    static sf_count_t read(void* out, sf_count_t count, void* self) {
        count = std::min(count, size(self) - tell(self));
        std::copy_n(of(self).bytes.begin() + tell(self), count, static_cast<uint8_t*>(out));
        of(self).at += count;
        return count;
    }
};

int16_t mean_of(std::span<const float> channels) {
    const float sum = std::accumulate(channels.begin(), channels.end(), 0.0F);
    const float scaled = 32768 * sum / static_cast<float>(channels.size());
    return static_cast<int16_t>(scaled > INT16_MIN ? std::min<float>(scaled, INT16_MAX)
                                                   : INT16_MIN);
}

}  // namespace

Result<std::vector<int16_t>> decode_sound(Bytes file, uint32_t frames) {
    return attempt([&] {
        Cursor cursor{file};
        SF_VIRTUAL_IO access{Cursor::size, Cursor::seek, Cursor::read, nullptr, Cursor::tell};
        SF_INFO info{};
        const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound(
            sf_open_virtual(&access, SFM_READ, &info, &cursor), sf_close);
        if (!sound) refuse(Code::BadValue, "{}", sf_strerror(nullptr));

        const auto channels = static_cast<size_t>(info.channels);
        // A block at a time, since neither `frames` nor the file's own count can be trusted.
        constexpr size_t kBlockFrames = 1024;
        std::vector<float> block(kBlockFrames * channels);
        std::vector<int16_t> mono;
        while (mono.size() < frames) {
            const auto wanted =
                static_cast<sf_count_t>(std::min(kBlockFrames, frames - mono.size()));
            const sf_count_t count = sf_readf_float(sound.get(), block.data(), wanted);
            if (count <= 0) break;
            for (size_t i = 0; i < static_cast<size_t>(count); ++i)
                mono.push_back(mean_of(std::span(block).subspan(i * channels, channels)));
        }
        return mono;
    });
}

}  // namespace leafcast
