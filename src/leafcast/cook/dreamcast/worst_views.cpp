#include "leafcast/cook/dreamcast/worst_views.h"

#include "leafcast/base/bytes.h"
#include "leafcast/cook/dreamcast/host_console.h"

namespace leafcast::dreamcast {
namespace {

/// Where a player comes to rest who appears at a point. A level with no hulls is flown through.
std::optional<vec3> eye_below(const Level& level, vec3 point) {
    constexpr float kReach = 40, kLongestFall = 8192;
    const Contents contents = level.leaves[level.leaf_at(point)].contents();
    if (contents == Contents::Solid || contents == Contents::Sky) return std::nullopt;
    if (!can_be_walked(level) || level.nodes.empty()) return point;
    const Collision world(level, level.brushes.first(1));
    const std::optional<vec3> room = world.room_near(Hull::Standing, point, kReach);
    if (!room) return std::nullopt;
    const Sweep fall = Collision(level, level.brushes)
                           .sweep(Hull::Standing, *room, *room - vec3(0, 0, kLongestFall));
    if (!fall.hit() || fall.starts_solid) return std::nullopt;
    return fall.end + vec3(0, 0, standing_eye_height(level.settings->game));
}

/// Adds to `found` each of `others` that is in the PVS of a place in `found`, until there are no
/// more.
void spread(const Level& level, std::vector<vec3>& found, const std::vector<vec3>& others) {
    Arena measure;
    std::ignore = Visibility(level, measure);
    std::vector<std::byte> memory(measure.used());
    Arena arena(memory);
    Visibility visibility(level, arena);
    std::vector<std::pair<vec3, Child>> unseen;
    unseen.reserve(others.size());
    for (const vec3 eye : others) unseen.emplace_back(eye, ~static_cast<Child>(level.leaf_at(eye)));
    for (size_t next = 0; next < found.size() && !unseen.empty(); ++next) {
        visibility.look_from(level, level.leaf_at(found[next]));
        std::erase_if(unseen, [&](const auto& place) {
            if (visibility.sees(place.second)) found.push_back(place.first);
            return visibility.sees(place.second);
        });
    }
}

/// What a step and the sounds took in the levels that bench/console-sweep ran.
uint32_t other_cycles_of(const Level& level) {
    return 50'000 + 150 * size_of(level.brushes) + 150 * size_of(level.game_entities.all);
}

class ViewSearch {
public:
    explicit ViewSearch(const Level& level) : level_(level), console_(level) {}

    WorstViews run() {
        // A walker's frames may not yet have found the walls that hide things.
        console_.world.set_occlusion(false);
        console_.world.draw_as_console(false);
        look(start_camera(level_));
        for (const vec3 eye : places_to_stand(level_)) look_round(eye, 6, 0);
        for (const vec3 eye :
             {buffers_[0].camera.eye, buffers_[1].camera.eye, heaviest()[0].camera.eye}) {
            for (const float pitch : {-60.0F, -30.0F, 0.0F, 30.0F, 60.0F})
                look_round(eye, 24, pitch);
        }

        // Now as the player would draw them.
        const std::vector<SlowestView> heavy = heaviest();
        console_.world.set_occlusion(true);
        console_.world.draw_as_console();
        console_.world.set_other_cycles(other_cycles_of(level_));
        std::vector<Camera> cameras{pools_.camera};
        pools_.wanted = 0;
        for (WorstView& buffer : buffers_) {
            cameras.push_back(buffer.camera);
            buffer.wanted = 0;
        }
        for (const Camera& camera : cameras) settle({.camera = camera});
        slowest_ = {};
        for (const SlowestView& view : heavy) settle(view);
        if (!pools_.fits()) buffers_.push_back(pools_);
        return {slowest_, buffers_};
    }

private:
    const Frame& draw(const Camera& camera) {
        const Frame& frame = console_.world.build_frame(camera, pvr::kAspect);
        console_.renderer.prepare(frame);
        return frame;
    }

    void note_buffers(const Frame& frame, const Camera& camera) {
        const auto offer = [&](WorstView& view, uint32_t wanted) {
            if (wanted > view.wanted) view = {view.name, view.unit, view.limit, wanted, camera};
        };
        offer(buffers_[0], console_.renderer.counters().wanted.bytes);
        offer(buffers_[1], console_.renderer.counters().wanted.pointers);
        offer(pools_, frame.shortfall);
    }

