// How the commands find their inputs, name their outputs, and report on each.
#pragma once

#include <functional>
#include <set>
#include <span>

#include "commands.h"
#include "terminal.h"

namespace leafcast::cli {

struct Input {
    Path file;
    Path folder{};         ///< from the folder that was named to the one that it is in
    bool is_named = true;  ///< by the user, and not only found
};

/// Each that is a folder stands for the files below it that have one of the extensions.
std::vector<Input> inputs_of(const Request& request, std::span<const std::string_view> extensions);

/// Whether `-o` is a folder, where a file's name would end in `extension`.
bool output_is_a_folder(const Request& request, std::span<const Input> inputs,
                        std::string_view extension);

/// A path with no extension for each input, below `folder` as the input is below its own. Inputs of
/// one name, in any letter case, get -2, -3... in their order.
std::vector<Path> stems_in(const Path& folder, std::span<const Input> inputs);

bool has_extension(const Path& path, std::string_view extension);

/// Guards the inputs from being written over.
class Originals {
public:
    explicit Originals(std::span<const Input> inputs);
    /// Why not, if `output` is one of them.
    [[nodiscard]] std::optional<std::string> fault_of(const Path& output) const;

private:
    std::set<Path> paths_;
};

/// Calls `work(i, warnings)`, which may refuse(), for each input on that many threads, and reports
/// how each went. Returns the exit status. A model's companion that was found in a folder is no
/// failure.
int for_each_input(std::span<const Input> inputs, int threads,
                   const std::function<void(size_t, Warnings&)>& work);
/// The same for a command that takes one.
int for_one_input(const Path& input, const std::function<void(Warnings&)>& work);

}  // namespace leafcast::cli
