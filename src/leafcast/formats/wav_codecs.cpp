#include "leafcast/formats/wav_codecs.h"

namespace leafcast {
namespace {

int within_16_bits(int sample) {
    return std::clamp(sample, INT16_MIN, INT16_MAX);
}

struct ImaChannel {
    static constexpr std::array<int16_t, 89> kSteps{
        7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,   21,    23,
        25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,   73,    80,
        88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,  253,   279,
        307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,  876,   963,
        1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749, 3024,  3327,
        3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493, 10442, 11487,
        12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};

    int sample = 0, index = 0;

    int16_t next(int code) {
        index = std::clamp(index, 0, int{kSteps.size()} - 1);
        const int step = kSteps[static_cast<size_t>(index)];
        const int change = step / 8 + (code & 1) * (step / 4) + (code >> 1 & 1) * (step / 2) +
                           (code >> 2 & 1) * step;
        sample = within_16_bits(code < 8 ? sample + change : sample - change);
        index += (code & 7) < 4 ? -1 : 2 * (code & 7) - 6;
        return static_cast<int16_t>(sample);
    }
};

struct MicrosoftChannel {
    /// The weights of the last two samples, in 256ths. Every file repeats these seven in its
    /// header.
    static constexpr std::array<std::array<int, 2>, 7> kWeights{
        {{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}}};

    std::array<int, 2> weights{};
    int step = 0, last = 0, before = 0;

    int16_t next(int code) {
        constexpr std::array kGrowth{230, 230, 230, 230, 307, 409, 512, 614, 768};
        const int steps = code < 8 ? code : code - 16;
        const int predicted = (last * weights[0] + before * weights[1]) >> 8;
        before = std::exchange(last, within_16_bits(predicted + steps * step));
        step = std::clamp(kGrowth[static_cast<size_t>(std::abs(steps))] * step >> 8, 16, 1 << 20);
        return static_cast<int16_t>(last);
    }
};

}  // namespace

int16_t from_a_law(uint8_t code) {
    const int bits = code ^ 0x55;
    const int segment = bits >> 4 & 7;
    const int fraction = (bits & 15) << 4 | 8;
    const int size = segment == 0 ? fraction : (fraction | 256) << (segment - 1);
    return static_cast<int16_t>(bits < 128 ? -size : size);
}

int16_t from_mu_law(uint8_t code) {
    constexpr int kBias = 132;
    const int bits = code ^ 0xff;
    const int size = (((bits & 15) * 8 + kBias) << (bits >> 4 & 7)) - kBias;
    return static_cast<int16_t>(bits < 128 ? size : -size);
}

void decode_ima_adpcm(Bytes block, uint32_t channels, std::vector<int16_t>& samples) {
    constexpr size_t kRun = 8;  // samples of one channel that lie together
    ByteReader in(block, "a block of ADPCM");
    std::vector<ImaChannel> states(channels);
    for (ImaChannel& state : states) {
        state.sample = samples.emplace_back(in.read<int16_t>());
        state.index = in.take(2)[0];
    }
    while (in.remaining() >= kRun / 2 * channels) {
        const size_t first = samples.size();
        samples.resize(first + kRun * channels);
        for (size_t channel = 0; channel < channels; ++channel) {
            const auto codes = in.read<uint32_t>();
            for (size_t i = 0; i < kRun; ++i)
                samples[first + i * channels + channel] =
                    states[channel].next(static_cast<int>(codes >> 4 * i & 15));
        }
    }
}

void decode_microsoft_adpcm(Bytes block, uint32_t channels, std::vector<int16_t>& samples) {
    ByteReader in(block, "a block of ADPCM");
    std::vector<MicrosoftChannel> states(channels);
    for (MicrosoftChannel& state : states)
        state.weights = state.kWeights[in.read<uint8_t>() % state.kWeights.size()];
    using State = MicrosoftChannel;
    for (const auto field : {&State::step, &State::last, &State::before}) {
        for (State& state : states) state.*field = in.read<int16_t>();
    }
    for (const auto field : {&State::before, &State::last}) {
        for (const State& state : states) samples.push_back(static_cast<int16_t>(state.*field));
    }
    size_t turn = 0;
    for (const uint8_t codes : in.take(in.remaining())) {
        for (const int code : {codes >> 4, codes & 15})
            samples.push_back(states[turn++ % channels].next(code));
    }
}

}  // namespace leafcast
