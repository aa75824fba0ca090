// Standard output and standard error.
#pragma once

#include <cstdio>
#include <string_view>

namespace leafcast {

/// The values are the terminals' own codes.
enum class Ink { Plain = 0, Red = 31, Yellow = 33, Cyan = 36 };

/// The text is UTF-8. Only a terminal shows the ink, and only if the user has not set NO_COLOR.
void write_text(std::FILE* stream, std::string_view text, Ink ink = Ink::Plain);

/// Whether standard error is a terminal, and not a file or a pipe.
bool errors_go_to_a_terminal();
/// Whether nobody will see standard error, as when a program is started from the desktop.
bool errors_go_nowhere();
/// Erases the unfinished line on standard error's terminal.
void erase_line();

}  // namespace leafcast
