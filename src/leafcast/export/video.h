#pragma once

#include "leafcast/base/image.h"
#include "leafcast/system/child.h"

namespace leafcast {

/// Makes a video or a GIF through ffmpeg, which must be on the `PATH`. It may refuse().
class VideoWriter {
public:
    static constexpr std::string_view kExtensions = ".mp4 .webm .mkv .mov .gif";
    static constexpr uint32_t kSoundRate = 48000;

    /// `extension` is one of those.
    VideoWriter(std::string extension, uint32_t width, uint32_t height);

    [[nodiscard]] static bool has_sound(std::string_view extension) { return extension != ".gif"; }
    /// A GIF counts in hundredths of a second.
    [[nodiscard]] uint32_t frames_a_second() const { return has_sound(extension_) ? 30 : 20; }

    void add_frame(const Image& frame);
    /// Adds interleaved stereo samples, at kSoundRate.
    void add_sound(std::span<const int16_t> samples);
    Buffer finish() &&;

private:
    [[nodiscard]] std::string scratch(std::string_view name) const;

    std::string extension_;
    ScratchFolder folder_;
    std::optional<ChildProcess> pictures_, sound_;  ///< after the folder, since they must end first
};

}  // namespace leafcast
