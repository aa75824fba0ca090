#include "console.h"

#include <unistd.h>

#include <nlohmann/json.hpp>

#include "commands.h"
#include "leafcast/base/text.h"

namespace leafcast::cli {

std::string bar_of(float done) {
    constexpr size_t kWidth = 30;
    return formatted("[{:.<{}}]", std::string(static_cast<size_t>(kWidth * done), '#'), kWidth);
}

void report(const Path& input, std::string_view severity, const Diagnostic& diagnostic) {
    print_to(stderr, "{}: {}: {}\n", printable(input.string()), severity,
             printable(diagnostic.message));
}

Console::Console(size_t inputs)
    : inputs_(inputs), has_bar_(inputs > 1 && isatty(STDERR_FILENO) != 0) {
    draw_bar();
}

Console::~Console() {
    erase_bar();
}

void Console::draw_bar() const {
    if (!has_bar_ || finished_ == inputs_) return;
    const float done = static_cast<float>(finished_) / static_cast<float>(inputs_);
    print_to(stderr, "{} {}/{}", bar_of(done), finished_, inputs_);
}

void Console::erase_bar() const {
    if (has_bar_) std::fputs(kEraseLine, stderr);
}

void Console::finish(const Path& input, const Warnings& warnings, const Result<void>& outcome) {
    const std::scoped_lock lock(mutex_);
    erase_bar();
    for (const Diagnostic& warning : warnings) report(input, "warning", warning);
    if (!outcome) {
        report(input, "error", outcome.error());
        ++failed_;
    }
    if (++finished_ == inputs_ && inputs_ > 1 && failed_ > 0) {
        print_to(stderr, "{} of {} inputs failed\n", failed_, inputs_);
    }
    draw_bar();
}

int Console::exit_status() const {
    return failed_ > 0 ? kUnusableInput : kSuccess;
}

int wrong_call(std::string_view message) {
    print_to(stderr, "leafcast: {}\nRun with --help for more information.\n", printable(message));
    return kWrongCall;
}

void print_json(const nlohmann::ordered_json& value) {
    print_to(stdout, "{}\n", value.dump(2, ' ', true, nlohmann::json::error_handler_t::replace));
}

}  // namespace leafcast::cli
