#pragma once

#include "leafcast/geometry/camera.h"
#include "leafcast/runtime/state_tables.h"

namespace leafcast {

template <class T>
using MutableSpan = std::span<T>;

/// Stands in for a table where only its number of records matters.
template <class Record>
struct TableSize {
    size_t count = 0;

    [[nodiscard]] size_t size() const { return count; }
};

/// How many records each table of a level's state has.
StateTables<TableSize> sizes_of_state(const Level& level);

inline constexpr size_t kMostStateTables = sizeof(StateTables<TableSize>) / sizeof(size_t);

/// The size of each table, in the order of for_each_table().
template <class Tables>
std::array<size_t, kMostStateTables> counts_of(Tables tables) {
    std::array<size_t, kMostStateTables> counts{};
    tables.for_each_table([next = counts.begin()](TableTag /*tag*/, const auto& table) mutable {
        *next++ = table.size();
    });
    return counts;
}

/// A level and its state, in one block of the caller's arena. It has nothing that only drawing
/// needs: a World adds that.
class LevelState {
public:
    /// How many pieces of added decals are kept; past that, the oldest are replaced. A decal has
    /// one piece for each face that it covers.
    static constexpr uint32_t kAddedDecalPieces = 256;

    /// The state at the level's start. The arena must have bytes_needed() left. It and the level's
    /// block must outlive this.
    LevelState(const Level& level, Arena& arena);
    LevelState(const LevelState&) = delete;
    LevelState& operator=(const LevelState&) = delete;

    static size_t bytes_needed(const Level& level);

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const StateTables<MutableSpan>& tables() const { return tables_; }
    /// The level's fingerprint_of(). It is cached, so only the first call is slow.
    [[nodiscard]] uint32_t fingerprint() const;
    /// Replaces the whole state. The tables must be valid, and of this level. An empty table resets
    /// its records to their defaults.
    void assign(StateTables<ConstSpan> tables);

    /// The brush entities, which a host may move, hide or restyle. The first is the world itself,
    /// which must stay as it is.
    [[nodiscard]] std::span<BrushEntity> brushes() const { return tables_.brushes; }
    /// The models and sprites, which a host may move, hide, restyle or animate.
    [[nodiscard]] std::span<Actor> actors() const { return tables_.actors; }

    /// Puts one of the level's textures, as a decal, on the faces within four units of a point.
    /// Returns how many faces it landed on.
    size_t add_decal(uint32_t texture, vec3 origin);

    /// Adds a dynamic light, which shines until clear_lights(). Returns false, and does nothing, if
    /// there are already kPointLights.
    bool add_light(const PointLight& light);
    void clear_lights() { counters().lights = 0; }

    /// Sets the clock, in seconds since the level started. It is clamped between 0 and a million.
    void set_time(float seconds);
    [[nodiscard]] float time() const { return tables_.world[0].time; }

    /// The time of day on the land, from 0 to 24.
    void set_hour(float hour);
    [[nodiscard]] float hour() const { return tables_.world[0].hour; }

    /// Sets the pattern of one of the kLightStyles; see style_value(). It keeps 64 letters, or as
    /// many as the level's longest pattern has, up to 1,024.
    void set_style(uint32_t style, std::string_view pattern);
    [[nodiscard]] std::string_view pattern_of(uint32_t style) const;

    /// Moves a sphere, or a point, until it meets the land or the map. Against a map, a sphere is
    /// the box of hull_for().
    [[nodiscard]] Sweep trace(vec3 from, vec3 to, float radius = 0) const;

protected:
    /// Counters that change whenever the decals or the light styles' patterns may have.
    struct Editions {
        uint32_t decals = 0, patterns = 0;
    };
    [[nodiscard]] Editions editions() const { return editions_; }

private:
    // NOLINTNEXTLINE(readability-make-member-function-const): it takes no account of spans
    WorldCounters& counters() { return tables_.world[0]; }
    [[nodiscard]] std::span<char> room_of(uint32_t style) const;

    Level level_;
    StateTables<MutableSpan> tables_;
    Editions editions_;
    mutable std::optional<uint32_t> fingerprint_;
};

/// Where a player's eye is as the level starts.
inline Camera start_camera(const Level& level) {
    return {level.settings->start_eye, level.settings->start_angles, level.settings->start_fov};
}

}  // namespace leafcast
