// How `check` prints what it found, as text and as JSON.
#pragma once

#include "console_report.h"
#include "leafcast/check/report.h"

namespace leafcast::cli {

/// All that `check` found out about one map.
struct Checked {
    Report report;
    Path game;              ///< the game folder, from which files' paths are printed
    std::string resources;  ///< the text of its `.res`, with `--res`
    std::optional<ConsoleReport> console;

    bool is_for_an_engine = true;  ///< false if only the Dreamcast has to load it
    bool is_whole_in_pack = true;  ///< false if `--pack` lacked one of its files

    [[nodiscard]] bool ok() const {
        return (is_for_an_engine ? report.is_sound() : report.lacking() == 0) &&
               (!console || console->fits()) && is_whole_in_pack;
    }
};

Json json_of(const Path& map, const Checked& checked);
/// The findings in one line, such as "2 missing, 1 unused".
std::string summary_of(const Checked& checked);
void print_report(const Path& map, const Checked& checked);
/// Prints how much of each of the engine's limits a map uses. `compile --chart` calls it too.
void print_limits(const Report& report);

}  // namespace leafcast::cli
