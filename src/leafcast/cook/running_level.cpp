#include "leafcast/cook/running_level.h"

namespace leafcast {

Result<void> outcome_of(SaveFault fault) {
    return attempt([&] {
        switch (fault) {
        case SaveFault::None: return;
        case SaveFault::NotASave: refuse(Code::WrongKind, "it is not a save of leafcast's");
        case SaveFault::NewerVersion:
            refuse(Code::UnsupportedVersion, "it was saved by a newer leafcast");
        case SaveFault::OtherLevel:
            refuse(Code::WrongKind,
                   "it is a save of another level, or of another build of this one");
        case SaveFault::Damaged: refuse(Code::BadValue, "the save is cut short or damaged");
        }
    });
}

RunningLevel::RunningLevel(std::vector<std::byte> block, Drawing drawing)
    : block_(std::move(block)) {
    const Level level = Level::in(block_);
    Arena arena = renew_memory(level, drawing);
    session_ = std::make_unique<Session>(level, arena, drawing);
}

Arena RunningLevel::renew_memory(const Level& level, Drawing drawing) {
    const size_t size = Session::bytes_needed(level, drawing);
    // Left untouched, the part that no frame fills costs no memory.
    memory_ = std::make_unique_for_overwrite<std::byte[]>(size);
    return Arena({memory_.get(), size});
}

Buffer RunningLevel::save() const {
    Buffer bytes(session_->save_bytes());
    session_->save(std::as_writable_bytes(std::span(bytes)));
    return bytes;
}

Result<void> RunningLevel::restore(Bytes save) const {
    return attempt([&] {
        const Buffer aligned(save.begin(), save.end());
        require(outcome_of(session_->restore(std::as_bytes(std::span(aligned)))));
    });
}

void RunningLevel::change_level(std::vector<std::byte> block, std::string_view landmark) {
    const Level next = Level::in(block);
    last_memory_ = std::move(memory_);
    Arena arena = renew_memory(next, session_->drawing());
    session_->change_level(next, arena, landmark);
    block_ = std::move(block);
}

RunningPlay::RunningPlay(LevelState& world) : memory_(Play::bytes_needed(world.level())) {
    Arena arena(memory_);
    play_ = std::make_unique<Play>(world, arena);
}

}  // namespace leafcast
