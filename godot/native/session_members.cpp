#include "session_class.h"

namespace leafcast::godot {
namespace {

using Node3D = SessionClass::Node3D;

void add_properties(Class<SessionClass>& session) {
    using Self = SessionClass;
    session
        .accessed("map",
                  "An imported map, a [GoldSrcBSP] that is built, or a node that holds one. "
                  "Setting it starts a new game.",
                  &Self::set_map, &Self::get_map)
        .accessed("body",
                  "The player: what touches triggers, rides lifts and blocks doors. Its shapes "
                  "give its size.",
                  &Self::set_body, [](Self& self) { return Node3D{self.link.body.get()}; })
        .accessed(
            "eye", "Where the player looks from, along -Z. With none, the body's own origin.",
            [](Self& self, const Node3D& eye) { self.link.eye = Weak(eye); },
            [](Self& self) { return Node3D{self.link.eye.get()}; })
        .property("walks",
                  "The session moves the body and the eye as the game would. Off, your script "
                  "does, and the level only pushes, carries and teleports it.",
                  &Self::link, &PlayerLink::walks)
        .property("places_body", "The body starts at the map's start. Off, it starts where it is.",
                  &Self::places_body)
        .property("start_time",
                  "For how many seconds the first level has run as the session starts.",
                  &Self::start_time)
        .property("shows_texts", "The level's texts and fades are drawn over the view.",
                  &Self::screen, &Stage::Screen::texts)
        .property("shows_health", "So are health and armour, once they are not as at the start.",
                  &Self::screen, &Stage::Screen::vitals)
        .property("use_shoots",
                  "For a game with no weapons: a use that finds nothing in reach is a deadly shot.",
                  &Self::controls, &Controls::use_shoots)
        .property("wish", "X is to the right and Y forward, from -1 to 1. It drives trains too.",
                  &Self::wish)
        .property("wants_to_jump", "Whether that key is held.", &Self::controls, &Controls::jump)
        .property("wants_to_crouch", "Whether that key is held.", &Self::controls,
                  &Controls::crouch)
        .property("wants_to_use", "Whether that key is held.", &Self::controls, &Controls::use)
        .property("speed", "In the map's units a second.", &Self::movement, &Movement::speed)
        .property("climb_speed", "On a ladder.", &Self::movement, &Movement::climb_speed)
        .property("jump_speed", "Upward, as a jump starts.", &Self::movement, &Movement::jump_speed)
        .property("gravity", "In the map's units a second, a second.", &Self::movement,
                  &Movement::gravity)
        .property("acceleration", "Times the wanted speed, a second.", &Self::movement,
                  &Movement::acceleration)
        .property("friction", "Times the speed, a second.", &Self::movement, &Movement::friction);
}

void add_methods(Class<SessionClass>& session) {
    using Self = SessionClass;
    session
        .method("step", &Self::step,
                "A sixtieth of a second. It steps by itself while its physics processing is on.")
        .method("use", &Self::use, "Presses the use key for the next step.")
        .method("release_keys", &Self::release_keys,
                "Whatever is held in the next step counts as a new press.")
        .method("fire name", &Self::fire,
                "Signals every entity with that [code]targetname[/code], and returns how many act.")
        .method("signal_entity entity", &Self::signal_entity,
                "The same for one, by its node or any below that. False if it does not act.")
        .method("damage entity amount", &Self::damage,
                "By its node or any below that, such as what a ray has hit. False if it cannot be "
                "damaged.")
        .method("shoot from to amount", &Self::shoot,
                "Damages the first entity on the way, and returns it; or null.")
        .method("hurt_player amount", &Self::hurt_player, "Armour takes its share.")
        .method("set_health health", &Self::set_health, "It must be above 0.")
        .method("find name", &Self::find,
                "The nodes of the entities with that [code]targetname[/code].")
        .method("get_progress entity", &Self::get_progress,
                "Of a door, button or platform: from 0 at home to 1.")
        .method("get_time", &Self::get_time, "This level's clock, in seconds.")
        .method("get_map_name", &Self::get_map_name, "In lower case, with no folder or extension.")
        .method("get_health", &Self::get_health, "It starts at 100.")
        .method("get_armor", &Self::get_armor, "It starts at 0.")
        .method("is_grounded", &Self::is_grounded, "Whether the player stands on something.")
        .method("is_crouching", &Self::is_crouching, "Of a player that the session moves.")
        .method("is_on_ladder", &Self::is_on_ladder, "Whether the player is at one.")
        .method("get_water_depth", &Self::get_water_depth,
                "0 when dry, and then 1, 2 and 3 for the feet, the waist and the eyes.")
        .method("is_running", &Self::is_running, "Whether it has a map that it could start.")
        .method("save", &Self::save,
                "The player and every level that has been visited. The game goes back to it when "
                "the player dies.")
        .method("restore save", &Self::restore,
                "It changes map if it must. After an error, nothing has changed.");
}

void add_signals(Class<SessionClass>& session) {
    using enum GameEvent::Kind;
    constexpr std::pair<GameEvent::Kind, const char*> kPlain[] = {
        {Fired, "It acted; a door reached its far end."},
        {Leaving, "A door set off."},
        {Home, "A door came back."},
        {Removed, "It was broken, used up or killed."},
        {Locked, "The player tried it in vain."},
        {Teleported, "It took the player."},
        {Rescued, "The player was walled in or fell out, and is back at the start."},
        {Touched, "By the player: a monster, or one of a class that leafcast gives no meaning."},
        {Signalled, "One of those has been named as a target."},
        {PickedUp, "By the player."},
        {Hurt, "The player was: by it, or with null by a fall or a liquid."},
        {Died, "A monster, or with null the player."},
        {Exit, "It asks for another level, which follows."},
        {Autosave, "The game has been saved, to go back to."},
        {Restart, "The game goes back to the last save."},
        {Ended, "The game is over."}};
    for (const auto& [kind, help] : kPlain)
        session.signal<Node3D>(formatted("{} entity", name_of(kind)), help);
    session.signal<Node3D, std::string>("printed entity text", "It put that on the screen.")
        .signal<Node3D, int>("music entity track",
                             "It asks for that track, or with -1 for silence.")
        .signal<std::string, Node3D>("event kind entity",
                                     "Each of the others by its name; and [code]arrived[/code], "
                                     "[code]loaded[/code] and [code]too_many[/code].")
        .signal<Node3D>("level_changed map",
                        "That node has taken the place of the last, which is freed.")
        .signal<>("stepped", "After each step, with the nodes in their new places.");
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
