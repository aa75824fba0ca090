#include "leafcast/system/parallel.h"

#include <tbb/blocked_range.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>
#include <tbb/task_arena.h>

#include <atomic>

namespace leafcast {

int thread_count(unsigned wanted) {
    const int cores = tbb::info::default_concurrency();
    return wanted > 0 ? std::min(static_cast<int>(wanted), cores) : cores;
}

struct Threads::Pool : tbb::task_arena {
    using task_arena::task_arena;
};

Threads::Threads(int count) : count_(count), pool_(std::make_unique<Pool>(count)) {}

Threads::~Threads() = default;

void Threads::enter(const std::function<void()>& work) const {
    pool_->execute(work);
}

void Threads::share_out(size_t jobs, const std::function<void(size_t, size_t)>& work) const {
    std::atomic<size_t> next = 0;
    const auto take_all = [&](size_t worker) {
        for (size_t i = 0; (i = next.fetch_add(1, std::memory_order_relaxed)) < jobs;)
            work(i, worker);
    };
    const size_t workers = std::min(static_cast<size_t>(count_), jobs);
    if (workers <= 1) return take_all(0);
    enter([&] {
        parallel_for(
            workers,
            [&](size_t worker) { tbb::this_task_arena::isolate([&] { take_all(worker); }); },
            Grain::Turns);
    });
}

void parallel_runs(size_t count, Grain grain, const std::function<void(size_t, size_t)>& work) {
    const tbb::blocked_range<size_t> all(0, count);
    const auto do_run = [&](const tbb::blocked_range<size_t>& run) {
        work(run.begin(), run.end());
    };
    grain == Grain::Runs ? tbb::parallel_for(all, do_run)
                         : tbb::parallel_for(all, do_run, tbb::simple_partitioner());
}

void parallel_sort(std::span<uint32_t> indices,
                   const std::function<bool(uint32_t, uint32_t)>& less) {
    tbb::parallel_sort(indices.begin(), indices.end(), less);
}

}  // namespace leafcast
