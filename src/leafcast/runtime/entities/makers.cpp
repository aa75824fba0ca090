#include "leafcast/runtime/entities/behaviours.h"

#include "leafcast/runtime/entities/damage.h"

namespace leafcast {
namespace {

/// Whether the player or a living monster stands where the child would appear.
bool is_blocked(const EntityStates& game, const Maker& maker, uint32_t child) {
    constexpr float kRoom = 34;
    const vec3 top = game.entity(maker.owner).origin;
    const Box space{vec3(vec2(top) - kRoom, std::min(top.z, game.entity(child).origin.z)),
                    vec3(vec2(top) + kRoom, top.z)};
    return (!game.player.flying && space.overlaps(game.player_box())) ||
           std::ranges::any_of(game.game_entities.monsters, [&](const Monster& monster) {
               return is_living(game, monster.owner) &&
                      space.overlaps(game.bounds_of(monster.owner));
           });
}

void make_one(EntityStates& game, const Maker& maker) {
    EntityState& state = game.states[maker.owner];
    const Range children = game.traits(maker.owner).children;
    uint32_t alive = 0;
    for (uint32_t child = children.first; child < children.end(); ++child)
        alive += is_living(game, child) ? 1U : 0U;
    if (state.count >= maker.count || alive >= maker.most_alive) return;
    if (children.count > 0 && ((game.entity(children.first).kind == EntityKind::Monster &&
                                is_blocked(game, maker, children.first)) ||
                               !game.make_child(maker.owner)))
        return;
    ++state.count;
    game.fire(maker.owner);
}

}  // namespace

void start_makers(EntityStates& game) {
    for (const Maker& maker : game.game_entities.makers) {
        const GameEntity& entity = game.entity(maker.owner);
        if (entity.name == kNone) game.states[maker.owner].ready = game.signals.after(entity.wait);
    }
}

void step_makers(EntityStates& game) {
    for (const Maker& maker : game.game_entities.makers) {
        EntityState& state = game.states[maker.owner];
        if (!state.on || state.gone || !game.is_ready(maker.owner)) continue;
        state.ready = game.signals.after(game.entity(maker.owner).wait);
        make_one(game, maker);
    }
}

void receive(EntityStates& game, RowOf<Maker> maker, Message message) {
    const Maker& record = game.game_entities.makers[maker.row];
    if (record.is_cyclic) return make_one(game, record);
    if (game.switch_over(message)) game.states[message.entity].ready = 0;
}

}  // namespace leafcast
