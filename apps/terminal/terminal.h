// What the programs write on standard output and standard error.
#pragma once

#include <cstdio>
#include <nlohmann/json_fwd.hpp>

#include "leafcast/files/file_source.h"
#include "leafcast/system/terminal.h"

namespace leafcast::cli {

using Json = nlohmann::ordered_json;

inline constexpr int kSuccess = 0;
inline constexpr int kUnusableInput = 1;
inline constexpr int kWrongCall = 2;

template <class... Args>
void print_to(std::FILE* stream, fmt::format_string<Args...> format, Args&&... args) {
    write_text(stream, formatted(format, std::forward<Args>(args)...));
}

/// Rounded up.
constexpr uint64_t kilobytes(uint64_t bytes) {
    return (bytes + 1023) / 1024;
}

/// A progress bar as text. `done` is from 0 to 1.
std::string bar_of(float done);

/// Prints `INPUT: SEVERITY: MESSAGE` on standard error. Any thread may call it.
void report(const Path& input, std::string_view severity, const Diagnostic& diagnostic);
/// Reports it as a warning, or as a note if nothing is wrong with the input.
void warn(const Path& input, const Diagnostic& warning);

/// Says what is wrong with the command line, and returns the exit status for that.
int wrong_call(std::string_view message);

/// Prints it on standard output, as ASCII. Bytes that are not UTF-8 become U+FFFD.
void print_json(const Json& value);
/// The same for an array of `count`, an element at a time.
void print_json_element(const Json& value, size_t index, size_t count);

}  // namespace leafcast::cli
