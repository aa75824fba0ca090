#pragma once

#include <memory>

#include "leafcast/base/diagnostics.h"
#include "leafcast/runtime/entities/voices.h"

namespace leafcast {

class SoundDevice;

/// Mixes the voices that the runtime says are heard into 16-bit stereo, the same on every desktop.
/// The level must outlive it.
class Mixer {
public:
    /// Opens a mixer that plays on the default sound device. Only this function needs
    /// leafcast::audio; the rest of the class is in leafcast::mixer.
    static Result<std::unique_ptr<Mixer>> open(const Level& level, Warnings& warnings);
    /// Makes a mixer with no device. Take its sound from render(), at `rate` frames a second. A
    /// sound that cannot be decoded adds a warning, and stays silent.
    static Result<std::unique_ptr<Mixer>> offline(const Level& level, uint32_t rate,
                                                  Warnings& warnings);
    ~Mixer();

    /// Starts the voices that are new, adjusts those that are playing, and stops those that are not
    /// listed. `room` chooses the echo: pass Play::room(), or 0 for none.
    void update(std::span<const Heard> voices, uint32_t room = 0);

    /// Fills `samples` with the next frames of an offline mixer, each a left sample and a right
    /// one.
    void render(std::span<int16_t> samples);

private:
    struct State;
    explicit Mixer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
    std::shared_ptr<SoundDevice> device_;  ///< last, so that its thread stops first
};

}  // namespace leafcast
