#pragma once

#include "leafcast/scene/entities/entity_class.h"

namespace leafcast {

/// An EntityClass that is written as a chain of calls, each of which sets the fields of its topic.
struct ClassRow : EntityClass {
    [[nodiscard]] constexpr ClassRow with_flags(int flags) const {
        ClassRow row = *this;
        row.needs_flags = flags;
        return row;
    }

    [[nodiscard]] constexpr ClassRow when(std::string_view key, int value) const {
        ClassRow row = *this;
        row.needs_key = key;
        row.needs_value = value;
        return row;
    }

    [[nodiscard]] constexpr ClassRow brush(BrushStart how, int passable = 0) const {
        ClassRow row = *this;
        row.is_brush = true;
        row.start = how;
        row.passable_flag = passable;
        return row;
    }

    [[nodiscard]] constexpr ClassRow solid_with(int flag) const {
        ClassRow row = *this;
        row.solid_flag = flag;
        return row;
    }

    [[nodiscard]] constexpr ClassRow hidden_with(int flag) const {
        ClassRow row = *this;
        row.hidden_flag = flag;
        return row;
    }

    [[nodiscard]] constexpr ClassRow full_of(Contents what) const {
        ClassRow row = *this;
        row.contents = what;
        return row;
    }

    [[nodiscard]] constexpr ClassRow no_model() const {
        ClassRow row = *this;
        row.may_show_a_model = false;
        return row;
    }

    [[nodiscard]] constexpr ClassRow shows(std::string_view files) const {
        ClassRow row = *this;
        row.models = files;
        return row;
    }

    /// It shows a model, and drops to the floor.
    [[nodiscard]] constexpr ClassRow stands(std::string_view files, float height = 0) const {
        ClassRow row = *this;
        row.models = files;
        row.rests = std::optional(height);
        return row;
    }

    [[nodiscard]] constexpr ClassRow if_found() const {
        ClassRow row = *this;
        row.is_a_guess = true;
        return row;
    }

    [[nodiscard]] constexpr ClassRow in_skin(uint32_t number) const {
        ClassRow row = *this;
        row.skin = number;
        return row;
    }

    [[nodiscard]] constexpr ClassRow in_body(uint32_t number) const {
        ClassRow row = *this;
        row.body = number;
        return row;
    }

    [[nodiscard]] constexpr ClassRow in_frame(uint32_t number) const {
        ClassRow row = *this;
        row.frame = number;
        return row;
    }

    [[nodiscard]] constexpr ClassRow posed(std::string_view sequences) const {
        ClassRow row = *this;
        row.poses = sequences;
        return row;
    }

    [[nodiscard]] constexpr ClassRow drops() const {
        ClassRow row = *this;
        row.rests = std::optional(0.0F);
        return row;
    }

    [[nodiscard]] constexpr ClassRow dressed(void (*how)(const Entity&, const SceneModel&,
                                                         Actor&)) const {
        ClassRow row = *this;
        row.dress = how;
        return row;
    }

    [[nodiscard]] constexpr ClassRow beam_of(std::string_view key) const {
        ClassRow row = *this;
        row.beam_key = key;
        return row;
    }

    [[nodiscard]] constexpr ClassRow shows_key(std::string_view key) const {
        ClassRow row = *this;
        row.model_key = key;
        return row;
    }

    [[nodiscard]] constexpr ClassRow acts(void (*make)(EntityDraft&)) const {
        ClassRow row = *this;
        row.behaviour = make;
        return row;
    }

    [[nodiscard]] constexpr ClassRow momentary() const {
        ClassRow row = *this;
        row.is_momentary = true;
        return row;
    }

    [[nodiscard]] constexpr ClassRow names(std::string_view keys) const {
        ClassRow row = *this;
        row.naming_keys = keys;
        return row;
    }

    [[nodiscard]] constexpr ClassRow names_by_its_keys() const {
        ClassRow row = *this;
        row.keys_are_targets = true;
        return row;
    }

    [[nodiscard]] constexpr ClassRow loads_map(std::string_view key) const {
        ClassRow row = *this;
        row.map_key = key;
        return row;
    }

    [[nodiscard]] constexpr ClassRow loads_sky(std::string_view key) const {
        ClassRow row = *this;
        row.sky_key = key;
        return row;
    }

    [[nodiscard]] constexpr ClassRow loads(SoundNames (*list)(const Entity&, Game)) const {
        ClassRow row = *this;
        row.sounds = list;
        return row;
    }

    /// A trigger's brush: never seen, and walked through.
    [[nodiscard]] constexpr ClassRow volume() const {
        return brush(BrushStart::Hidden, kAlways).no_model();
    }
};

}  // namespace leafcast
