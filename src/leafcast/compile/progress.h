#pragma once

#include <atomic>
#include <functional>
#include <string_view>

namespace leafcast {

/// A callback that is given a stage's name and how much of that stage is done, from 0 to 1. Any
/// thread may call it. It may be empty.
using Progress = std::function<void(std::string_view stage, float done)>;

/// Counts the steps of one stage, and calls a Progress at the start and at each hundredth.
class StageMeter {
public:
    /// `progress` and the text of `stage` must outlive the meter.
    StageMeter(const Progress& progress, std::string_view stage, size_t steps)
        : progress_(progress), stage_(stage), steps_(steps) {
        if (progress_) progress_(stage_, 0);
    }

    /// Counts one step as done. Any thread may call it.
    void step() {
        const size_t done = ++done_;
        if (progress_ && 100 * done / steps_ != 100 * (done - 1) / steps_)
            progress_(stage_, static_cast<float>(done) / static_cast<float>(steps_));
    }

private:
    const Progress& progress_;
    std::string_view stage_;
    size_t steps_;
    std::atomic<size_t> done_ = 0;
};

}  // namespace leafcast
