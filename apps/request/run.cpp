#include "command_line.h"
#include "leafcast/system/program.h"

namespace leafcast::cli {
namespace {

/// The arguments in reverse, as CLI11 takes them. A `--best` with no number becomes `--best=1`, or
/// CLI11 would take the next input for its number.
std::vector<std::string> words_to_parse(std::span<const std::string> arguments) {
    std::vector words(arguments.rbegin(), arguments.rend());
    for (size_t i = 0; i < words.size(); ++i) {
        if (words[i] == "--best" && arguments[0] == "render" &&
            (i == 0 || words[i - 1].find_first_not_of("0123456789") != std::string::npos))
            words[i] += "=1";
    }
    return words;
}

int run(std::span<const std::string> arguments, const std::function<int(const Request&)>& act) {
    CLI::App app("Half-Life and Quake levels, as the game shows them.", "leafcast");
    app.set_version_flag("--version", "leafcast " LEAFCAST_VERSION);
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false);  // which would take a path from the root for an option
    app.option_defaults()->take_last();      // so that a script can override its own defaults
    Request request;
    const auto commands = add_commands(app, request);
    try {
        app.parse(words_to_parse(arguments));
    } catch (const CLI::ParseError& error) {
        return error.get_exit_code() == 0 ? app.exit(error) : wrong_call(error.what());
    }
    keep_freed_memory();
    limit_gl_threads(request.picture.threads);
    if (request.open.culling != Culling::PvsAndFrustum && request.backend != Backend::Gl)
        return wrong_call("--culling needs --backend gl");
    for (const auto& [options, command] : commands) {
        request.command = command;
        if (options->parsed()) return act(request);
    }
    write_text(stderr, app.help());
    return kWrongCall;
}

}  // namespace

int run_command_line(std::span<const std::string> arguments,
                     const std::function<int(const Request&)>& act) {
    try {
        const int status = run(arguments, act);
        if (std::fflush(stdout) == 0) return status;
        std::perror("leafcast: standard output");
    } catch (const std::exception& error) {
        print_to(stderr, "leafcast: {}\n", error.what());
    }
    return kUnusableInput;
}

}  // namespace leafcast::cli
