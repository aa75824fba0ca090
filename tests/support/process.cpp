#include "support/process.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

namespace leafcast::test {

Process::Process(const std::string& command) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0 || (id_ = fork()) < 0)
        throw std::runtime_error("cannot start " + command);
    if (id_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(ends[1], STDOUT_FILENO);
        execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
        _exit(127);
    }
    close(ends[1]);
    output_ = ends[0];
}

Process::~Process() {
    if (id_ != 0) {
        kill(SIGTERM);
        finish();
    }
    close(output_);
}

std::optional<std::string> Process::line() const {
    constexpr int kMostMilliseconds = 30'000;
    std::string text;
    pollfd waiting{output_, POLLIN, 0};
    for (char next = 0; poll(&waiting, 1, kMostMilliseconds) == 1 && ::read(output_, &next, 1) == 1;
         text += next) {
        if (next == '\n') return text;
    }
    return text.empty() ? std::nullopt : std::optional(text);
}

void Process::kill(int signal) const {
    // After finish() the id is 0, which would signal the test's whole process group.
    if (id_ != 0) ::kill(id_, signal);
}

int Process::finish() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace leafcast::test
