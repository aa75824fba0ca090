#include "terminal.h"

#include <mutex>
#include <nlohmann/json.hpp>

#include "leafcast/base/text.h"

namespace leafcast::cli {

namespace {

std::string json_text(const Json& value) {
    return value.dump(2, ' ', true, nlohmann::json::error_handler_t::replace);
}

}  // namespace

std::string bar_of(float done) {
    constexpr size_t kWidth = 30;
    return formatted("[{:.<{}}]", std::string(static_cast<size_t>(kWidth * done), '#'), kWidth);
}

void report(const Path& input, std::string_view severity, const Diagnostic& diagnostic) {
    static std::mutex whole_lines;
    const std::scoped_lock lock(whole_lines);
    print_to(stderr, "{}: ", printable(input.string()));
    write_text(stderr, severity,
               severity == "error"     ? Ink::Red
               : severity == "warning" ? Ink::Yellow
                                       : Ink::Cyan);
    print_to(stderr, ": {}\n", printable(diagnostic.message));
}

void warn(const Path& input, const Diagnostic& warning) {
    const bool is_no_fault = warning.code == Code::NoSoundDevice ||
                             warning.code == Code::FromSteam || warning.code == Code::OfBaseGame;
    report(input, is_no_fault ? "note" : "warning", warning);
}

int wrong_call(std::string_view message) {
    print_to(stderr, "leafcast: {}\nRun with --help for more information.\n", printable(message));
    return kWrongCall;
}

void print_json(const Json& value) {
    print_to(stdout, "{}\n", json_text(value));
}

void print_json_element(const Json& value, size_t index, size_t count) {
    print_to(stdout, "{}  {}{}\n", index == 0 ? "[\n" : "",
             joined(split(json_text(value), "\n"), "\n  "), index + 1 == count ? "\n]" : ",");
}

}  // namespace leafcast::cli
