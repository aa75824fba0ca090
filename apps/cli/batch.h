// How the commands find their inputs, name their outputs, and report on each.
#pragma once

#include <functional>
#include <span>

#include "commands.h"
#include "leafcast/system/parallel.h"
#include "terminal/terminal.h"

namespace leafcast::cli {

struct Input {
    Path file;
    Path folder{};         ///< its folder, relative to the one that the user named
    bool is_named = true;  ///< false if it was found in a folder or a pack
    std::string fault{};   ///< the error for a folder or pack that holds no input
};

/// The request's inputs, with each folder or pack replaced by the files in it that have one of the
/// extensions.
std::vector<Input> inputs_of(const Request& request, std::span<const std::string_view> extensions);

/// Whether `-o` names a folder. `extension` is the one that a single output file would have.
bool output_is_a_folder(const Request& request, std::span<const Input> inputs,
                        std::string_view extension);

/// A path with no extension for each input, below the output's folder as the input is below its
/// own. Inputs of one name, in any letter case, get -2, -3... in their order.
std::vector<Path> stems_of(std::span<const Input> inputs);

/// How a command that draws its inputs divides the request's threads.
struct DrawingThreads {
    int for_inputs;          ///< for for_each_input()
    unsigned for_a_picture;  ///< for RenderSettings::threads
};
DrawingThreads drawing_threads(const Request& request, size_t inputs);

/// Compares in any letter case. `extension` has its dot.
bool has_extension(const Path& path, std::string_view extension);

/// Calls `work(i, warnings)`, which may refuse(), for each input on that many threads, and reports
/// how each went. Returns the exit status. A model's companion that was found in a folder is no
/// failure. Then it calls `show(i)`, for one input at a time and in their order, as soon as it can.
int for_each_input(std::span<const Input> inputs, int threads,
                   const std::function<void(size_t, Warnings&)>& work,
                   const std::function<void(size_t)>& show = {});
/// The same for a command that takes one.
int for_one_input(const Path& input, const std::function<void(Warnings&)>& work);

}  // namespace leafcast::cli
