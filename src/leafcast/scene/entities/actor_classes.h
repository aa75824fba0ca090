// What the games' own point entities look like: their code says so, and maps do not.
#pragma once

#include <optional>

#include "leafcast/formats/entities.h"
#include "leafcast/level/kinds.h"

namespace leafcast {

struct ActorClass {
    std::string_view name;
    std::string_view model;
    /// How far above the floor its origin comes to rest; none if it stays where it is put.
    std::optional<float> rests{};
    int needs_flag = 0;  ///< this row is for entities with all those spawnflags
    uint32_t skin = 0;
    uint32_t body = 0;
    uint32_t frame = 0;
    std::string_view poses{};  ///< the sequences that the key `pose` picks from
    /// This row is for entities with that number under that key.
    std::string_view needs_key{};
    int needs_value = 0;
    /// Other games have a class of this name with another model, so it counts only if it is found.
    bool is_a_guess = false;
};

/// None for a class that the game does not have, or that shows nothing.
const ActorClass* find_actor_class(Game game, const Entity& entity, const Entity& worldspawn);

/// Spawners, triggers and starts may name a model, or have one in the editor, and show none.
bool never_shows_a_model(std::string_view class_name);

}  // namespace leafcast
