#include "leafcast/runtime/entities/behaviours.h"
#include "leafcast/runtime/entities/emitters.h"

namespace leafcast {
namespace {

/// Returns false if that is the end of it.
bool fly(const EntityStates& game, const Emitter& emitter, PieceState& piece, Actor& actor) {
    constexpr float kBounce = 0.4F;
    constexpr float kSlowest = 40;
    piece.velocity.z -= kPieceGravity * kStep;
    const Sweep sweep = game.collision().sweep_at(kWorld, Hull::Point, actor.origin,
                                                  actor.origin + piece.velocity * kStep);
    actor.origin = sweep.end;
    actor.angles += piece.spin * kStep;
    if (!sweep.hit()) return true;
    if (emitter.burns || sweep.starts_solid) return false;
    piece.velocity = reflect(piece.velocity, sweep.normal) * kBounce;
    if (sweep.normal.z >= kLeastGroundZ && length(piece.velocity) < kSlowest) {
        piece.velocity = vec3(0);
        actor.angles.x = actor.angles.z = 0;
    }
    return true;
}

}  // namespace

void throw_piece(const EntityStates& game, uint32_t emitter, vec3 shift) {
    const Emitter& record = game.game_entities.emitters[emitter];
    const std::span<PieceState> pieces = game.world.tables().pieces;
    PieceState& piece = *std::ranges::min_element(
        pieces.subspan(record.pieces.first, record.pieces.count), {}, &PieceState::until);
    Actor& actor =
        game.world.actors()[game.game_entities.pieces[static_cast<size_t>(&piece - pieces.data())]];
    Random& random = game.random;
    const float now = game.world.time();
    piece = {
        emitter, random.within(record.velocity - record.spread, record.velocity + record.spread),
        random.within(vec3(-250), vec3(250)), now, now + record.life * random.between(0.9F, 1.1F)};
    actor.origin = random.within(record.space.min, record.space.max) + shift;
    actor.body = random.next() % record.bodies;
    actor.skin = record.skin;
    actor.scale = record.scale;
    actor.appearance = record.appearance;
    actor.visible = true;
}

void step_pieces(EntityStates& game) {
    const std::span<PieceState> pieces = game.world.tables().pieces;
    for (uint32_t i = 0; i < pieces.size(); ++i) {
        PieceState& piece = pieces[i];
        if (piece.emitter == kNone) continue;
        Actor& actor = game.world.actors()[game.game_entities.pieces[i]];
        actor.visible = game.world.time() < piece.until &&
                        (piece.velocity == vec3(0) ||
                         fly(game, game.game_entities.emitters[piece.emitter], piece, actor));
        if (!actor.visible) piece = {};
    }
}

}  // namespace leafcast
