#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

namespace leafcast::test {

/// A shell command that runs beside the test, and is ended with it.
class Process {
public:
    explicit Process(const std::string& command);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// The next line of its standard output; none if that ends, or is silent for 30 seconds.
    std::optional<std::string> line() const;
    /// Waits for it to end, and returns its exit status, or -1 if a signal ended it.
    int finish();
    void kill(int signal) const;

private:
    pid_t id_ = 0;
    int output_ = -1;
};

}  // namespace leafcast::test
