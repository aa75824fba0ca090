#pragma once

#include "leafcast/scene/entities/items.h"
#include "leafcast/scene/entities/monsters.h"

namespace leafcast {

/// An EntityClass that is written as a chain of calls, each of which sets the fields of its topic.
struct ClassRow : EntityClass {
    template <class Field, class Value>
    [[nodiscard]] constexpr ClassRow with(Field EntityClass::*field, const Value& value) const {
        ClassRow row = *this;
        row.*field = Field(value);
        return row;
    }

    [[nodiscard]] constexpr ClassRow with_flags(int flags) const {
        return with(&ClassRow::needs_flags, flags);
    }
    [[nodiscard]] constexpr ClassRow when(std::string_view key, int value) const {
        return with(&ClassRow::needs_key, key).with(&ClassRow::needs_value, value);
    }
    [[nodiscard]] constexpr ClassRow brush(BrushStart how, int passable = 0) const {
        return with(&ClassRow::is_brush, true)
            .with(&ClassRow::start, how)
            .with(&ClassRow::passable_flag, passable);
    }
    /// A trigger's brush: never seen, and walked through.
    [[nodiscard]] constexpr ClassRow volume() const {
        return brush(BrushStart::Hidden, kAlways).no_model();
    }
    [[nodiscard]] constexpr ClassRow solid_with(int flag) const {
        return with(&ClassRow::solid_flag, flag);
    }
    [[nodiscard]] constexpr ClassRow hidden_with(int flag) const {
        return with(&ClassRow::hidden_flag, flag);
    }
    [[nodiscard]] constexpr ClassRow full_of(Contents what) const {
        return with(&ClassRow::contents, what);
    }
    [[nodiscard]] constexpr ClassRow no_model() const {
        return with(&ClassRow::may_show_a_model, false);
    }
    [[nodiscard]] constexpr ClassRow shows(std::string_view files) const {
        return with(&ClassRow::models, files);
    }
    [[nodiscard]] constexpr ClassRow shows_key(std::string_view key) const {
        return with(&ClassRow::model_key, key);
    }
    [[nodiscard]] constexpr ClassRow drops(float height = 0) const {
        return with(&ClassRow::rests, height);
    }
    [[nodiscard]] constexpr ClassRow stands(std::string_view files, float height = 0) const {
        return shows(files).drops(height);
    }
    [[nodiscard]] constexpr ClassRow if_found() const { return with(&ClassRow::is_a_guess, true); }
    [[nodiscard]] constexpr ClassRow in_skin(uint32_t number) const {
        return with(&ClassRow::skin, number);
    }
    [[nodiscard]] constexpr ClassRow in_body(uint32_t number) const {
        return with(&ClassRow::body, number);
    }
    [[nodiscard]] constexpr ClassRow in_frame(uint32_t number) const {
        return with(&ClassRow::frame, number);
    }
    [[nodiscard]] constexpr ClassRow posed(std::string_view sequences) const {
        return with(&ClassRow::poses, sequences);
    }
    [[nodiscard]] constexpr ClassRow dressed(decltype(dress) how) const {
        return with(&ClassRow::dress, how);
    }
    [[nodiscard]] constexpr ClassRow acts(decltype(behaviour) make) const {
        return with(&ClassRow::behaviour, make);
    }
    [[nodiscard]] constexpr ClassRow inert() const { return with(&ClassRow::is_inert, true); }
    [[nodiscard]] constexpr ClassRow momentary() const {
        return with(&ClassRow::is_momentary, true);
    }
    [[nodiscard]] constexpr ClassRow lives(float health, float half_width = 16,
                                           float top = 72) const {
        return acts(make_monster).with(&ClassRow::build, Build{health, half_width, top});
    }
    /// An item drops to the floor, and can be picked up.
    [[nodiscard]] constexpr ClassRow item(std::string_view files, float height = 0) const {
        return stands(files, height).acts(make_item);
    }
    [[nodiscard]] constexpr ClassRow giving(Item what, std::string_view sound) const {
        return with(&ClassRow::gives, what).with(&ClassRow::pickup_sound, sound);
    }
    [[nodiscard]] constexpr ClassRow names(std::string_view keys) const {
        return with(&ClassRow::naming_keys, keys);
    }
    [[nodiscard]] constexpr ClassRow names_by_its_keys() const {
        return with(&ClassRow::keys_are_targets, true);
    }
    [[nodiscard]] constexpr ClassRow loads_map(std::string_view key) const {
        return with(&ClassRow::map_key, key);
    }
    [[nodiscard]] constexpr ClassRow loads_sky(std::string_view key) const {
        return with(&ClassRow::sky_key, key);
    }
    [[nodiscard]] constexpr ClassRow loads(decltype(sounds) list) const {
        return with(&ClassRow::sounds, list);
    }
};

// A namespace of its own keeps these short names to the tables.
namespace classes {

constexpr ClassRow both(std::string_view name) {
    return {{.name = name}};
}

constexpr ClassRow half_life(std::string_view name) {
    return {{.name = name, .game = Game::HalfLife}};
}

constexpr ClassRow quake(std::string_view name) {
    return {{.name = name, .game = Game::Quake}};
}

/// The rows of model_classes.cpp.
std::span<const EntityClass> of_models();

}  // namespace classes

}  // namespace leafcast
