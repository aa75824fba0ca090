#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace leafcast {

/// The system's default output, through SDL, which converts to whatever that wants.
class SoundDevice {
public:
    /// Fills in frames of a left sample and a right one. It is called on a thread of its own.
    using Source = std::function<void(std::span<int16_t>)>;

    /// It starts at once. It may refuse(), so call it in an attempt(). `lost` names what a user
    /// with no device goes without, for the message.
    SoundDevice(uint32_t rate, Source source, const char* lost);
    ~SoundDevice();
    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;

private:
    Source source_;
    uint32_t id_ = 0;
};

}  // namespace leafcast
