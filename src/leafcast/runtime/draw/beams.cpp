#include "leafcast/runtime/draw/beams.h"

#include "leafcast/runtime/draw/animation.h"
#include "leafcast/runtime/draw/draw_states.h"
#include "leafcast/runtime/models/sprite.h"

namespace leafcast {
namespace {

constexpr float kHalfTurn = 3.14159265F;

uint32_t points_along(const Beam& beam, float span) {
    if (beam.is_ring) return kMostBeamPoints;
    if (beam.noise == 0) return 2;
    float count = 3 + span * (beam.noise >= 0.5F ? 0.25F : 0.075F);
    const float closest = 0.707F * beam.half_width;
    if (span < closest * (std::floor(count) - 1)) count = 1 + span / closest;
    return static_cast<uint32_t>(std::clamp(count, 2.0F, float{kMostBeamPoints}));
}

/// A beam takes up to a third of what is left, so that those which follow have their share.
uint32_t most_points(const FrameBudget& budget) {
    constexpr uint32_t kCyclesEach = 3 * Workload::cycles_of(Job::Polygon), kFewest = 6;
    return std::min(std::max(budget.left() / 3 / kCyclesEach, kFewest),
                    budget.left_at_most() / kCyclesEach);
}

/// Both ends are 0, and the middle of each span strays by up to an eighth of its steps.
std::array<float, kMostBeamPoints + 1> noise_from(Random random) {
    std::array<float, kMostBeamPoints + 1> noise{};
    for (uint32_t steps = kMostBeamPoints; steps > 1; steps /= 2) {
        for (uint32_t first = 0; first < kMostBeamPoints; first += steps)
            noise[first + steps / 2] = (noise[first] + noise[first + steps]) / 2 +
                                       static_cast<float>(steps) * random.between(-0.125F, 0.125F);
    }
    return noise;
}

/// Where along its sprite it starts, in repeats. A steady beam scrolls by the square of its rate.
float scroll_of(const Beam& beam, const BeamState& state, float time) {
    constexpr float kAFrame = 0.01F;
    const float since = beam.life == 0 ? time : state.began;
    return glm::fract(beam.scroll * (beam.scroll * since + (time - since) + kAFrame));
}

/// At a part of the way along it. A ring's second axis is level.
vec3 point_on(const Beam& beam, const BeamState& state, float part) {
    if (!beam.is_ring) return mix(state.from, state.to, part);
    const vec3 radius = (state.to - state.from) / 2.0F;
    const vec3 level = unit_or_zero(cross(radius, vec3(0, 0, 1))) * length(radius);
    return state.from + radius * (1 - std::cos(2 * kHalfTurn * part)) +
           level * std::sin(2 * kHalfTurn * part);
}

void add_strip(const Frame& frame, const Beam& beam, const BeamState& state,
               std::span<const vec3> points, FramePools& pools) {
    const DrawState draw_state = beam_draw_state(frame, beam, state);
    const vec4 source = frame.view.source();
    const float scroll = scroll_of(beam, state, frame.time);
    const float repeats =
        distance(state.from, state.to) * (beam.is_ring ? kHalfTurn : 1) / kBeamRepeat;
    const auto side_of = [&](size_t piece) {
        return unit_or_zero(
            cross(points[piece] - points[piece + 1], points[piece] * source.w - vec3(source)));
    };
    const auto edges_at = [&](size_t i) {
        const size_t last = points.size() - 1;
        const vec3 side = beam.half_width * unit_or_zero(side_of(i == 0 ? 0 : i - 1) +
                                                         side_of(std::min(i, last - 1)));
        const float part = static_cast<float>(i) / static_cast<float>(last);
        const float shade = beam.shade == Beam::Shade::FromStart ? part
                            : beam.shade == Beam::Shade::ToEnd   ? 1 - part
                                                                 : 1;
        const float v = scroll + part * repeats;
        return std::array{MeshVertex{points[i] + side, {0, v}, shade},
                          MeshVertex{points[i] - side, {1, v}, shade}};
    };
    const auto add = [&](Triangle triangle) {
        if (!has_area(triangle)) return;
        if (!faces(triangle, source)) std::swap(triangle[1], triangle[2]);
        pools.add_polygon(
            facet_through(triangle, draw_state),
            std::array{triangle[0].position, triangle[1].position, triangle[2].position}, kNone,
            pools.sorted);
    };
    std::array<MeshVertex, 2> before = edges_at(0);
    for (size_t i = 1; i < points.size(); ++i) {
        const std::array<MeshVertex, 2> here = edges_at(i);
        add({before[0], before[1], here[0]});
        add({before[1], here[1], here[0]});
        before = here;
    }
}

}  // namespace

DrawState beam_draw_state(const Frame& frame, const Beam& beam, const BeamState& state) {
    const Playback playback{.start_frame = beam.first_frame,
                            .rate = beam.life == 0 ? 0 : beam.frame_rate};
    return {.texture = image_at(frame.level->model(beam.sprite), playback, frame.time)->texture,
            .tint = {state.color.r, state.color.g, state.color.b, 255},
            .blend = Blend::Additive,
            .shaded = true,
            .depth_slot = DrawState::kTopSlot,
            .is_clear = true};
}

void add_beams(const Frame& frame, const Visibility& visibility, std::span<const BeamState> states,
               FramePools& pools) {
    for (uint32_t index = 0; index < states.size(); ++index) {
        const Beam& beam = frame.level->game_entities.beams[index];
        const BeamState& state = states[index];
        if (!state.shows) continue;
        const float span = distance(state.from, state.to);
        const float swing = beam.noise * span / 50;
        // The noise is never past 16.
        const Box box = Box::around(std::array{state.from, state.to})
                            .grown(std::abs(beam.half_width) + 16 * std::abs(swing) +
                                   (beam.is_ring ? span / 2 : 1));
        if (Frustum(frame.view).rejects(box) || !visibility.sees(*frame.level, box)) continue;

        const uint32_t count = std::min(points_along(beam, span), most_points(pools.reckoned()));
        if (count < 2) continue;
        const auto noise =
            beam.noise == 0 ? std::array<float, kMostBeamPoints + 1>()
                            : noise_from({scrambled(frame_number(frame.time) + scrambled(index))});
        const vec3 aside =
            swing * unit_or_zero(cross(frame.view.eye.forward, state.to - state.from));
        std::array<vec3, kMostBeamPoints> points;
        for (uint32_t i = 0; i < count; ++i) {
            points[i] =
                point_on(beam, state, static_cast<float>(i) / static_cast<float>(count - 1)) +
                aside * noise[(kMostBeamPoints - 1) * i / (count - 1)];
        }
        add_strip(frame, beam, state, std::span(points).first(count), pools);
    }
}

}  // namespace leafcast
