// What a map needs, what is wrong with its wiring, and how near it comes to the engine's limits.
#pragma once

#include <algorithm>

#include "leafcast/files/game_files.h"

namespace leafcast {

struct Need {
    enum class Kind {
        Wad,
        Texture,
        Palette,
        Decal,
        Sky,
        Model,
        Companion,
        Sprite,
        Sound,
        Sentence
    };
    enum class State {
        Found,
        OtherCase,  ///< found, but not by a server on Linux
        Unlisted,   ///< only where the game does not look
        Damaged,
        Missing,
    };

    Kind kind;
    std::string name;  ///< as the map spells it; for a file, from the top of the game folder
    State state = State::Missing;
    Path file{};          ///< that is it or holds it; empty for a texture inside the map
    std::string fault{};  ///< if it is damaged
    bool unused = false;  ///< a WAD that gives no texture

    [[nodiscard]] bool is_lacking() const { return state >= State::Unlisted; }
    [[nodiscard]] const char* state_name() const { return name_of(state); }
    static const char* name_of(State state) {
        constexpr std::array kNames{"found", "other case", "unlisted", "damaged", "missing"};
        return kNames.at(static_cast<size_t>(state));
    }
};

/// A key that names an entity which is not there.
struct LooseTarget {
    uint32_t entity;
    std::string class_name, key, name;
    std::string near_miss;  ///< a name that differs only in letter case
};

struct LimitUse {
    std::string_view name;
    uint64_t used, limit;
};

struct Report {
    std::vector<Need> needs;  ///< by kind
    std::vector<LooseTarget> loose_targets;
    std::vector<LimitUse> limits;

    [[nodiscard]] size_t lacking() const {
        return static_cast<size_t>(std::ranges::count_if(needs, &Need::is_lacking));
    }
};

/// Of the map that is the input of `files`. What the report tells of costs no warning.
Result<Report> check_map(GameFiles& files, Warnings& warnings);

/// The text of a server's `.res` file: all that a client must download, spelt as it is on disk.
std::string resource_list(const Report& report, GameFiles& files);

}  // namespace leafcast
