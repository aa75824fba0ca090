// What a program asks of the operating system about itself.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "leafcast/system/disk/disk.h"

namespace leafcast {

/// Call it first in main(). It gives the arguments after the program's name, in UTF-8. Where the
/// shell leaves wildcards, it expands them.
std::vector<std::string> start_program(int count, char** arguments);

/// The file that is running; empty if the system will not say.
Path this_program();

inline Path beside_this_program(std::string_view name) {
    return this_program().replace_filename(name);
}

/// Runs the program of that name beside this one, in this one's place, and gives its exit status.
/// If this one is_started_by_a_click(), it gives 0 at once, so that its terminal can close.
OrError<int> hand_over_to(std::string_view name, std::span<const std::string> arguments);

/// Whether Windows opened a terminal only for this program, as it does for a double click.
bool is_started_by_a_click();

/// The processor time of all the process's threads, since it began.
double cpu_seconds();

/// Limits the threads of a software OpenGL driver. Call it before that starts; 0 changes nothing.
void limit_gl_threads(unsigned threads);

/// Makes loading faster, at the cost of handing no memory back. It is for a program, not a library.
void keep_freed_memory();

}  // namespace leafcast
