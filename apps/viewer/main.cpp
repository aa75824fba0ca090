#include "terminal/terminal.h"
#include "viewer.h"

int main(int count, char** arguments) {
    using namespace leafcast;
    return cli::run_command_line(count, arguments, [](const cli::Request& request) {
        if (request.command != cli::Command::View)
            return cli::wrong_call("the viewer is started by `leafcast view`");
        const Result<void> outcome = attempt([&] { viewer::Viewer(request).run(); });
        if (!outcome) cli::report(request.inputs[0], "error", outcome.error());
        return outcome ? cli::kSuccess : cli::kUnusableInput;
    });
}
