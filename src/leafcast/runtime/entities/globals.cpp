#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {

void start_globals(EntityStates& game) {
    for (uint32_t i = 0; i < game.states.size(); ++i) {
        if (game.entity(i).kind != EntityKind::GlobalSwitch) continue;
        const auto global = game.entity(i).as<GlobalSwitch>();
        const uint32_t key = game.traits(i).global_state;
        if (global.sets_first && !game.globals.of(key)) game.globals.set(key, global.first);
    }
    for (uint32_t i = 0; i < game.states.size(); ++i) {
        const GameEntity& entity = game.entity(i);
        if (entity.kind == EntityKind::Relay && entity.starts_on && !game.states[i].gone &&
            game.traits(i).global_state != 0 && game.has_its_global(i))
            receive(game, entity.as<Relay>(), {i, Signal::Toggle, kNone});
    }
}

void receive(EntityStates& game, GlobalSwitch global, Message message) {
    using enum GlobalState;
    const uint32_t key = game.traits(message.entity).global_state;
    const GlobalState before = game.globals.of(key).value_or(Off);
    game.globals.set(key, !global.toggles  ? global.gives
                          : before == Dead ? Dead
                          : before == On   ? Off
                                           : On);
}

}  // namespace leafcast
