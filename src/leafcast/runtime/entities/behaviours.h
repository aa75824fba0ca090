// The behaviours: one for each EntityKind, each in the file of its name.
#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

template <class Record, class... Records>
concept IsOneOf = (std::is_same_v<Record, Records> || ...);

// What each kind does with a signal that its master has let through.
template <class Record>
concept IsDeaf =
    IsOneOf<Record, Static, Waymark, Autosave, RuneGate, Gravity, Friction, Item, Charger>;
void receive(EntityStates& /*game*/, IsDeaf auto /*record*/, Message /*message*/) {}
void receive(EntityStates& game, Relay relay, Message message);
void receive(EntityStates& game, Trigger trigger, Message message);
void receive(EntityStates& game, MultiSource source, Message message);
void receive(EntityStates& game, RowOf<Door> door, Message message);
void receive(EntityStates& game, RowOf<Train> train, Message message);
void receive(EntityStates& game, RowOf<Waypoint> waypoint, Message message);
void receive(EntityStates& game, RowOf<Rotor> rotor, Message message);
void receive(EntityStates& game, RowOf<Ambient> ambient, Message message);
void receive(EntityStates& game, Teleport teleport, Message message);
void receive(EntityStates& game, Push push, Message message);
void receive(EntityStates& game, PushSet push, Message message);
void receive(EntityStates& game, PushOnce push, Message message);
void receive(EntityStates& game, Light light, Message message);
void receive(EntityStates& game, Toggled toggled, Message message);
void receive(EntityStates& game, TextureToggle toggle, Message message);
void receive(EntityStates& game, Conveyor conveyor, Message message);
void receive(EntityStates& game, Breakable breakable, Message message);
void receive(EntityStates& game, Decal decal, Message message);
void receive(EntityStates& game, Render render, Message message);
void receive(EntityStates& game, RowOf<Beam> beam, Message message);
void receive(EntityStates& game, Foreign foreign, Message message);
void receive(EntityStates& game, RowOf<Exit> exit, Message message);
void receive(EntityStates& game, CdTrack music, Message message);
void receive(EntityStates& game, Ending ending, Message message);
void receive(EntityStates& game, GlobalSwitch global, Message message);
void receive(EntityStates& game, Retarget retarget, Message message);
void receive(EntityStates& game, Census census, Message message);
void receive(EntityStates& game, Hurt hurt, Message message);
void receive(EntityStates& game, RowOf<Pushable> pushable, Message message);
void receive(EntityStates& game, RowOf<TrackChange> change, Message message);
void receive(EntityStates& game, RowOf<Monster> monster, Message message);
void receive(EntityStates& game, RowOf<Script> script, Message message);
void receive(EntityStates& game, RowOf<Speech> speech, Message message);
void receive(EntityStates& game, RowOf<Maker> maker, Message message);
void receive(EntityStates& game, RowOf<CameraRig> rig, Message message);
void receive(EntityStates& game, RowOf<Fade> fade, Message message);
void receive(EntityStates& game, RowOf<Shake> shake, Message message);
void receive(EntityStates& game, Effect effect, Message message);
void receive(EntityStates& game, Counter counter, Message message);
void receive(EntityStates& game, CounterSet set, Message message);
void receive(EntityStates& game, RowOf<Vehicle> vehicle, Message message);

// What the kinds that have a Zone do with a player who is in it. True if the player is now
// elsewhere.
template <class Record>
bool enter(EntityStates& /*game*/, Record /*record*/, const Zone& /*zone*/) {
    return false;
}
bool enter(EntityStates& game, Relay relay, const Zone& zone);
bool enter(EntityStates& game, Trigger trigger, const Zone& zone);
bool enter(EntityStates& game, Teleport teleport, const Zone& zone);
bool enter(EntityStates& game, Push push, const Zone& zone);
bool enter(EntityStates& game, PushSet push, const Zone& zone);
bool enter(EntityStates& game, PushOnce push, const Zone& zone);
bool enter(EntityStates& game, Foreign foreign, const Zone& zone);
bool enter(EntityStates& game, RowOf<Exit> exit, const Zone& zone);
bool enter(EntityStates& game, Autosave autosave, const Zone& zone);
bool enter(EntityStates& game, CdTrack music, const Zone& zone);
bool enter(EntityStates& game, Ending ending, const Zone& zone);
bool enter(EntityStates& game, Gravity gravity, const Zone& zone);
bool enter(EntityStates& game, Friction friction, const Zone& zone);
bool enter(EntityStates& game, Hurt hurt, const Zone& zone);
bool enter(EntityStates& game, Item item, const Zone& zone);

// What they do in each step for which the use key is held on them.
template <class Record>
void hold(EntityStates& /*game*/, Record /*record*/, uint32_t /*index*/) {}
void hold(EntityStates& game, Charger charger, uint32_t index);
void hold(EntityStates& game, RowOf<Pushable> pushable, uint32_t index);

/// The player has run into a pushable.
void push(EntityStates& game, RowOf<Pushable> pushable, vec3 thrust);
/// Whether the player's touch, at that velocity, breaks a breakable.
bool gives_way(const EntityStates& game, uint32_t index, vec3 thrust);

// As the level starts, and in each step, for all of one kind.
void start_doors(EntityStates& game);
void start_trains(EntityStates& game);
void start_rotors(EntityStates& game);
void start_ambients(EntityStates& game);
void start_beams(EntityStates& game);
void start_relays(EntityStates& game);
void start_track_changes(EntityStates& game);
void start_scripts(EntityStates& game);
void start_makers(EntityStates& game);
void start_emitters(EntityStates& game);
/// In the first step after the player has come, when the global states are those that were brought.
void start_globals(EntityStates& game);

void step_doors(EntityStates& game);
void step_trains(EntityStates& game);
void step_rotors(EntityStates& game);
void step_ambients(EntityStates& game);
void step_beams(EntityStates& game);
void step_track_changes(EntityStates& game);
void step_pushables(EntityStates& game);
void step_vehicles(EntityStates& game);
void step_monsters(EntityStates& game);
void step_scripts(EntityStates& game);
void step_speeches(EntityStates& game);
void step_makers(EntityStates& game);
void step_emitters(EntityStates& game);
void step_pieces(EntityStates& game);
void step_camera(EntityStates& game);
void step_rooms(EntityStates& game);

}  // namespace leafcast
