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
    Path folder{};         ///< from the folder that was named to the one that it is in
    bool is_named = true;  ///< by the user, and not only found
    std::string fault{};   ///< of a folder that stands for nothing
};

/// Each that is a folder or a pack stands for the files in it that have one of the extensions.
std::vector<Input> inputs_of(const Request& request, std::span<const std::string_view> extensions);

/// Whether `-o` is a folder, where a file's name would end in `extension`.
bool output_is_a_folder(const Request& request, std::span<const Input> inputs,
                        std::string_view extension);

/// A path with no extension for each input, below the output's folder as the input is below its
/// own. Inputs of one name, in any letter case, get -2, -3... in their order.
std::vector<Path> stems_of(std::span<const Input> inputs);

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
