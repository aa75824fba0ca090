#include "leafcast/runtime/state.h"

#include "leafcast/runtime/draw/animation.h"
#include "leafcast/runtime/draw/decals.h"
#include "leafcast/runtime/land/daylight.h"
#include "leafcast/runtime/land/land_trace.h"

namespace leafcast {
namespace {

/// How many letters each light style has room for. No engine keeps a key's value that is longer
/// than kMost.
size_t pattern_room(const Level& level) {
    constexpr uint32_t kLeast = 64;
    constexpr uint32_t kMost = 1024;
    uint32_t longest = kLeast;
    for (const Range letters : level.settings->light_styles)
        longest = std::max(longest, letters.count);
    for (const GameEntity& entity : level.game_entities.all) {
        if (entity.kind == EntityKind::Light)
            longest = std::max(longest, entity.as<Light>().pattern.count);
    }
    return std::min(longest, kMost);
}

/// Allocates the tables, with every record at its default.
StateTables<MutableSpan> tables_in(const Level& level, Arena& arena) {
    StateTables<MutableSpan> tables;
    tables.for_each_table(
        [&, counts = counts_of(sizes_of_state(level)), next = size_t{0}]<class Record>(
            TableTag /*tag*/, std::span<Record>& table) mutable {
            table = arena.take<Record>(counts[next++]);
            std::ranges::fill(table, Record{});
        });
    return tables;
}

}  // namespace

StateTables<TableSize> sizes_of_state(const Level& level) {
    const GameEntities& entities = level.game_entities;
    StateTables<TableSize> sizes;
    sizes.world = {1};
    sizes.brushes = {level.brushes.size()};
    sizes.actors = {level.actors.size()};
    sizes.decals = {LevelState::kAddedDecalPieces};
    sizes.lights = {kPointLights};
    sizes.patterns = {kLightStyles * pattern_room(level)};
    sizes.play = {1};
    sizes.player = {1};
    sizes.entities = {entities.all.size()};
    sizes.doors = {entities.doors.size()};
    sizes.trains = {entities.trains.size()};
    sizes.rotors = {entities.rotors.size()};
    sizes.ambients = {entities.ambients.size()};
    sizes.beams = {entities.beams.size()};
    sizes.renders = {entities.renders.size()};
    sizes.random = {1};
    sizes.signals = {SentSignal::kEach * entities.outputs.size()};
    sizes.on_their_way = {entities.outputs.size()};
    sizes.inputs = {entities.inputs.size()};
    sizes.voices = {Voices::most_in(level)};
    sizes.moved = {entities.all.size()};
    sizes.track_changes = {entities.track_changes.size()};
    sizes.pushables = {entities.pushables.size()};
    sizes.vehicles = {entities.vehicles.size()};
    sizes.monsters = {entities.monsters.size()};
    sizes.scripts = {entities.scripts.size()};
    sizes.emitters = {entities.emitters.size()};
    sizes.bursts = {entities.emitters.empty() ? 0 : Burst::kMost};
    sizes.pieces = {entities.pieces.size()};
    sizes.screen = {1};
    sizes.camera = {1};
    sizes.globals = {1};
    return sizes;
}

LevelState::LevelState(const Level& level, Arena& arena)
    : level_(level), tables_(tables_in(level, arena)) {
    if (arena.is_measuring()) return;
    std::ranges::copy(level.brushes, tables_.brushes.begin());
    std::ranges::copy(level.actors, tables_.actors.begin());
    set_time(level.settings->start_time);
    set_hour(level.land.settings.hour);
    for (uint32_t style = 0; style < kLightStyles; ++style) {
        const Range letters = level.settings->light_styles[style];
        set_style(style, {level.style_letters.data() + letters.first, letters.count});
    }
}

size_t LevelState::bytes_needed(const Level& level) {
    Arena measure;
    tables_in(level, measure);
    return measure.used();
}

void LevelState::assign(StateTables<ConstSpan> tables) {
    std::array<std::span<const std::byte>, kMostStateTables> given;
    tables.for_each_table([next = given.begin()](TableTag /*tag*/, const auto& table) mutable {
        *next++ = std::as_bytes(table);
    });
    tables_.for_each_table(
        [next = given.begin()]<class Record>(TableTag /*tag*/, std::span<Record> own) mutable {
            std::ranges::fill(own, Record{});
            std::ranges::copy(*next++, std::as_writable_bytes(own).begin());
        });
    ++editions_.decals;
    ++editions_.patterns;
}

size_t LevelState::add_decal(uint32_t texture, vec3 origin) {
    std::array<DecalPiece, kPiecesADecal> room;
    const std::span<const DecalPiece> pieces =
        place_decal(level_, brushes(), texture, origin, room);
    for (const DecalPiece& piece : pieces)
        tables_.decals[counters().decals++ % kAddedDecalPieces] = piece;
    ++editions_.decals;
    return pieces.size();
}

bool LevelState::add_light(const PointLight& light) {
    PoolView<PointLight> lights(tables_.lights, counters().lights);
    if (!lights.has_room()) return false;
    lights.add({light.origin, std::min(light.radius, limits::kCoordinate), light.color});
    return true;
}

void LevelState::set_time(float seconds) {
    counters().time = seconds > 0 ? std::min(seconds, kLatestTime) : 0;
}

void LevelState::set_hour(float hour) {
    counters().hour = Daylight::at(hour).hour;
}

std::span<char> LevelState::room_of(uint32_t style) const {
    const size_t room = tables_.patterns.size() / kLightStyles;
    return tables_.patterns.subspan(style * room, room);
}

void LevelState::set_style(uint32_t style, std::string_view pattern) {
    const std::span<char> room = room_of(style);
    std::fill(std::copy_n(pattern.begin(), std::min(pattern.size(), room.size()), room.begin()),
              room.end(), '\0');
    ++editions_.patterns;
}

std::string_view LevelState::pattern_of(uint32_t style) const {
    const std::span<char> room = room_of(style);
    return {room.begin(), std::ranges::find(room, '\0')};
}

Sweep LevelState::trace(vec3 from, vec3 to, float radius) const {
    Sweep first{.end = to};
    if (!level_.nodes.empty())
        first =
            Collision(level_, brushes()).sweep(hull_for(level_.settings->game, radius), from, to);
    const Sweep sweep = sweep_land(level_.land, from, to, radius);
    return sweep.hit() && sweep.fraction < first.fraction ? sweep : first;
}

}  // namespace leafcast
