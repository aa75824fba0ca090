#include "desktop.h"
#include "leafcast/game/engine.h"
#include "leafcast/system/program.h"
#include "terminal/option_parsers.h"
#include "terminal/terminal.h"

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace leafcast;
    const std::vector<std::string> arguments = start_program(count, words);
    desktop::GameOptions options;
    CLI::App app(
        "A game made with leafcast. W A S D are the stick and the arrows the d-pad; Space, Shift,\n"
        "X, C and Enter are A, B, X, Y and Start; Q and E are the triggers; Escape quits.");
    cli::add_size(app, options.picture, "The window's size (default: 960x720)");
    cli::add_choice<Backend>(app, "--backend", options.backend, {"soft", "gl"},
                             "What draws (default: whichever is faster)");
    app.add_option("--levels", options.levels,
                   "Where its .leaf files are (default: levels, beside it)")
        ->type_name("FOLDER");
    app.add_option("--saves", options.saves,
                   "Where its saves are kept (default: with the user's data)")
        ->type_name("FOLDER");
    CLI::Option* script =
        app.add_option("--script", options.script,
                       "Play this with no window. A line is: FRAMES RIGHT UP [BUTTON...]")
            ->type_name("FILE");
    app.add_option("--picture", options.last_picture, "Save the script's last frame")
        ->type_name("PNG")
        ->needs(script);
    try {
        app.name(this_program().stem().string());
        app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? cli::kSuccess : cli::kWrongCall;
    }

    const Result<bool> has_failed = attempt([&] {
        const auto platform =
            options.script.empty() ? desktop::open_window(options) : desktop::open_script(options);
        Engine engine(*platform);
        run_game(engine);
        return engine.has_failed();
    });
    if (!has_failed) cli::report(app.get_name(), "error", has_failed.error());
    return has_failed.value_or(true) ? cli::kUnusableInput : cli::kSuccess;
}
