#pragma once

#include <optional>
#include <span>

#include "leafcast/level/entities/zones.h"
#include "leafcast/scene/entities/stock_sounds.h"

namespace leafcast {

class EntityDraft;
struct Actor;
struct SceneModel;

/// What a class of brush entity does with its `angles`, and how it moves as the level starts.
enum class BrushStart {
    Hidden,
    Unturned,
    Turned,
    WithoutYaw,
    SlidingDoor,
    RotatingDoor,
    Button,
    Lever,
    Platform,
    Train,
    TrackTrain,
    TrackChange,
    Pushable,
};

/// What the games' own code says of a class, and maps do not. The defaults are those of a class
/// that they do not know.
struct EntityClass {  // NOLINT(clang-analyzer-optin.performance.Padding): one small table has these
    static constexpr int kAlways = -1;

    // Which entities it is for.
    std::string_view name;       ///< a `*` at its end stands for any ending
    std::optional<Game> game{};  ///< none if it is for both games
    int needs_flags = 0;         ///< spawnflags that must all be set
    int needs_value = 0;         ///< the value that `needs_key` must have
    std::string_view needs_key{};

    // Its brush. Flags are spawnflags.
    bool is_brush = false;  ///< it has its behaviour only if it has a brush
    BrushStart start = BrushStart::Hidden;
    int passable_flag = kAlways;  ///< makes it passable; kAlways if it needs no flag for that
    int solid_flag = 0;           ///< makes it solid, in spite of `passable_flag`
    int hidden_flag = 0;
    std::optional<Contents> contents{};  ///< overrides what its keys say

    // Its model.
    /// Spawners, triggers and starts may name one, or have one in the editor, and show none.
    bool may_show_a_model = true;
    std::string_view models{};  ///< one; or one for each `worldtype`, with spaces between
    /// Other games have a class of this name with another model, so this model is used only if its
    /// file is found.
    bool is_a_guess = false;
    /// How far above the floor its origin comes to rest; none if it stays where it is put.
    std::optional<float> rests{};
    uint32_t skin = 0, body = 0, frame = 0;
    std::string_view poses{};  ///< the sequences that the key `pose` picks from

    /// Changes the actor that the keys have given, as the class's code does when it spawns.
    void (*dress)(const Entity&, const SceneModel&, Actor&) = nullptr;

    std::string_view model_key{};  ///< the key that names its model, if that is not `model`

    /// Gives the game entity its kind, its record and its outputs.
    void (*behaviour)(EntityDraft&) = nullptr;

    /// With no behaviour, it is only a marker or a decoration, and raises no events.
    bool is_inert = false;

    /// A monster's health at medium skill, and its size. With a health of 0, its key `health`
    /// counts.
    struct Build {
        float health = 0, half_width = 16, top = 72;
    };
    Build build{};
    Item gives{};
    std::string_view pickup_sound{};

    bool is_momentary = false;  ///< a valve that is turned by holding the use key, or its door

    // For `check`.
    bool keys_are_targets = false;          ///< its keys name entities, as a multi_manager's do
    std::string_view naming_keys{};         ///< keys that name entities, besides the usual ones
    std::string_view map_key{}, sky_key{};  ///< the keys that name a level and a sky
    /// Lists the sounds that the game loads for it, whether or not its behaviour here plays them.
    SoundNames (*sounds)(const Entity&, Game) = nullptr;

    [[nodiscard]] bool acts_as(void (*make)(EntityDraft&)) const { return behaviour == make; }
    /// The class's model in a map with this worldspawn; empty if it has none of its own.
    [[nodiscard]] std::string_view model_in(const Entity& worldspawn) const;
    /// Whether a brush of solid contents stops what moves, as the level starts.
    [[nodiscard]] bool starts_blocking(const Entity& entity) const;
};

/// Returns the first row that fits the entity, or the defaults for a class that is not known.
const EntityClass& class_of(const Entity& entity, Game game);

/// Every row, from class_table.cpp.
std::span<const EntityClass> entity_classes();

}  // namespace leafcast
