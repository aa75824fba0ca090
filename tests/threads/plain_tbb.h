// What we use of oneTBB, on std::thread, for scripts/check-threads. ThreadSanitizer cannot see how
// the real library hands work over, and takes every hand-over for a race.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <functional>
#include <future>
#include <vector>

namespace tbb {

inline constexpr int kWorkers = 4;
/// From 1; 0 outside any loop.
inline thread_local size_t worker = 0;

struct simple_partitioner {};

/// Neighbouring turns go to different threads, with no lock between them that could hide a race.
template <class Index, class Work>
void parallel_for(Index first, Index last, const Work& work, simple_partitioner = {}) {
    if (worker != 0 || last - first == 1) {
        for (Index i = first; i < last; ++i) work(i);
        return;
    }
    std::vector<std::future<void>> threads;
    for (Index number = 0; number < kWorkers; ++number) {
        threads.push_back(std::async(std::launch::async, [=, &work] {
            worker = static_cast<size_t>(number) + 1;
            for (Index i = first + number; i < last; i += kWorkers) work(i);
        }));
    }
    for (std::future<void>& thread : threads) thread.get();
}

template <class... Work>
void parallel_invoke(const Work&... work) {
    const std::array<std::function<void()>, sizeof...(work)> all{work...};
    parallel_for(size_t{0}, all.size(), [&](size_t i) { all[i](); });
}

template <class Range, class Less>
void parallel_sort(Range& range, Less less) {
    std::ranges::sort(range, less);
}

struct task_arena {
    explicit task_arena(int) {}
    static int max_concurrency() { return kWorkers; }
    static auto execute(const auto& work) { return work(); }
};

template <class Value>
struct enumerable_thread_specific {
    explicit enumerable_thread_specific(const auto&... arguments) {
        for (int i = 0; i <= kWorkers; ++i) values.emplace_back(arguments...);
    }
    Value& local() { return values[worker]; }
    std::deque<Value> values;
};

namespace info {
inline int default_concurrency() {
    return kWorkers;
}
}  // namespace info

}  // namespace tbb
