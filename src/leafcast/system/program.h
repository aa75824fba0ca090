// What a program asks of the operating system about itself.
#pragma once

#include <filesystem>
#include <string_view>

namespace leafcast {

/// The file that is running; empty if the system will not say.
std::filesystem::path this_program();

inline std::filesystem::path beside_this_program(std::string_view name) {
    return this_program().replace_filename(name);
}

/// Runs another program in this one's place, with main()'s arguments. It returns only if it cannot.
std::error_code hand_over_to(const std::filesystem::path& program, char** arguments);

/// And not to a file or a pipe.
bool errors_go_to_a_terminal();

/// For an OpenGL driver on the CPU, before it starts. With 0 it is left as it is.
void limit_gl_threads(unsigned threads);

/// Makes loading faster, at the cost of handing no memory back. It is for a program, not a library.
void keep_freed_memory();

}  // namespace leafcast
