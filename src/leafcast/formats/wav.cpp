#include "leafcast/formats/wav.h"

#include <algorithm>
#include <map>

#include "leafcast/core/limits.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/wav_codecs.h"

namespace leafcast {
namespace {

using Chunks = std::map<std::string, Bytes>;

/// Finds the first chunk of each name. Editors misstate sizes and leave junk at the end, so a chunk
/// that runs past the end is cut there.
Chunks chunks_in(Bytes bytes) {
    constexpr size_t kMostChunks = 256;
    Chunks chunks;
    ByteReader in(bytes, "a chunk");
    for (size_t i = 0; i < kMostChunks && in.remaining() >= 8; ++i) {
        const std::string name(as_text(in.take(4)));
        const size_t size = in.read<uint32_t>();
        const Bytes body = in.take(std::min(size, in.remaining()));
        const bool is_labels = name == "LIST" && as_text(body).starts_with("adtl");
        chunks.try_emplace(is_labels ? "adtl" : name, is_labels ? body.subspan(4) : body);
        // Some leave out the byte that pads an odd size. No name starts with a control code.
        if (size % 2 == 1 && in.remaining() > 0 && bytes[bytes.size() - in.remaining()] < ' ')
            in.take(1);
    }
    return chunks;
}

Range loop_of(Chunks& chunks, uint32_t frames) {
    constexpr size_t kCueOffsetAt = 24;
    if (chunks["cue "].size() < kCueOffsetAt + 4) return {};
    const auto start = ByteReader(chunks["cue "].subspan(kCueOffsetAt), "a cue").read<uint32_t>();
    if (start >= frames) return {};
    const Bytes region = chunks_in(chunks["adtl"])["ltxt"];
    const bool is_marked = region.size() >= 12 && as_text(region.subspan(8, 4)) == "mark";
    const uint32_t length =
        is_marked ? ByteReader(region.subspan(4), "a region").read<uint32_t>() : 0;
    return {start, length > 0 ? std::min(length, frames - start) : frames - start};
}

Chunks chunks_of_wav(Bytes file) {
    if (!as_text(file).starts_with("RIFF") || file.size() < 12 ||
        as_text(file.subspan(8, 4)) != "WAVE")
        throw wrong_kind(file, "a WAV sound");
    return chunks_in(file.subspan(12));
}

struct Format {
    uint16_t encoding, channels;
    uint32_t rate, bytes_a_second;
    uint16_t block_bytes, bits;
};

constexpr uint16_t kIntegers = 1, kMicrosoftAdpcm = 2, kFloats = 3, kALaw = 6, kMuLaw = 7,
                   kImaAdpcm = 0x11;

bool is_in_blocks(const Format& format) {
    return format.encoding == kMicrosoftAdpcm || format.encoding == kImaAdpcm;
}

/// Decodes blocks of ADPCM to 16-bit samples.
std::vector<int16_t> expanded(Bytes data, const Format& format, size_t frames) {
    const size_t blocks = data.size() / format.block_bytes;
    const size_t samples_a_block = frames / blocks * format.channels;
    std::vector<int16_t> samples;
    for (size_t i = 0; i < blocks; ++i) {
        (format.encoding == kImaAdpcm ? decode_ima_adpcm : decode_microsoft_adpcm)(
            data.subspan(i * format.block_bytes, format.block_bytes), format.channels, samples);
        if (samples.size() < (i + 1) * samples_a_block)
            refuse(Code::Truncated, "its blocks are too small for the samples that they claim");
        samples.resize((i + 1) * samples_a_block);
    }
    return samples;
}

/// An "extensible" format gives its true encoding further on.
Format format_in(Bytes chunk) {
    constexpr size_t kTrueEncodingAt = 24;
    auto format = ByteReader(chunk, "the format chunk").read<Format>();
    if (format.encoding == 0xfffe && chunk.size() > kTrueEncodingAt)
        format.encoding =
            ByteReader(chunk.subspan(kTrueEncodingAt), "the format chunk").read<uint16_t>();
    return format;
}

int read_sample(ByteReader& in, const Format& format) {
    const size_t bytes = (format.bits + 7U) / 8;
    if (format.encoding == kALaw) return from_a_law(in.take(bytes)[0]);
    if (format.encoding == kMuLaw) return from_mu_law(in.take(bytes)[0]);
    if (format.encoding == kFloats) {
        const double scaled = 32768 * (bytes == 8 ? in.read<double>() : in.read<float>());
        return scaled > INT16_MIN ? static_cast<int>(std::min<double>(scaled, INT16_MAX))
                                  : INT16_MIN;
    }
    in.take(bytes > 1 ? bytes - 2 : 0);
    return bytes > 1 ? in.read<int16_t>() : in.read<uint8_t>() - 128;
}

void append_chunk_header(Buffer& file, std::string_view name, size_t size) {
    for (const char letter : name) append(file, letter);
    append(file, static_cast<uint32_t>(size));
}

Buffer wav_from(Bytes format, Bytes samples) {
    Buffer file;
    append_chunk_header(file, "RIFF", 20 + format.size() + samples.size());
    append_chunk_header(file, "WAVEfmt ", format.size());
    file.insert(file.end(), format.begin(), format.end());
    append_chunk_header(file, "data", samples.size());
    file.insert(file.end(), samples.begin(), samples.end());
    return file;
}

/// One channel's sample, or else the mean of all; cut to 16 bits.
int read_frame(ByteReader& in, const Format& format, std::optional<uint32_t> only_channel) {
    int64_t sum = 0;
    for (uint32_t channel = 0; channel < format.channels; ++channel) {
        const int sample = read_sample(in, format);
        if (!only_channel || channel == *only_channel % format.channels) sum += sample;
    }
    return static_cast<int>(only_channel || format.channels < 2 ? sum : sum / format.channels);
}

}  // namespace

Result<Sound> read_wav(Bytes file) {
    return attempt([&] {
        Chunks chunks = chunks_of_wav(file);
        const Format format = format_in(chunks["fmt "]);
        const auto [encoding, channels, rate, bytes_a_second, block_bytes, bits] = format;
        const bool plain = !is_in_blocks(format);
        if (plain &&
            std::ranges::count(std::array{kIntegers, kFloats, kALaw, kMuLaw}, encoding) == 0)
            refuse(Code::UnsupportedVersion, "its encoding, number {}, is neither PCM nor ADPCM",
                   encoding);
        const uint64_t bytes = plain ? uint64_t{channels} * ((bits + 7U) / 8) : block_bytes;
        if (bytes == 0 || rate == 0 || channels == 0)
            refuse(Code::BadValue, "it has no rate, channels or sample size");
        check_limit(rate, limits::kSoundRate, "samples a second");
        constexpr int kFramesABlockAt = 18;
        const uint64_t frames =
            chunks["data"].size() / bytes *
            (plain ? 1
                   : ByteReader(slice(chunks["fmt "], kFramesABlockAt, 2, "the format chunk"), "")
                         .read<uint16_t>());
        if (frames == 0) refuse(Code::Truncated, "it has no samples");
        check_limit(frames * channels, limits::kSoundSamples, "samples");
        return Sound{rate, static_cast<uint32_t>(frames),
                     loop_of(chunks, static_cast<uint32_t>(frames))};
    });
}

std::vector<int16_t> Pcm::widened() const {
    std::vector<int16_t> wide;
    for (size_t at = 0; at < samples.size(); at += is_wide ? 2 : 1)
        wide.push_back(
            static_cast<int16_t>(is_wide ? samples[at] | samples[at + 1] << 8 : samples[at] << 8));
    return wide;
}

Result<Pcm> read_pcm(Bytes file, std::optional<uint32_t> only_channel) {
    return attempt([&] {
        const uint32_t frames = require(read_wav(file)).frames;
        Chunks chunks = chunks_of_wav(file);
        Format format = format_in(chunks["fmt "]);
        if (format.encoding == kFloats && format.bits != 32 && format.bits != 64)
            refuse(Code::UnsupportedVersion, "its floats have {} bits", format.bits);
        Bytes data = chunks["data"];
        std::vector<int16_t> decoded;
        if (is_in_blocks(format)) {
            decoded = expanded(data, format, frames);
            data = {reinterpret_cast<const uint8_t*>(decoded.data()), 2 * decoded.size()};
            format.encoding = kIntegers;
            format.bits = 16;
        }
        Pcm pcm{format.bits > 8 || format.encoding != kIntegers, {}};
        ByteReader in(data, "the samples");
        for (uint32_t frame = 0; frame < frames; ++frame) {
            const auto mean = static_cast<uint16_t>(read_frame(in, format, only_channel));
            pcm.samples.push_back(static_cast<uint8_t>(mean));
            if (pcm.is_wide) pcm.samples.push_back(static_cast<uint8_t>(mean >> 8));
        }
        return pcm;
    });
}

Buffer write_wav(std::span<const int16_t> samples, uint32_t rate) {
    Buffer format;
    append(format, Format{kIntegers, 1, rate, 2 * rate, 2, 16});
    return wav_from(format,
                    {reinterpret_cast<const uint8_t*>(samples.data()), samples.size_bytes()});
}

}  // namespace leafcast
