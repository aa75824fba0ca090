// What a map needs, what is wrong with its wiring, and whether an engine would load it.
#pragma once

#include <algorithm>

#include "leafcast/files/game_files.h"
#include "leafcast/formats/bsp.h"
#include "leafcast/formats/model_file.h"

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
        Sentence,
        Picture,
        List,
        Script,
        Map
    };
    enum class State {
        Found,
        OtherCase,  ///< found, but not by a server on Linux
        Unlisted,   ///< only where the game does not look
        WrongKind,  ///< the name is of another kind of file, such as a server's settings
        Damaged,
        Missing,
    };

    Kind kind;
    std::string name;  ///< as the map spells it; for a file, from the top of the game folder
    State state = State::Missing;
    Path file{};               ///< that is it or holds it; empty for a texture inside the map
    std::string fault{};       ///< if it is damaged
    bool unused = false;       ///< a WAD that gives no texture
    bool is_precached = true;  ///< a model or sound that counts towards the engine's limit

    [[nodiscard]] bool is_lacking() const { return state >= State::Unlisted; }
    [[nodiscard]] const char* state_name() const { return name_of(state); }
    static const char* name_of(State state) {
        constexpr std::array kNames{"found",      "other case", "unlisted",
                                    "wrong kind", "damaged",    "missing"};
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

    [[nodiscard]] bool is_over() const { return used > limit; }
};

struct Report {
    MapEngine engine = MapEngine::HalfLife;
    std::vector<Need> needs;  ///< by kind
    std::vector<LooseTarget> loose_targets;
    std::vector<LimitUse> limits;
    std::vector<std::string> faults;  ///< whatever else the engine stops on
    /// The `.ent`, `.lt2` and `.tex` beside the map that take the place of its own parts.
    std::vector<File> side_files{};

    [[nodiscard]] size_t lacking() const {
        return static_cast<size_t>(std::ranges::count_if(needs, &Need::is_lacking));
    }
    /// Whether the engine loads the map with all that it needs, on any system.
    [[nodiscard]] bool is_sound() const {
        return std::ranges::count(needs, Need::State::Found, &Need::state) == std::ssize(needs) &&
               std::ranges::none_of(limits, &LimitUse::is_over) && faults.empty();
    }
};

/// Of the map that is the input of `files`, for their engine. What the report tells of costs no
/// warning. Without `read_gltf`, the files that a glTF model names are not listed.
Result<Report> check_map(GameFiles& files, Warnings& warnings, GltfReader read_gltf = nullptr);

/// Only the limits and faults that the map's own file shows.
Report check_alone(const Bsp& bsp, GameFiles& files, MapEngine engine);

}  // namespace leafcast
