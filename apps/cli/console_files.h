// What `cook` reads besides its input, for a program and for a disc.
#pragma once

#include "console_report.h"
#include "leafcast/cook/dreamcast/program.h"
#include "request/run_files.h"

namespace leafcast::cli {

class PlayerFile {
public:
    /// It is read at once, so that a missing one is known before a long cook.
    PlayerFile(const Request& request, const RunFiles& disk);

    /// As link_program().
    [[nodiscard]] Buffer linked_to(std::span<const std::byte> shelf) const;

private:
    [[noreturn]] void refuse_it(std::string_view cause) const;

    Path path_;
    Buffer bytes_;
};

/// Those of `--also`.
std::vector<dreamcast::NamedLevel> further_levels(const Request& request, const RunFiles& disk);

/// The input's, to start as the request says.
std::vector<std::byte> block_to_cook(GameFiles& files, const Request& request, Warnings& warnings);

/// Makes a block the console's, unless it is, with that much RAM kept for saves. Refuses one that
/// does not fit.
ConsoleReport fit_to_console(std::vector<std::byte>& block, const Request& request, uint32_t saves,
                             Warnings& warnings);

[[noreturn]] void refuse_recooking();

}  // namespace leafcast::cli