    void look(const Camera& camera) {
        const Frame& frame = draw(camera);
        note_buffers(frame, camera);
        // Leave out the jobs that are done only on coming to a new leaf.
        Workload work = frame.workload;
        work.set(Job::PvsMark, 0);
        work.set(Job::PvsEntity, 0);
        work.set(Job::LightSource, 0);
        views_.push_back(
            {.unthrifty_cycles = work.cycles() + other_cycles_of(level_), .camera = camera});
    }

    void look_round(vec3 eye, int steps, float pitch) {
        for (int step = 0; step < steps; ++step)
            look({eye,
                  {pitch, 360.0F * static_cast<float>(step) / static_cast<float>(steps), 0},
                  level_.settings->start_fov});
    }

    std::vector<SlowestView> heaviest() {
        constexpr size_t kCandidates = 24;
        std::ranges::stable_sort(views_, std::greater(), &SlowestView::unthrifty_cycles);
        views_.resize(std::min(views_.size(), kCandidates));
        return views_;
    }

    /// Stands there with the clock running, until the budget has found its level; and then takes
    /// the mean.
    void settle(SlowestView view) {
        constexpr uint32_t kFramesToSettle = 24, kFramesTimed = 12;
        for (uint32_t i = 0; i < kFramesToSettle + kFramesTimed; ++i) {
            console_.world.set_time(console_.world.time() + kStep);
            const Frame& frame = draw(view.camera);
            console_.renderer.upload_light();
            if (i < kFramesToSettle) continue;
            note_buffers(frame, view.camera);
            view.cycles += console_.renderer.workload().cycles() / kFramesTimed;
            view.least_pixels = FrameBudget::rung_of(frame.thrift).least_size;
        }
        view.cycles += other_cycles_of(level_);
        view.unthrifty_cycles = std::max(view.unthrifty_cycles, view.cycles);
        if (view.cycles > slowest_.cycles) slowest_ = view;
    }

    const Level& level_;
    HostConsole console_;
    std::vector<WorstView> buffers_{{"vertex buffer", "bytes", pvr::kFrameBudget.bytes},
                                    {"tile lists", "pointers", pvr::kFrameBudget.pointers}};
    WorstView pools_{"frame pools", "left out", 0, 0, start_camera(level_)};
    std::vector<SlowestView> views_;
    SlowestView slowest_;
};

}  // namespace

std::vector<vec3> places_to_stand(const Level& level) {
    constexpr uint32_t kMostPlaces = 2048, kMostSeeds = 256;
    std::vector<vec3> places{level.settings->start_eye}, others;
    for (uint32_t entity = 0; entity < level.map_entities.size() && places.size() < kMostSeeds;
         ++entity) {
        const std::string_view kind = level.value_of(entity, "classname");
        if (!kind.starts_with("info_player") && kind != "info_teleport_destination" &&
            kind != "info_landmark")
            continue;
        if (const auto eye = eye_below(level, level.map_entities[entity].origin))
            places.push_back(*eye);
    }
    const uint32_t leaves = level.settings->vis_leaves;
    for (uint32_t leaf = 1; leaf <= leaves; leaf += 1 + leaves / kMostPlaces) {
        if (const auto eye = eye_below(level, level.box(level.leaves[leaf].box).center()))
            others.push_back(*eye);
    }
    spread(level, places, others);
    // Over some of the ground's fragments, where the most is in sight.
    for (const DrawableTree& tree : level.land.trees) {
        for (uint32_t i = 0; tree.kind == TreeKind::Opaque && i < tree.items.count;
             i += 1 + tree.items.count / 128) {
            const Sphere& sphere = level.land.spheres[tree.first_sphere + i];
            places.push_back(sphere.centre + vec3(0, 0, sphere.radius / 2));
        }
    }
    return places;
}

uint32_t SlowestView::frames_a_second() const {
    return 60 / (1 + (std::max(cycles, 1U) - 1) / FrameBudget::kPromised);
}

WorstViews worst_views_of(const Level& level) {
    return ViewSearch(level).run();
}

}  // namespace leafcast::dreamcast
