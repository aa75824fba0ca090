#pragma once

#include <cstdio>
#include <mutex>
#include <nlohmann/json_fwd.hpp>

#include "leafcast/files/file_source.h"

namespace leafcast::cli {

template <class... Args>
void print_to(std::FILE* stream, fmt::format_string<Args...> format, Args&&... args) {
    std::fputs(formatted(format, std::forward<Args>(args)...).c_str(), stream);
}

inline constexpr const char* kEraseLine = "\r\x1b[K";

/// `done` is from 0 to 1.
std::string bar_of(float done);

/// One line on standard error.
void report(const Path& input, std::string_view severity, const Diagnostic& diagnostic);

/// Standard error, for work on several inputs at once. On a terminal it keeps a progress bar
/// below the messages.
class Console {
public:
    explicit Console(size_t inputs);
    ~Console();

    /// Reports how one input went.
    void finish(const Path& input, const Warnings& warnings, const Result<void>& outcome);

    [[nodiscard]] int exit_status() const;

private:
    void draw_bar() const;
    void erase_bar() const;

    std::mutex mutex_;
    size_t inputs_;
    size_t finished_ = 0;
    size_t failed_ = 0;
    bool has_bar_;
};

/// Says what is wrong with the command line, and returns the exit status for that.
int wrong_call(std::string_view message);

/// To standard output, as ASCII. Bytes that are not UTF-8 become U+FFFD.
void print_json(const nlohmann::ordered_json& value);

}  // namespace leafcast::cli
