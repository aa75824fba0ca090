#include "leafcast/runtime/save.h"

#include "leafcast/level/field_check.h"
#include "leafcast/runtime/draw/animation.h"
#include "leafcast/runtime/draw/decals.h"

namespace leafcast {
namespace {

struct NoteFault {
    bool* is_sound;

    void operator()(const char* /*what*/) const { *is_sound = false; }
};

using SaveCheck = FieldCheck<NoteFault>;
using SavedTables = StateTables<ConstSpan>;

/// The part of a list that is in use.
template <class Record>
std::span<const Record> in_use(const SaveCheck& check, std::span<const Record> table,
                               uint32_t count) {
    check.that(count <= table.size(), "count");
    return table.first(std::min<size_t>(count, table.size()));
}

void check_world(const SaveCheck& check, const Level& level, const SavedTables& saved) {
    const WorldCounters& world = saved.world[0];
    check.that(world.time >= 0 && world.time <= kLatestTime && world.hour >= 0 && world.hour < 24,
               "time");
    check.that(world.decals < kNone - kPiecesADecal, "count");
    check.that(saved.brushes[kWorld].model == kWorld, "world");
    for (const BrushEntity& brush : saved.brushes) check_record(check, level, brush);
    for (const Actor& actor : saved.actors) check_record(check, level, actor);
    for (const DecalPiece& piece :
         saved.decals.first(std::min<size_t>(world.decals, saved.decals.size())))
        check_record(check, level, piece);
    for (const PointLight& light : in_use(check, saved.lights, world.lights)) check.numbers(light);
}

void check_player(const SaveCheck& check, const SavedTables& saved) {
    const PlayCounters& play = saved.play[0];
    const Player& player = saved.player[0];
    check.numbers(play.start_time, play.last_move, play.missed.move);
    check.that(play.owed >= 0 && play.owed < 1 && play.shown >= 0 && play.shown <= 1, "time");
    check.flags(play.missed.jump, play.missed.crouch, play.missed.use, play.use_held);
    check.numbers(player.origin, player.velocity, player.angles, player.eye_height, player.current,
                  player.lent, player.bank, player.leap_left);
    check.index_or_none(player.ground, saved.brushes, "ground");
    check.choice(player.depth, Depth::Eyes);
    check.flags(player.flying, player.crouching, player.on_ladder, player.jump_held, player.wedged);
}

void check_behaviours(const SaveCheck& check, const GameEntities& entities,
                      const SavedTables& saved) {
    for (const EntityState& state : saved.entities) {
        check.numbers(state.place, state.before);
        check.flags(state.on, state.gone, state.moved);
    }
    for (const DoorState& door : saved.doors) {
        check.numbers(door.elapsed);
        check.choice(door.phase, DoorState::Phase::Returning);
        check.flags(door.mirrored, door.felt_player);
    }
    for (const TrainState& train : saved.trains) {
        check.index(train.last, entities.waypoints, "waypoint");
        check.index_or_none(train.goal, entities.waypoints, "waypoint");
        check.numbers(train.speed);
        check.that(train.speed >= 0, "speed");
        check.flags(train.rolling);
    }
    for (const RotorState& rotor : saved.rotors) {
        check.numbers(rotor);
        check.that(rotor.vigour >= 0, "vigour");
    }
    for (const RenderKeys& keys : saved.renders) check_render_keys(check, keys);
    for (const BeamState& beam : saved.beams) {
        check.numbers(beam.from, beam.to, beam.began);
        for (const uint32_t end : {beam.start, beam.end})
            check.index_or_none(end, entities.beam_ends, "end");
        check.flags(beam.shows);
    }
    for (const AmbientState& ambient : saved.ambients) {
        check.numbers(ambient.pitch, ambient.volume);
        check.that(ambient.cycles >= 0 && ambient.cycles <= limits::kCoordinate, "wave");
        check.flags(ambient.fading);
    }
}

void check_lists(const SaveCheck& check, const Level& level, const SavedTables& saved) {
    const GameEntities& entities = level.game_entities;
    const PlayCounters& play = saved.play[0];
    for (const SentSignal& signal : in_use(check, saved.signals, play.signals))
        check.index(signal.output, entities.outputs, "output");
    for (const uint32_t index : in_use(check, saved.moved, play.moved))
        check.that(index < entities.all.size() && entities.all[index].brush != kNone, "entity");
    for (const PlayingVoice& playing : in_use(check, saved.voices, play.voices.playing)) {
        const Voice& voice = playing.voice;
        check.index(voice.sound, level.sounds, "sound");
        check.numbers(voice.origin, voice.volume, voice.pitch, voice.attenuation, playing.position);
    }
}

/// Every save has the first few. Any other may have been added since it was made.
bool have_equal_counts(SavedTables saved, StateTables<MutableSpan> own) {
    bool are_equal = !saved.world.empty() && !saved.play.empty() && !saved.player.empty() &&
                     !saved.decals.empty() && saved.brushes.size() == own.brushes.size() &&
                     saved.actors.size() == own.actors.size();
    own.for_each_table([&](TableTag tag, const auto& table) {
        saved.for_each_table([&](TableTag other, const auto& given) {
            are_equal &= other != tag || given.empty() || given.size() == table.size();
        });
    });
    return are_equal;
}

}  // namespace

uint32_t fingerprint_of(const Level& level) {
    uint32_t sum = 0;
    const auto add = [&](auto table) {
        const std::array sums{sum, checksum_of(std::as_bytes(table))};
        sum = checksum_of(std::as_bytes(std::span(sums)));
    };
    add(level.vertices);
    add(level.keys);
    add(level.key_text);
    add(level.names);
    // Not its header, which has the hour to start at.
    if (!level.land_block.empty()) add(level.land_block.subspan(sizeof(LandHeader)));
    for (uint32_t index = 0; index < level.models.size(); ++index) {
        add(level.model(index).sequences);
        add(level.model(index).bones);
        add(level.rig(index).joints);
    }
    return sum;
}

size_t save_bytes(const LevelState& state) {
    return sizeof(SaveHeader) + pack_tables(state.tables());
}

void write_save(const LevelState& state, std::span<std::byte> out) {
    const std::span<std::byte> block = out.subspan(sizeof(SaveHeader));
    pack_tables(state.tables(), block);
    const SaveHeader header{.level = fingerprint_of(state.level()),
                            .block_bytes = static_cast<uint32_t>(block.size()),
                            .checksum = checksum_of(block)};
    std::ranges::copy(std::as_bytes(std::span(&header, 1)), out.begin());
}

SaveFault read_save(std::span<const std::byte> save, LevelState& state) {
    if (save.size() < sizeof(SaveHeader)) return SaveFault::NotASave;
    const auto& header = *reinterpret_cast<const SaveHeader*>(save.data());
    if (header.magic != SaveHeader::kMagic) return SaveFault::NotASave;
    if (header.version > kSaveVersion) return SaveFault::NewerVersion;
    std::span<const std::byte> block = save.subspan(sizeof(SaveHeader));
    block = block.first(std::min<size_t>(header.block_bytes, block.size()));
    const Directory directory(block);
    if (block.size() != header.block_bytes || checksum_of(block) != header.checksum ||
        !directory.is_tagged() || !directory.fits<SavedTables>())
        return SaveFault::Damaged;

    const Level& level = state.level();
    SavedTables saved;
    directory.point(saved);
    if (header.level != fingerprint_of(level) || !have_equal_counts(saved, state.tables()))
        return SaveFault::OtherLevel;
    bool is_sound = true;
    const SaveCheck check({&is_sound});
    check_world(check, level, saved);
    check_player(check, saved);
    check_behaviours(check, level.game_entities, saved);
    check_lists(check, level, saved);
    if (!is_sound) return SaveFault::Damaged;
    state.assign(saved);
    return SaveFault::None;
}

}  // namespace leafcast
