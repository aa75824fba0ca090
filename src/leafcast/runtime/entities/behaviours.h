// The behaviours: one for each EntityKind, each in the file of its name.
#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

// What each kind does with a signal that its master has let through.
inline void receive(EntityStates& /*game*/, Static /*entity*/, Message /*message*/) {}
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

// As the level starts, and in each step, for all of one kind.
void start_doors(EntityStates& game);
void start_trains(EntityStates& game);
void start_rotors(EntityStates& game);
void start_ambients(EntityStates& game);
void start_beams(EntityStates& game);
void start_relays(EntityStates& game);
void step_doors(EntityStates& game);
void step_trains(EntityStates& game);
void step_rotors(EntityStates& game);
void step_ambients(EntityStates& game);
void step_beams(EntityStates& game);

}  // namespace leafcast
