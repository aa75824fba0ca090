// A map's entities: lists of keys and values, and the text that they are stored as.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "leafcast/base/diagnostics.h"
#include "leafcast/geometry/vector.h"

namespace leafcast {

/// Parses up to four numbers with blanks between them. As in the games, one that is absent or is
/// not a number is 0. All are finite, and within the limit on coordinates.
vec4 parse_numbers(std::string_view text);

/// One entity's keys and values. A key that it lacks reads as empty, or as 0.
struct Entity {
    /// Keys with their values, in the file's order. A key may repeat: a multi_manager names a
    /// target twice that way.
    std::vector<std::pair<std::string, std::string>> keys;

    /// The key's last value, as in the games; empty if it has none. Keys match in any case.
    [[nodiscard]] std::string_view text(std::string_view key) const;
    [[nodiscard]] bool has(std::string_view key) const { return !text(key).empty(); }
    [[nodiscard]] std::string_view class_name() const { return text("classname"); }

    [[nodiscard]] vec4 numbers(std::string_view key) const { return parse_numbers(text(key)); }
    [[nodiscard]] vec3 vector(std::string_view key) const { return numbers(key); }
    [[nodiscard]] float number(std::string_view key) const { return numbers(key).x; }
    [[nodiscard]] int integer(std::string_view key) const { return static_cast<int>(number(key)); }
    /// Whether `spawnflags` has any of the bits of `flag`.
    [[nodiscard]] bool has_flag(int flag) const { return (integer("spawnflags") & flag) != 0; }

    /// Pitch, yaw and roll in degrees, from `angles` or from the older `angle`.
    [[nodiscard]] vec3 angles() const;

    /// Replaces all the values that the key has. An empty value only removes them.
    void set(std::string_view key, std::string value);
};

/// What read_entities() found.
struct EntityText {
    std::vector<Entity> entities;
    std::string fault;  ///< the first syntax error, with its line; empty if there is none
};

/// Reads a map's entity text, which ends at a NUL or with the bytes. A damaged entity is left out,
/// unless it is the first, which keeps the keys that are whole. Only a limit is an error.
Result<EntityText> read_entities(std::string_view text);

/// Returns a message for a value that is meant as numbers, but that the games would misread: "0,5",
/// or "0 40 80" with no-break spaces. Returns nothing for any other value.
std::optional<std::string> misspelt_numbers(std::string_view key, std::string_view value);

/// Returns the text of an entity lump. No key or value may hold a quotation mark.
std::string write_entities(std::span<const Entity> entities);

}  // namespace leafcast
