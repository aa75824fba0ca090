#include "playthrough.h"

#include "classes.h"
#include "leafcast/core/limits.h"
#include "leafcast/leaf/block.h"
#include "stored_level.h"

namespace leafcast::godot {
namespace {

Variant maps() {
    return load("runtime/maps.gd");
}

Variant map_in(const Variant& wrapper) {
    Variant map = maps().call("map_in", wrapper);
    if (map.is_nil())
        refuse(Code::WrongKind,
               "{} is not an imported map or a GoldSrcBSP that is built, and holds none",
               wrapper["name"].as<std::string>());
    return map;
}

void run_up(std::vector<std::byte>& block, float seconds) {
    if (!(seconds >= 0 && seconds <= limits::kRunUpSeconds))
        refuse(Code::OverLimit, "start_time must be from 0 to {}", limits::kRunUpSeconds);
    const Level level = Level::in(block);
    if (seconds == 0 || level.start_mode.empty()) return;
    in_block(block, *level.settings).start_time = seconds;
    in_block(block, level.start_mode[0]).runs_up = !level.game_entities.all.empty();
}

}  // namespace

Playthrough::Playthrough(const Variant& map, const Variant& host, float start_time,
                         const std::function<void(const MapScene&, Session&)>& enter)
    : host_(host) {
    std::vector<std::byte> block = block_of(map_in(map));
    run_up(block, start_time);
    RunningLevel first(std::move(block));
    take(map);
    enter(*map_, first.session());
    campaign_.emplace(std::move(first), maps().call("name_of", map_->root()).as<std::string>(),
                      [this](std::string_view name) { return open(name); });
    shown_ = &session();
}

Playthrough::~Playthrough() {
    stage_.reset();
    drop_next();
    if (const Variant root = map_->root(); !root.is_nil() && !is_second_)
        root.call("remove_meta", "_session");
}

void Playthrough::take(const Variant& wrapper) {
    wrapper_ = Weak(wrapper);
    const Variant root = map_.emplace(map_in(wrapper)).root();
    witness_ = Weak(child_of(root, "worldspawn"));
    if (witness_ == Weak()) witness_ = Weak(root);
    is_second_ = !maps().ask("claim", root, host_.get());
    if (is_second_)
        warn("LeafcastSession",
             "another session already runs this map, so this one's doors and lights are not shown");
}

void Playthrough::drop_next() {
    std::exchange(next_, {}).with([](const Variant& node) { node.call("free"); });
}

Result<RunningLevel> Playthrough::open(std::string_view name) {
    return attempt([&] {
        drop_next();
        const Variant wrapper = maps().call("open", name, wrapper_.get());
        if (wrapper.is_nil())
            refuse(Code::CannotRead, "no scene or map of that name is beside this one");
        next_ = Weak(wrapper);
        return RunningLevel(block_of(map_in(wrapper)));
    });
}

void Playthrough::show(Stage::Screen screen) {
    const Variant root = map_->root();
    if (is_second_ || root.is_nil() || !root.ask("is_inside_tree")) return;
    if (!stage_ && root.ask("is_node_ready")) stage_.emplace(*map_, session());
    if (stage_) stage_->follow(screen);
}

bool Playthrough::follow_jump(std::span<const Variant> kept) {
    if (std::exchange(shown_, &session()) == &session()) {
        if (stage_) stage_->note_jump();
        return false;
    }
    stage_.reset();
    const Variant next = std::exchange(next_, {}).get();
    maps().call("replace", wrapper_.get(), next, array_of(kept));
    take(next);
    return true;
}

}  // namespace leafcast::godot
