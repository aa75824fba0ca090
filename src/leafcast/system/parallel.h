// Loops on several threads. What their work throws reaches the caller.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace leafcast {

/// How many threads to use: `wanted`, but at most one for each core; or with 0, one for each core.
int thread_count(unsigned wanted);

/// Threads that the loops below share. Outside of run(), those use one a core.
class Threads {
public:
    explicit Threads(int count);
    ~Threads();
    Threads(const Threads&) = delete;
    Threads& operator=(const Threads&) = delete;

    [[nodiscard]] int count() const { return count_; }

    /// Calls `work()` on this thread, and returns what that does.
    template <class Work>
    auto run(const Work& work) const {
        std::optional<decltype(work())> result;
        enter([&] { result.emplace(work()); });
        return std::move(result).value();  // NOLINT(bugprone-unchecked-optional-access): just set
    }

    /// Calls `work(i, worker)` for each i below `jobs`. Each worker, which is numbered below
    /// count(), takes the next as it comes free, so they end nearly in their order. It takes up no
    /// other job while one waits for a loop of its own.
    void share_out(size_t jobs, const std::function<void(size_t, size_t)>& work) const;

private:
    struct Pool;

    void enter(const std::function<void()>& work) const;

    int count_;
    std::unique_ptr<Pool> pool_;
};

/// How a loop is shared out: in runs, or a turn at a time if some take far longer than others.
enum class Grain { Runs, Turns };

/// Calls `work(first, end)` for runs that together cover 0 to `count`.
void parallel_runs(size_t count, Grain grain, const std::function<void(size_t, size_t)>& work);

/// Calls `work(i)` for each i below `count`.
template <class Index, class Work>
void parallel_for(Index count, const Work& work, Grain grain = Grain::Runs) {
    parallel_runs(count, grain, [&](size_t first, size_t end) {
        for (size_t i = first; i < end; ++i) work(static_cast<Index>(i));
    });
}

void parallel_sort(std::span<uint32_t> indices,
                   const std::function<bool(uint32_t, uint32_t)>& less);

}  // namespace leafcast
