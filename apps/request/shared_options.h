// The options that several commands have.
#pragma once

#include "request.h"
#include "terminal/option_parsers.h"

namespace leafcast::cli {

void add_inputs(CLI::App& command, Request& request, const std::string& help);
/// `--engine`, which takes any of the ways to write a name: `Sven Co-op`, `svencoop`, `sven`.
void add_engine(CLI::App& command, Request& request, const std::string& help);
/// `--fast` and `--extra`.
void add_quality(CLI::App& command, Request& request);
CLI::Option* add_output(CLI::App& command, Request& request, const std::string& help);
void add_time(CLI::App& command, Request& request,
              const std::string& help = "The moment for lights, water and animations (default: 0)");
void add_camera(CLI::App& command, Request& request,
                const std::string& size_help = "The picture's size (default: 640x480)");
void add_threads(CLI::App& command, Request& request);
/// `--hide`, `--gamma` and the like. `hidden` are more words for `--hide`.
void add_look(CLI::App& command, Request& request, Words hidden = {});
void add_drawing(CLI::App& command, Request& request, bool in_window = false);
/// `--show` and `--pvs-at`.
void add_insight(CLI::App& command, Request& request);
/// Makes a second input a wrong call.
void take_one_input(CLI::App& command);
/// `--skin` and `--body`.
void add_dress(CLI::App& command, ModelOptions& model);
void add_model(CLI::App& command, ModelOptions& model);
/// `--walk`, `--fly` and `--mute`.
void add_play(CLI::App& command, Request& request);

}  // namespace leafcast::cli
