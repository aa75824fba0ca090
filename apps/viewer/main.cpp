#include "leafcast/system/program.h"
#include "terminal/terminal.h"
#include "viewer.h"

namespace leafcast::viewer {
namespace {

/// The sample is beside the program in a download, below the prefix of an installed one, or in the
/// checkout.
Path sample_map() {
    constexpr const char* kMap = "sample/maps/cloister.bsp";
    if (size_on_disk(beside_this_program(kMap))) return beside_this_program(kMap);
    for (const char* place : {"../../share/leafcast", ".."}) {
        Path map = (beside_this_program(place) / kMap).lexically_normal();
        if (size_on_disk(map)) return map;
    }
    return beside_this_program(kMap);
}

int view(cli::Request request, bool is_from_the_desktop) {
    if (request.inputs.empty()) request.inputs = {sample_map()};
    const Result<void> outcome = attempt([&] { Viewer(request).run(); });
    if (outcome) return cli::kSuccess;
    cli::report(request.inputs[0], "error", outcome.error());
    if (is_from_the_desktop && errors_go_nowhere()) {
        const std::string text = printable(
            formatted("{}: {}", request.inputs[0].filename().string(), outcome.error().message));
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "leafcast", text.c_str(), nullptr);
    }
    return cli::kUnusableInput;
}

}  // namespace
}  // namespace leafcast::viewer

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace leafcast;
    std::vector<std::string> arguments = start_program(count, words);
    // A double click gives no arguments, and a drop only files, of which the first is opened.
    const bool is_from_the_desktop = arguments.empty() || arguments[0] != "view";
    const auto is_a_file = [](const std::string& name) { return size_on_disk(name).has_value(); };
    if (is_from_the_desktop && !arguments.empty() && std::ranges::all_of(arguments, is_a_file))
        arguments.resize(1);
    if (is_from_the_desktop) arguments.insert(arguments.begin(), "view");
    return cli::run_command_line(arguments, [&](const cli::Request& request) {
        return viewer::view(request, is_from_the_desktop);
    });
}
