// Map sources for tests, written as an editor would.
#pragma once

#include <glm/mat3x3.hpp>

#include "leafcast/compile/compile.h"
#include "support/game.h"
#include "support/plain_bsp.h"

namespace leafcast::test {

/// A box, which may be turned.
struct Block {
    dvec3 min, max;
    std::string texture = "wall";
    glm::dmat3 turn{1};                ///< about its middle
    std::optional<std::string> top{};  ///< another texture for the top side
    std::optional<int> decimals{};     ///< to which its corners are rounded

    [[nodiscard]] std::string text() const;
};

struct TestSource {
    /// A room from -256 to 256 each way, with walls 16 thick and a player's start at 0 0 8.
    static TestSource room(const std::string& roof = "wall");

    TestSource& add(const Block& block);
    /// `words` are as for keys().
    TestSource& add(const std::string& class_name, const std::string& words,
                    const std::vector<Block>& blocks = {});

    [[nodiscard]] std::string text() const;
    /// Compiles it in a game that has test_wad().
    [[nodiscard]] Result<CompiledMap> try_compile(const CompileOptions& options = {},
                                                  Warnings* warnings = nullptr) const;
    [[nodiscard]] PlainBsp compiled(const CompileOptions& options = {}) const;

    std::string game = "Half-Life";
    std::string worldspawn{};  ///< words, as for keys()
    std::vector<Block> blocks{};
    std::string entities{};
    std::map<std::string, std::string> files{};  ///< more files for the game's folder
};

/// A WAD of `wall`, `lamp`, `{bars`, `+0blink`, `+1blink`, `!water`, `*water` and `sky`.
Buffer test_wad(char version);
Result<CompiledMap> compile_on_disk(const Path& source, const CompileOptions& options = {});

/// Every source in the corpus.
std::vector<Path> sources_in(const Path& corpus);

}  // namespace leafcast::test
