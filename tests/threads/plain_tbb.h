// What we use of oneTBB, on std::thread, for scripts/check-threads. ThreadSanitizer cannot see how
// the real library hands work over, and takes every hand-over for a race.
#pragma once

#include <algorithm>

#include <future>
#include <vector>

namespace tbb {

inline constexpr int kWorkers = 4;
inline thread_local bool is_in_a_loop = false;

struct simple_partitioner {};

template <class Index>
struct blocked_range {
    blocked_range(Index from, Index to) : first(from), last(to) {}
    Index begin() const { return first; }
    Index end() const { return last; }
    Index first, last;
};

/// Neighbouring turns go to different threads, with no lock between them that could hide a race.
template <class Index, class Work>
void parallel_for(const blocked_range<Index>& all, const Work& work, simple_partitioner = {}) {
    if (is_in_a_loop || all.end() - all.begin() == 1) return work(all);
    std::vector<std::future<void>> threads;
    for (Index number = 0; number < kWorkers; ++number) {
        threads.push_back(std::async(std::launch::async, [=, &work] {
            is_in_a_loop = true;
            for (Index i = all.begin() + number; i < all.end(); i += kWorkers)
                work(blocked_range(i, i + 1));
        }));
    }
    for (std::future<void>& thread : threads) thread.get();
}

template <class Iterator, class Less>
void parallel_sort(Iterator first, Iterator last, Less less) {
    std::sort(first, last, less);
}

struct task_arena {
    explicit task_arena(int) {}
    static auto execute(const auto& work) { return work(); }
};

namespace this_task_arena {
void isolate(const auto& work) {
    work();
}
}  // namespace this_task_arena

namespace info {
inline int default_concurrency() {
    return kWorkers;
}
}  // namespace info

}  // namespace tbb
