#pragma once

#include <atomic>
#include <functional>
#include <string_view>

namespace leafcast {

/// Is told a stage's name and how much of it is done, from 0 to 1, by any thread. It may be empty.
using Progress = std::function<void(std::string_view stage, float done)>;

/// Counts the steps of one stage, and tells of each hundredth.
class StageMeter {
public:
    StageMeter(const Progress& progress, std::string_view stage, size_t steps)
        : progress_(progress), stage_(stage), steps_(steps) {
        if (progress_) progress_(stage_, 0);
    }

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
