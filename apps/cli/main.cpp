#include "commands.h"
#include "leafcast/system/program.h"
#include "terminal/terminal.h"

namespace leafcast::cli {
namespace {

/// The viewer is a program of its own, so that this one starts where there are no display or sound
/// libraries. It takes the same arguments.
int hand_over_to_viewer(char** arguments) {
    const Path viewer = beside_this_program("leafcast-viewer");
    const std::error_code error = hand_over_to(viewer, arguments);
    print_to(stderr, "leafcast: cannot start {}: {}; it is built with -DLEAFCAST_VIEWER=ON\n",
             printable(viewer.string()), error.message());
    return kUnusableInput;
}

}  // namespace
}  // namespace leafcast::cli

int main(int count, char** arguments) {
    using namespace leafcast::cli;
    return run_command_line(count, arguments, [&](const Request& request) {
        switch (request.command) {
        case Command::Render: return render(request);
        case Command::View: return hand_over_to_viewer(arguments);
        case Command::Info: return info(request);
        case Command::Check: return check(request);
        case Command::Export: return export_files(request);
        case Command::Compile: return compile(request);
        case Command::Cook: return cook_file(request);
        case Command::Bench: return bench(request);
        case Command::Play: return play(request);
        }
        return kWrongCall;
    });
}
