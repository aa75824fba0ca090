#include "session_class.h"

namespace leafcast::godot {
namespace {

using Node3D = SessionClass::Node3D;

void add_properties(Class<SessionClass>& session) {
    using Self = SessionClass;
    session
        .accessed("map",
                  "The map to play: an imported map, a built [GoldSrcBSP], or a node that contains "
                  "one. Setting it starts a new game.",
                  &Self::set_map, &Self::get_map)
        .accessed("body",
                  "The player's node, which touches triggers, rides lifts and blocks doors. Its "
                  "collision shapes give its size.",
                  &Self::set_body, [](Self& self) { return Node3D{self.link.body.get()}; })
        .accessed(
            "eye", "The node that the player looks from, along its -Z. If null, the body is used.",
            [](Self& self, const Node3D& eye) { self.link.eye = Weak(eye); },
            [](Self& self) { return Node3D{self.link.eye.get()}; })
        .property(
            "walks",
            "If true, the session moves the body and the eye as the game would. If false, your "
            "script moves them, and the level only pushes, carries and teleports the body.",
            &Self::link, &PlayerLink::walks)
        .property("places_body",
                  "If true, the body is moved to the map's player start. If false, it starts where "
                  "it is.",
                  &Self::places_body)
        .property("start_time",
                  "The seconds for which the first level has already run when the session starts.",
                  &Self::start_time)
        .property("shows_texts", "If true, the level's texts and fades are drawn over the view.",
                  &Self::screen, &Stage::Screen::texts)
        .property("shows_health",
                  "If true, health and armour are drawn over the view once they differ from their "
                  "starting values.",
                  &Self::screen, &Stage::Screen::vitals)
        .property("use_shoots",
                  "If true, pressing use with nothing in reach fires a deadly shot. This is for "
                  "games with no weapons.",
                  &Self::controls, &Controls::use_shoots)
        .property("wish",
                  "The movement input. X is to the right and Y is forward, each from -1 to 1. It "
                  "also drives trains.",
                  &Self::wish)
        .property("wants_to_jump", "Whether the jump key is held.", &Self::controls,
                  &Controls::jump)
        .property("wants_to_crouch", "Whether the crouch key is held.", &Self::controls,
                  &Controls::crouch)
        .property("wants_to_use", "Whether the use key is held.", &Self::controls, &Controls::use)
        .property("speed", "The running speed, in map units a second.", &Self::movement,
                  &Movement::speed)
        .property("climb_speed", "The speed on a ladder, in map units a second.", &Self::movement,
                  &Movement::climb_speed)
        .property("jump_speed", "The upward speed at the start of a jump, in map units a second.",
                  &Self::movement, &Movement::jump_speed)
        .property("gravity", "The downward acceleration, in map units a second squared.",
                  &Self::movement, &Movement::gravity)
        .property("acceleration",
                  "The speed gained each second, as a multiple of the wanted speed.",
                  &Self::movement, &Movement::acceleration)
        .property("friction",
                  "The speed lost each second on the ground, as a multiple of the current speed.",
                  &Self::movement, &Movement::friction);
}

void add_methods(Class<SessionClass>& session) {
    using Self = SessionClass;
    session
        .method("step", &Self::step,
                "Advances the game by a sixtieth of a second. The session steps by itself while "
                "its physics processing is on.")
        .method("use", &Self::use, "Presses the use key for the next step.")
        .method("release_keys", &Self::release_keys,
                "Makes any key that is held in the next step count as a new press.")
        .method("fire name", &Self::fire,
                "Triggers every entity with that [code]targetname[/code], and returns how many of "
                "them can be triggered.")
        .method("signal_entity entity", &Self::signal_entity,
                "Triggers one entity, given its node or any descendant. Returns false if the "
                "entity cannot be triggered.")
        .method("damage entity amount", &Self::damage,
                "Damages an entity, given its node or any descendant, such as a ray's collider. "
                "Returns false if the entity cannot be damaged.")
        .method(
            "shoot from to amount", &Self::shoot,
            "Damages the first entity between two global points, and returns its node, or null.")
        .method("hurt_player amount", &Self::hurt_player,
                "Damages the player. Armour absorbs its share.")
        .method("set_health health", &Self::set_health,
                "Sets the player's health, which must be above 0.")
        .method("find name", &Self::find,
                "Returns the nodes of the entities with that [code]targetname[/code].")
        .method("get_progress entity", &Self::get_progress,
                "Returns how far a door, button or platform has moved, from 0 at its starting "
                "position to 1 at the far end.")
        .method("get_time", &Self::get_time, "Returns the current level's clock, in seconds.")
        .method("get_map_name", &Self::get_map_name,
                "Returns the current map's name in lower case, with no folder or extension.")
        .method("get_health", &Self::get_health,
                "Returns the player's health, which starts at 100.")
        .method("get_armor", &Self::get_armor, "Returns the player's armour, which starts at 0.")
        .method("is_grounded", &Self::is_grounded,
                "Returns whether the player stands on something.")
        .method("is_crouching", &Self::is_crouching,
                "Returns whether the player is crouching. Only a player that the session moves can "
                "crouch.")
        .method("is_on_ladder", &Self::is_on_ladder, "Returns whether the player is at a ladder.")
        .method("get_water_depth", &Self::get_water_depth,
                "Returns how deep the player is in water: 0 when dry, 1 to the feet, 2 to the "
                "waist and 3 to the eyes.")
        .method("is_running", &Self::is_running,
                "Returns whether the session has started a map that still exists.")
        .method("save", &Self::save,
                "Returns a save of the player and of every level that has been visited. The game "
                "goes back to it when the player dies.")
        .method("restore save", &Self::restore,
                "Loads the bytes from [method save], changing the map if necessary. If it returns "
                "an error, nothing has changed.");
}

void add_signals(Class<SessionClass>& session) {
    using enum GameEvent::Kind;
    constexpr std::pair<GameEvent::Kind, const char*> kPlain[] = {
        {Fired,
         "Emitted when an entity acts, a door reaches its far end, or a train reaches this "
         "waypoint."},
        {Leaving, "Emitted when a door leaves its starting position."},
        {Home,
         "Emitted when a door is back at its starting position, or a train finds no way on from "
         "this waypoint."},
        {Removed, "Emitted when an entity is broken, used up or killed."},
        {Locked, "Emitted when the player tries an entity that is locked."},
        {Teleported, "Emitted when an entity teleports the player."},
        {Rescued,
         "Emitted when the player was stuck in a wall or fell out of the map, and has been put "
         "back at the start."},
        {Touched,
         "Emitted when the player touches a monster, or an entity of a class that leafcast gives "
         "no behaviour."},
        {Signalled,
         "Emitted when a monster, or an entity of a class that leafcast gives no behaviour, is "
         "triggered."},
        {PickedUp, "Emitted when the player picks up an item."},
        {Hurt,
         "Emitted when an entity hurts the player. The entity is null for a fall or a liquid."},
        {Died, "Emitted when a monster dies, or with a null entity when the player does."},
        {Exit, "Emitted when an entity asks for a level change, before the change."},
        {Autosave, "Emitted when the level saves the game by itself."},
        {Restart, "Emitted when the game is about to go back to the last save."},
        {Ended, "Emitted when the game is over."}};
    for (const auto& [kind, help] : kPlain)
        session.signal<Node3D>(formatted("{} entity", name_of(kind)), help);
    session
        .signal<Node3D, std::string>("printed entity text",
                                     "Emitted when an entity puts text on the screen.")
        .signal<Node3D, int>(
            "music entity track",
            "Emitted when an entity asks for a music track, or for silence with a track of -1.")
        .signal<std::string, Node3D>(
            "event kind entity",
            "Emitted for every event, with the name of that event's own signal as [param kind]. "
            "Three kinds have no signal of their own: [code]arrived[/code] after a level change, "
            "[code]loaded[/code] after a save is loaded, and [code]too_many[/code] when a step's "
            "later events were dropped.")
        .signal<Node3D>("level_changed map",
                        "Emitted when [param map] has replaced the previous map, which is freed.")
        .signal<>("stepped", "Emitted after each step, once the nodes are in their new places.");
}

}  // namespace

void register_session() {
    Class<SessionClass> session(
        "Plays a map by its game's rules. It moves the map's doors, trains and models, switches "
        "its lights, plays its sounds, draws its effects, and follows its exits.");
    add_properties(session);
    add_methods(session);
    add_signals(session);
}

}  // namespace leafcast::godot
