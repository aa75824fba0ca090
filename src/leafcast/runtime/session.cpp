#include "leafcast/runtime/session.h"

namespace leafcast {

Session::Session(const Level& level, Arena& arena, Drawing drawing) : drawing_(drawing) {
    start(level, arena);
}

size_t Session::bytes_needed(const Level& level, Drawing drawing) {
    return (drawing == Drawing::None ? LevelState::bytes_needed(level)
                                     : World::bytes_needed(level)) +
           Play::bytes_needed(level);
}

void Session::start(const Level& level, Arena& arena) {
    play_room_.reset();
    state_ = drawing_ == Drawing::None ? &bare_room_.emplace(level, arena)
                                       : &world_room_.emplace(level, arena);
    play_ = &play_room_.emplace(*state_, arena);
}

SaveFault Session::restore(std::span<const std::byte> save) const {
    const SaveFault fault = read_save(save, *state_);
    if (fault == SaveFault::None) play_->forget_events();
    return fault;
}

void Session::change_level(const Level& next, Arena& arena, std::string_view landmark) {
    const Level kept = next;  // which may be level() itself
    const Traveller traveller = play_->depart(landmark);
    start(kept, arena);
    play_->arrive(traveller);
}

}  // namespace leafcast
