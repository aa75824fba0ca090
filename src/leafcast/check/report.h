// What a map needs, what is wrong with its wiring, and whether an engine would load it.
#pragma once

#include <algorithm>

#include "leafcast/files/game_files.h"
#include "leafcast/formats/bsp.h"
#include "leafcast/formats/model_file.h"

namespace leafcast {

/// A file, texture or sentence that a map needs, and whether the game would find it.
struct Need {
    enum class Kind {
        Wad,
        Texture,
        Palette,
        Decal,
        Sky,
        Model,
        Companion,  ///< a further file of a model, such as that of its textures
        Sprite,
        Sound,
        Sentence,
        Picture,  ///< a detail texture or an overview
        List,     ///< a text file that names other files
        Script,   ///< one of Sven Co-op's `.as` files
        Map
    };
    enum class State {
        Found,
        OtherCase,  ///< found in another letter case, so that a server on Linux would miss it
        Unlisted,   ///< found only in a place where the game does not look
        WrongKind,  ///< the name is of another kind of file, such as a server's settings
        Damaged,
        Missing,
    };

    Kind kind;
    /// The name as the map spells it. That of a file is a path from the top of the game folder.
    std::string name;
    State state = State::Missing;
    /// The file that was found, or that holds it. It is empty for a texture inside the map.
    Path file{};
    std::string fault{};  ///< why it cannot be read, if it is damaged
    bool unused = false;  ///< whether it is a WAD from which no texture is taken
    /// Whether it counts towards the engine's limit, if it is a model or a sound.
    bool is_precached = true;

    /// Whether the game would go without it on every system, and not only on Linux.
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
    uint32_t entity;                    ///< the number of the entity that has the key
    std::string class_name, key, name;  ///< that entity's class, the key, and the missing name
    std::string near_miss;  ///< an existing name that differs only in letter case; or empty
};

/// How much a map uses of one of an engine's limits.
struct LimitUse {
    std::string_view name;
    uint64_t used, limit;

    [[nodiscard]] bool is_over() const { return used > limit; }
};

/// What check_map() finds, for one engine.
struct Report {
    MapEngine engine = MapEngine::HalfLife;
    std::vector<Need> needs;  ///< sorted by kind, and then by name
    std::vector<LooseTarget> loose_targets;
    std::vector<LimitUse> limits;
    std::vector<std::string> faults;  ///< all else that the engine stops on, in words
    /// The `.ent`, `.lt2` and `.tex` beside the map that take the place of its own parts.
    std::vector<File> side_files{};

    /// The number of needs that are lacking.
    [[nodiscard]] size_t lacking() const {
        return static_cast<size_t>(std::ranges::count_if(needs, &Need::is_lacking));
    }
    /// Whether the engine loads the map with all that it needs, on any system.
    [[nodiscard]] bool is_sound() const {
        return std::ranges::count(needs, Need::State::Found, &Need::state) == std::ssize(needs) &&
               std::ranges::none_of(limits, &LimitUse::is_over) && faults.empty();
    }
};

/// Checks the map that is the input of `files`, by the rules of their engine. What the report lists
/// is not also given as a warning. Without `read_gltf`, the files that a glTF model names are not
/// listed.
Result<Report> check_map(GameFiles& files, Warnings& warnings, GltfReader read_gltf = nullptr);

/// Finds only the limits and faults that the map's own file shows, and lists no needs or loose
/// targets. `files` gives the sizes of WADs' textures, and the game's limit on entities.
Report check_alone(const Bsp& bsp, GameFiles& files, MapEngine engine);

}  // namespace leafcast
