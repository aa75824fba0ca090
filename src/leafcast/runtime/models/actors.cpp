#include "leafcast/runtime/models/actors.h"

#include "leafcast/runtime/models/actor_painter.h"
#include "leafcast/runtime/models/rig_pose.h"
#include "leafcast/runtime/models/sprite.h"
#include "leafcast/runtime/models/thrifty_actors.h"
#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

/// Whatever way it faces.
Box sprite_bounds(const Level& level, const Model& sprite) {
    float reach = 0;
    for (const SpriteImage& image : sprite.sprite_images) {
        const auto at = [&](float place) {
            return abs(sprite_point(level, image, {{1, 0, 0}, {0, 1, 0}}, vec2(place)));
        };
        reach = std::max(reach, length(max(at(0), at(1))));
    }
    return {vec3(-reach), vec3(reach)};
}

bool is_glow(const Level& level, const Actor& actor) {
    return actor.appearance.glow &&
           level.model_header(actor.model).settings.kind == ModelKind::Sprite;
}

/// Tests only the actor's bounds, and none of its vertices.
bool is_in_view(const Frame& frame, const Frustum& frustum, const Visibility& visibility,
                const Actor& actor, ActorPvsCache& last, Actors& actors) {
    const Level& level = *frame.level;
    // A glow grows with distance, and hides behind walls by its own ray.
    const Frustum* limit = is_glow(level, actor) ? nullptr : &frustum;
    if (actor.model == last.model && actor.origin == last.origin && actor.angles == last.angles &&
        actor.scale == last.scale && actor.playback.sequence == last.sequence &&
        (visibility.still_hides(last.pvs_cache) || (limit && limit->rejects(last.pvs_cache.box)))) {
        return false;
    }
    const Model model = level.model(actor.model);
    Box bounds = actors.bounds_of(level, actor.model, actor.playback.sequence);
    if (bounds.empty()) return false;
    // A controller can swing any part round any joint.
    if (!model.controllers.empty() && actor.playback.controllers != Playback().controllers) {
        bounds = bounds.grown(length(bounds.size()));
    }
    const Transform placement = placement_of(model, actor, frame.time);
    const Box box = placement.to_world(bounds);
    const bool is_steady = !model.settings.spins && model.controllers.empty();
    if (last.pvs_cache.box.min != box.min || last.pvs_cache.box.max != box.max)
        last.pvs_cache = {.box = box, .occluder = last.pvs_cache.occluder};
    last = {actor.origin,
            actor.angles,
            actor.scale,
            is_steady ? actor.model : kNone,
            actor.playback.sequence,
            last.pvs_cache};
    return visibility.sees(level, limit, box, last.pvs_cache) &&
           !(limit && (limit->rejects_squashed_sphere(bounds, placement) ||
                       visibility.is_walled_off(level, box, last.pvs_cache.occluder)));
}

}  // namespace

Actors::Actors(const Level& level, std::span<const Actor> actors, const Capacities& most,
               Arena& arena)
    : all(actors),
      light_sources(arena.take<LightSource>(level.actors.size())),
      pvs_caches(arena.take<ActorPvsCache>(level.actors.size())),
      bounds(arena.take<Box>(most.sequences)),
      has_bounds(arena, most.sequences),
      bones(arena.take<Transform>(most.bones)),
      in_view(arena, level.actors.size()),
      plans(arena.take<ActorPlan>(level.is_for_console() ? level.actors.size() : 0)),
      kept(level, most, arena) {
    std::ranges::fill(plans, ActorPlan());
    for (LightSource& source : light_sources) source.known = false;
    std::ranges::fill(pvs_caches, ActorPvsCache());
    has_bounds.fill(false);
}

Box bounds_through(const Level& level, uint32_t model, uint32_t sequence,
                   std::span<Transform> bones) {
    const Model own = level.model(model);
    if (own.settings.kind == ModelKind::Sprite) return sprite_bounds(level, own);
    return own.settings.kind == ModelKind::Rigged
               ? bounds_of(own, level.rig(model), sequence, bones)
               : bounds_of(own, sequence, bones);
}

Box Actors::bounds_of(const Level& level, uint32_t model_index, uint32_t sequence) {
    const uint32_t slot = level.models[model_index].first_bounds +
                          (sequence < level.model_header(model_index).sequences() ? sequence : 0);
    if (slot < level.sequence_bounds.size()) return level.sequence_bounds[slot];
    if (!has_bounds[slot]) {
        has_bounds.set(slot);
        bounds[slot] = bounds_through(level, model_index, sequence, bones);
    }
    return bounds[slot];
}

Sphere Actors::sphere_of(const Level& level, uint32_t index) {
    const Actor& actor = all[index];
    if (is_glow(level, actor) || actor.playback.controllers != Playback().controllers)
        return {actor.origin, 1e9F};
    const Box box = bounds_of(level, actor.model, actor.playback.sequence);
    return {actor.origin, box.empty() ? 0 : length(max(abs(box.min), abs(box.max)) * actor.scale)};
}

void Actors::consider_all() {
    in_view.clear();
    for (uint32_t index = 0; index < all.size(); ++index) in_view.add(index);
}

void collect_actors(Frame& frame, const Visibility& visibility, std::optional<float> roof_cut,
                    Actors& actors, FramePools& pools) {
    const Level& level = *frame.level;
    const Frustum frustum(frame.view);
    const std::span<const uint32_t> considered = actors.in_view.used();
    actors.in_view.clear();
    for (const uint32_t index : considered) {
        const Actor& actor = actors.all[index];
        if (!actor.visible ||
            !is_in_view(frame, frustum, visibility, actor, actors.pvs_caches[index], actors))
            continue;
        const bool upstairs =
            roof_cut && actor.origin.z > *roof_cut &&
            contents_at(level, {actor.origin.x, actor.origin.y, *roof_cut}) == Contents::Empty;
        if (!upstairs && frame.amount_of(actor, actor.origin) != 0) actors.in_view.add(index);
    }
    // Nearest first: for the depth test, for the sort, and so that a full pool loses the farthest.
    std::ranges::sort(actors.in_view.used(), {}, [&](uint32_t index) {
        return std::pair(frame.view.depth_of(actors.all[index].origin), index);
    });
    actors.kept.begin_frame(pools);
    pools.budget.work.add(Job::Actor, actors.in_view.size());
    if (pools.budget.is_on) return paint_thriftily(frame, actors, pools);
    for (const uint32_t index : actors.in_view.used())
        ActorPainter(frame, actors, index, pools).paint();
}

void warm_up_actors(const Frame& frame, Actors& actors) {
    for (uint32_t index = 0; index < actors.all.size(); ++index) {
        const Actor& actor = actors.all[index];
        light_at(frame, actor.origin, actors.light_sources[index]);
        actors.bounds_of(*frame.level, actor.model, actor.playback.sequence);
    }
}

}  // namespace leafcast
