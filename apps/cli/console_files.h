// What `cook` reads besides its input, for a program and for a disc.
#pragma once

#include "console_report.h"
#include "leafcast/cook/dreamcast/program.h"
#include "leafcast/scene/game_assets.h"
#include "request/run_files.h"

namespace leafcast::cli {

/// The Dreamcast player's binary: the one that `--player` names, or else the one beside this
/// program.
class PlayerFile {
public:
    /// It is read at once, so that a missing one is known before a long cook.
    PlayerFile(const Request& request, const RunFiles& disk);

    /// The player joined to a shelf of levels, by link_program(). A disc's shelf is empty.
    [[nodiscard]] Buffer linked_to(std::span<const std::byte> shelf) const;

    /// The RAM that a game's code and variables take from its levels: KeptRam::game.
    [[nodiscard]] uint32_t game_bytes() const { return dreamcast::game_bytes_of(linked_to({})); }

private:
    [[noreturn]] void refuse_it(std::string_view cause) const;

    Path path_;
    Buffer bytes_;
};

/// Reads the cooked levels that `--also` names.
std::vector<dreamcast::NamedLevel> further_levels(const Request& request, const RunFiles& disk);

/// A game's assets, from the input if that is a folder, or else from `--assets`, if it is given.
std::optional<GameAssets> assets_of(const Request& request, const RunFiles& disk,
                                    Warnings& warnings);

/// The input as a level's block, set to start on foot or flying as the request says.
std::vector<std::byte> block_to_cook(GameFiles& files, const Request& request,
                                     const std::optional<GameAssets>& assets, Warnings& warnings);

/// Cooks kBlankLevel, which has a game's assets and no map, for the desktop.
std::vector<std::byte> blank_block(const Request& request, const RunFiles& disk,
                                   const std::optional<GameAssets>& assets, Warnings& warnings);

/// Adds kBlankLevel, cooked for the console, if `--player` names a game and `levels` lack it.
void add_blank_level(std::vector<dreamcast::NamedLevel>& levels, const Request& request,
                     const RunFiles& disk, const std::optional<GameAssets>& assets,
                     dreamcast::KeptRam kept, Warnings& warnings);

/// Cooks a block for the console, unless it is so already, leaving the `kept` RAM free. Refuses a
/// level that does not fit.
ConsoleReport fit_to_console(std::vector<std::byte>& block, const Request& request,
                             dreamcast::KeptRam kept, Warnings& warnings);

/// Refuses to change the textures or light of an input that is already cooked for the console.
[[noreturn]] void refuse_recooking();

}  // namespace leafcast::cli
