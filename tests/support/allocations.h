// Counts what the program takes from the heap. Only one file of a program may include this.
#pragma once

#include <atomic>
#include <cstdlib>
#include <new>

inline std::atomic<size_t> allocations = 0;

// NOLINTBEGIN(misc-definitions-in-headers): a replacement may not be inline
[[gnu::noinline]] void* operator new(size_t size) {
    ++allocations;
    if (void* block = std::malloc(size)) return block;
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}

[[gnu::noinline]] void operator delete(void* block, size_t /*size*/) noexcept {
    std::free(block);
}
// NOLINTEND(misc-definitions-in-headers)
