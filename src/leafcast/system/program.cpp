#include "leafcast/system/program.h"

#include <unistd.h>

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace leafcast {

std::filesystem::path this_program() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::error_code hand_over_to(const std::filesystem::path& program, char** arguments) {
    execvp(program.c_str(), arguments);
    return {errno, std::generic_category()};
}

bool errors_go_to_a_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

// Mesa's software driver reads this as it starts. At 0 it draws on the calling thread.
void limit_gl_threads(unsigned threads) {
    if (threads > 0)
        setenv("LP_NUM_THREADS", std::to_string(threads == 1 ? 0 : threads).c_str(), 1);
}

// Loading frees megabytes and at once asks for more. glibc would hand them back to the kernel in
// between, and page faults are half of the time that a load takes.
void keep_freed_memory() {
#ifdef __GLIBC__
    constexpr int kHugePage = 2 << 20;
    // Addresses only: a page costs nothing until it is touched.
    constexpr int kRoom = 64 * kHugePage;
    mallopt(M_MMAP_THRESHOLD, 16 * kHugePage);
    mallopt(M_TOP_PAD, kRoom);
    // This grows the heap by that room. Where the kernel allows, 2 MB of it then take one fault,
    // not 512.
    void* start = std::aligned_alloc(kHugePage, kHugePage);
    if (start) madvise(start, kRoom, MADV_HUGEPAGE);
    std::free(start);
#endif
}

}  // namespace leafcast
