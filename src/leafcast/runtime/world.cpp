#include "leafcast/runtime/world.h"

#include "leafcast/runtime/draw/animation.h"
#include "leafcast/runtime/draw/beams.h"
#include "leafcast/runtime/draw/capacities.h"
#include "leafcast/runtime/draw/fog.h"
#include "leafcast/runtime/draw/particles.h"
#include "leafcast/runtime/draw/screen.h"
#include "leafcast/runtime/draw/translucency.h"
#include "leafcast/runtime/land/land_trace.h"
#include "leafcast/runtime/trace.h"

namespace leafcast {

World::World(const Level& level, Arena& arena) : World(level, capacities_of(level), arena) {}

World::World(const Level& level, const Capacities& most, Arena& arena)
    : LevelState(level, arena),
      visibility_(level, arena),
      actors_(level, actors(), most, arena),
      decals_(level, arena),
      overlay_(level, arena),
      pools_(level, most, arena),
      kept_(level, arena),
      clusters_(level, arena),
      landscape_(this->level(), arena),
      sky_dome_(level, arena),
      look_(level.settings->look, level.settings->rules) {
    styles_.fill(style_value({}, 0));
    frame_.daylight = Daylight::at(level.land.settings.hour);
}

size_t World::bytes_needed(const Level& level) {
    Arena measure;
    const World world(level, measure);
    return measure.used();
}

/// Brings the frame and the caches up to the state.
void World::follow_state() {
    const WorldCounters& counters = tables().world[0];
    const Editions last = std::exchange(followed_, editions());
    if (last.decals != followed_.decals) {
        decals_.follow(tables().decals, counters.decals);
        kept_.leaf = kNone;
    }
    if (frame_.daylight.hour != counters.hour) frame_.daylight = Daylight::at(counters.hour);
    const uint32_t letter = step_at(counters.time, kStyleLettersASecond, kNone);
    if (std::exchange(style_letter_, letter) != letter || last.patterns != followed_.patterns) {
        for (uint32_t style = 0; style < kLightStyles; ++style)
            styles_[style] = style_value(pattern_of(style), counters.time);
    }
    frame_.time = counters.time;
    frame_.styles = &styles_;
    frame_.lights = tables().lights.first(counters.lights);
    frame_.brushes = brushes();
}

View World::view_of(const Camera& camera, float aspect, bool outside) const {
    View view = View::from(camera, aspect);
    if (view.parallel) {
        const Box& bounds = level().brush_models[kWorld].bounds;
        view.far_distance =
            distance(bounds.center(), camera.eye) + length(bounds.size()) + 2 * View::kNear;
    } else if (!outside) {
        // No player stands outside, so there the game's far plane has no say.
        view.far_distance = level().settings->rules.far_distance;
        if (level().settings->game == Game::Quake && is_liquid(contents_at(level(), camera.eye))) {
            const float squeeze = 0.03F * (std::sin(1.5F * time()) - 1);
            view.half_extent *= vec2(1 + squeeze, 1 - squeeze);
        }
    }
    return view;
}

Sweep World::trace(vec3 from, vec3 to, float radius) const {
    Sweep first = LevelState::trace(from, to, radius);
    for (const Landscape* land : neighbours()) {
        if (!land) continue;
        const Sweep sweep = sweep_land(land->level().land, from, to, radius);
        if (sweep.hit() && sweep.fraction < first.fraction) first = sweep;
    }
    return first;
}

void World::collect_land() {
    size_t count = 0;
    float farthest = 0;
    const float tolerance = std::exchange(frame_.tolerance, frame_.tolerance * land_thrift_);
    for (uint32_t slot = 0; slot < kMostLevels; ++slot) {
        Landscape* land = landscapes_[slot];
        if (!land || land->level().land.empty()) continue;
        lands_[count] = land->collect(frame_, visibility_, slot);
        lands_[count++].edition = land_editions_[slot];
        const Sphere& bounds = land->level().land.settings.bounds;
        farthest =
            std::max(farthest, distance(bounds.centre, frame_.view.eye.origin) + bounds.radius);
    }
    // Beyond all the land, and short of where the back ends keep their backgrounds.
    if (has_sky_dome(level()) && !frame_.view.parallel)
        lands_[count++] = sky_dome_.paint(frame_, std::clamp(1.5F * farthest, 1e5F, 4e6F));
    frame_.lands = std::span(lands_).first(count);
    frame_.tolerance = tolerance;

    FrameBudget& budget = pools_.reckoned();
    for (const LandFrame& land : frame_.lands) {
        for (const std::span<const LandMesh> meshes : {land.solid, land.translucent}) {
            for (const LandMesh& mesh : meshes) {
                budget.work.add(Job::LandPoint, mesh.points.count);
                budget.work.add(Job::LandTriangle, mesh.corners.count / 3);
            }
        }
    }
    // Its meshes morph from one detail to the next, so this does not pop.
    constexpr float kMostLandThrift = 8;
    land_thrift_ =
        std::clamp(land_thrift_ * (budget.left() == 0 ? 1.1F : 0.99F), 1.0F, kMostLandThrift);
}

/// Returns the leaf whose PVS counts.
uint32_t World::begin_frame(const Camera& camera, float aspect, bool keeps) {
    follow_state();
    const bool parallel = camera.parallel_width > 0;
    const uint32_t leaf = parallel ? leaf_of(kSolidLeaf) : level().leaf_at(camera.eye);
    is_outside_ = level().leaves[leaf].contents() == Contents::Solid;
    const uint32_t pvs_leaf = keeps && culling_ == Culling::None ? leaf_of(kSolidLeaf)
                              : camera.pvs_at                    ? level().leaf_at(*camera.pvs_at)
                                                                 : leaf;
    const bool is_in_new_leaf = pvs_leaf != visibility_.leaf();
    visibility_.look_from(level(), pvs_leaf, clusters_.parents());
    visibility_.eye = !occludes_ || is_outside_ || camera.roof_cut || camera.pvs_at
                          ? std::nullopt
                          : std::optional(camera.eye);

    frame_.level = &level();
    frame_.view = view_of(camera, aspect, is_outside_);

    frame_.fog = is_outside_ ? Fog() : fog_at(level(), brushes(), visibility_, camera.eye);
    frame_.view_distance = level().land.settings.view_distance;
    if (has_sky_dome(level()) && frame_.view_distance > 0 && !parallel)
        frame_.fog = haze_of(frame_.daylight, frame_.view_distance);
    frame_.tolerance = kUsualTolerance * frame_.view.half_extent.x / detail_;
    frame_.look = &look_;

    pools_.clear();
    begin_budget(keeps, is_in_new_leaf);
    return pvs_leaf;
}

void World::begin_budget(bool keeps, bool is_in_new_leaf) {
    FrameBudget& budget = pools_.budget;
    budget.is_on = is_for_chip_ && is_thrifty_ && !keeps && !frame_.view.parallel;
    budget.begin(frame_.view, other_cycles_);
    // Occlusion rays are counted before they are cast, so the level of detail allows for the most.
    constexpr uint32_t kMostRays = 16;
    visibility_.rays_left = budget.is_on ? kMostRays : UINT32_MAX;
    budget.work.add(Job::Ray, budget.is_on ? kMostRays : 0);
    const auto entities = static_cast<uint32_t>(brushes().size() + actors().size());
    budget.work.add(Job::Entity, entities);
    budget.work.add(Job::PvsEntity, is_in_new_leaf ? entities : 0);
}

void World::add_effects() {
    add_particles(frame_, visibility_, tables(), pools_);
    sort_translucent(level(), frame_.view.source(), pools_);
    add_beams(frame_, visibility_, tables().beams, pools_);
}

void World::end_frame() {
    frame_.surfaces = pools_.surfaces.used();
    frame_.chains = pools_.chains.first(pools_.surfaces.size());
    frame_.batches = pools_.batches.used();
    frame_.leaves = pools_.leaves;
    frame_.meshes = pools_.meshes.used();
    frame_.mesh_points = pools_.mesh_points.used();
    frame_.facets = pools_.facets.used();
    frame_.points = pools_.points.used();
    frame_.solid_polygons = pools_.solid.used();
    frame_.translucent_polygons = pools_.sorted.used();
    frame_.shortfall = pools_.shortfall;
    FrameBudget& budget = pools_.reckoned();
    if (budget.is_on)
        budget.work.set(Job::Ray, budget.work.count_of(Job::Ray) - visibility_.rays_left);
    budget.end();
    frame_.workload = budget.work;
    frame_.spare_cycles = budget.left();
    frame_.thrift = budget.thrift();
}

const Frame& World::build_frame(const Camera& camera, float aspect) {
    const bool keeps =
        culling_ != Culling::PvsAndFrustum && camera.parallel_width <= 0 && !camera.roof_cut;
    const uint32_t pvs_leaf = begin_frame(camera, aspect, keeps);
    const uint32_t hosts_pieces = overlay_.size();
    if (camera.is_players) {
        show_screen(*this, aspect, overlay_);
        show_vitals(*this, overlay_);
    }
    const uint32_t overlay_facets = overlay_.add_to(pools_, frame_.view);
    overlay_.keep(hosts_pieces);
    Collector collector(frame_, visibility_, decals_, camera.roof_cut, pools_);
    if (keeps) {
        collector.collect(kept_, pvs_leaf);
    } else {
        kept_.leaf = kNone;
        is_for_chip_ && !clusters_.empty() && !frame_.view.parallel && !camera.roof_cut
            ? collector.collect(clusters_)
            : collector.collect();
    }
    level().land.actor_order.empty() ? actors_.consider_all()
                                     : landscape_.cull_actors(frame_, actors_);
    collect_actors(frame_, visibility_, camera.roof_cut, actors_, pools_);
    add_effects();
    Overlay::put_on_top(pools_, overlay_facets);
    collect_land();
    end_frame();
    frame_.kept = keeps ? kept_.counts : Kept();
    frame_.sky_fills_gaps =
        !is_outside_ && !frame_.view.parallel && level().settings->game == Game::HalfLife &&
        level().settings->sky.first_texture != kNone &&
        std::ranges::any_of(frame_.batches,
                            [](const Batch& batch) { return batch.draw_state.is_sky(); });
    return frame_;
}

const Frame& World::build_effects(const Camera& camera, float aspect,
                                  std::span<const uint32_t> actors) {
    begin_frame(camera, aspect, false);
    kept_.leaf = kNone;
    actors_.in_view.clear();
    for (const uint32_t actor : actors) actors_.in_view.add(actor);
    collect_actors(frame_, visibility_, {}, actors_, pools_);
    add_effects();
    end_frame();
    frame_.lands = {};
    frame_.kept = {};
    frame_.sky_fills_gaps = false;
    return frame_;
}

size_t world_bytes(const Level& level) {
    Arena marks;
    const Visibility leaves_and_nodes(level, marks);
    const Bits surfaces(marks, level.surface_count());
    return level.normals.size_bytes() + level.planes.size_bytes() + level.nodes.size_bytes() +
           level.leaves.size_bytes() + level.surfaces.size_bytes() + marks.used();
}

}  // namespace leafcast
