#include "session_class.h"

#include "leafcast/core/limits.h"
#include "leafcast/runtime/entities/movers.h"

namespace leafcast::godot {

void SessionClass::notify(int32_t what) {
    // Node's numbers.
    constexpr int32_t kPredelete = 1;
    constexpr int32_t kReady = 13;
    constexpr int32_t kPhysicsProcess = 16;
    if (what == kPredelete) stop();
    if (what == kPhysicsProcess) take_step(true);
    if (what != kReady || singleton("Engine").ask("is_editor_hint")) return;
    self().call("set_physics_process", true);
    start();
}

void SessionClass::set_map(const Node3D& map) {
    stop();
    map_ = Weak(map);
    has_failed_ = false;
    if (self().ask("is_node_ready") && !singleton("Engine").ask("is_editor_hint")) start();
}

void SessionClass::set_body(const Node3D& body) {
    link.body = Weak(body);
    obstacles_.reset();
    if (!is_running()) return;
    ready_body();
    link.enter(game_->map(), game_->session(), places_body);
}

/// Puts the body on the player's physics layer, so that the map's areas detect it.
void SessionClass::ready_body() const {
    link.body.with([](const Variant& body) {
        if (body.ask("is_class", "CollisionObject3D"))
            body.set("collision_layer", body["collision_layer"].as<uint32_t>() | kPlayer);
    });
}

void SessionClass::start() {
    const Variant map = map_.get();
    if (game_ || has_failed_ || map.is_nil() || !map.ask("is_inside_tree")) return;
    ready_body();
    has_failed_ = try_to(kName, [&](Warnings& /*warnings*/) {
                      game_ = std::make_unique<Playthrough>(
                          map, self(), start_time, [&](const MapScene& scene, Session& session) {
                              link.enter(scene, session, places_body);
                          });
                  }) != Error::Ok;
}

void SessionClass::stop() {
    obstacles_.reset();
    game_.reset();
}

Playthrough& SessionClass::game() {
    if (!is_running()) stop();
    start();
    if (!game_) refuse(Code::CannotRead, "the session has no map that is in the tree");
    return *game_;
}

void SessionClass::read_nodes() {
    Playthrough& own = game();
    if (own.map().root().ask("is_inside_tree")) link.read(own.map(), own.session());
}

void SessionClass::step() {
    game();
    take_step(false);
}

void SessionClass::take_step(bool by_the_clock) {
    if (!is_running()) stop();
    start();
    if (!game_ || !game_->map().root().ask("is_inside_tree")) return;
    read_nodes();
    Play& own = play();
    const Variant body = link.body.get();
    const bool meets = link.walks && !body.is_nil() && body.ask("is_class", "CollisionObject3D") &&
                       body.ask("is_inside_tree");
    if (meets && !obstacles_) obstacles_.emplace(game_->map(), body, game_->map().root());
    own.set_obstacles(
        meets && obstacles_->look_round(own.player(), game_->session().level().settings->game)
            ? &*obstacles_
            : nullptr);
    own.set_movement(movement);

    Controls asked = controls;
    asked.move = clamp(vec3(wish.y, -wish.x, 0), -1.0F, 1.0F);
    asked.use |= std::exchange(uses_once_, false);
    const float seconds =
        by_the_clock ? self().call("get_physics_process_delta_time").as<float>() : kStep;
    const GameEvents events =
        std::abs(seconds - kStep) < 1e-6F ? own.step(asked) : own.advance(seconds, asked);
    own.set_obstacles(nullptr);
    const Weak alive(self());
    settle(events);
    alive.with([](const Variant& node) { node.call("emit_signal", "stepped"); });
}

SessionClass::Told SessionClass::told_of(const GameEvent& event) const {
    const GameEntities& entities = game_->session().level().game_entities;
    Told told{name_of(event.kind), Weak(game_->map().entity(event.entity))};
    if (event.kind == GameEvent::Kind::Music) told.more = event.track;
    if (event.kind == GameEvent::Kind::Printed)
        told.more = entities.text_of(entities.texts[event.text].letters);
    return told;
}

void SessionClass::tell(const Told& told) const {
    const Weak alive(self());
    const Variant entity = told.entity.get();
    if (const Variant mover = entity.is_nil() ? entity : child_of(entity, "Mover");
        !mover.is_nil() && is_among(told.kind, "fired home"))
        mover.call("emit_signal", "arrived", told.kind == "fired");
    alive.with([&](const Variant& node) {
        node.call("emit_signal", "event", told.kind, told.entity.get());
    });
    alive.with([&](const Variant& node) {
        if (told.more)
            node.call("emit_signal", told.kind, told.entity.get(), *told.more);
        else if (node.ask("has_signal", told.kind))
            node.call("emit_signal", told.kind, told.entity.get());
    });
}

/// Updates the nodes, emits the events' signals, and follows any level change. A signal's handler
/// may do anything to the session, even free it.
void SessionClass::settle(GameEvents events) {
    std::vector<Told> all;
    for (const GameEvent& event : events) all.push_back(told_of(event));
    link.write(game_->map(), game_->session());
    game_->show(screen);
    const Weak alive(self());
    for (const Told& told : all) {
        if (alive.is_there()) tell(told);
    }
    if (!alive.is_there() || !is_running()) return;
    const Result<Campaign::Turn> turn = game_->campaign().follow();
    if (!turn && std::exchange(last_stuck_, turn.error().message) != turn.error().message)
        warn(kName, last_stuck_);
    if (turn == Campaign::Turn::Arrived)
        follow_jump("arrived");
    else if (turn == Campaign::Turn::WentBack)
        follow_jump("loaded");
}

void SessionClass::follow_jump(std::string_view kind) {
    obstacles_.reset();
    const bool is_another = game_->follow_jump(std::array{link.body.get(), self()});
    map_ = Weak(game_->wrapper());
    link.write(game_->map(), game_->session());
    game_->show(screen);
    const Weak alive(self());
    if (is_another) self().call("emit_signal", "level_changed", map_.get());
    if (alive.is_there()) tell({kind});
}

uint32_t SessionClass::fire(const std::string& name) {
    read_nodes();
    const uint32_t count = play().fire(name);
    settle(play().take_events());
    return count;
}

bool SessionClass::signal_entity(const Object<"Node">& entity) {
    read_nodes();
    const bool acts = play().signal(game().map().number_of(entity));
    settle(play().take_events());
    return acts;
}

bool SessionClass::damage(const Object<"Node">& entity, float amount) {
    read_nodes();
    const bool is_hurt = play().damage(game().map().number_of(entity), amount);
    settle(play().take_events());
    return is_hurt;
}

SessionClass::Node3D SessionClass::shoot(vec3 from, vec3 to, float amount) {
    if (!std::isfinite(length(from) + length(to))) refuse(Code::BadValue, "that is no place");
    read_nodes();
    const Placing placing = game().map().placing();
    const Weak hit(game().map().entity(
        play().shoot(placing.game_point(from), placing.game_point(to), amount)));
    settle(play().take_events());
    return {hit.get()};
}

void SessionClass::hurt_player(float amount) {
    read_nodes();
    play().hurt_player(amount);
    settle(play().take_events());
}

void SessionClass::set_health(float health) {
    if (!(health > 0 && health <= limits::kCoordinate))
        refuse(Code::BadValue, "health must be above 0: hurt_player() kills");
    play().player().vitals.health = health;
}

Array SessionClass::find(const std::string& name) {
    const Level& level = game().session().level();
    Array found{array_of()};
    for (uint32_t number = 0; number < level.map_entities.size() && !name.empty(); ++number) {
        const Variant node =
            level.value_of(number, "targetname") == name ? game_->map().entity(number) : Variant();
        if (!node.is_nil()) found.call("append", node);
    }
    return found;
}

float SessionClass::get_progress(const Object<"Node">& entity) {
    const GameEntities& entities = game().session().level().game_entities;
    const uint32_t index = entities.of_entity(game_->map().number_of(entity));
    if (index == kNone || entities.all[index].kind != EntityKind::Door) return 0;
    const uint32_t row = entities.all[index].as<RowOf<Door>>().row;
    return progress_of(entities.doors[row], game_->session().state().tables().doors[row]);
}

Buffer SessionClass::save() {
    read_nodes();
    return game().campaign().save();
}

Error SessionClass::restore(const Buffer& save) {
    read_nodes();
    const Error outcome =
        try_to(kName, [&](Warnings& /*warnings*/) { require(game().campaign().load(save)); });
    if (outcome == Error::Ok) follow_jump("loaded");
    return outcome;
}

}  // namespace leafcast::godot
