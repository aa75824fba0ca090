#include "leafcast/survey/best_views.h"

#include <map>

#include "leafcast/runtime/trace.h"
#include "leafcast/survey/viewpoints.h"

namespace leafcast {
namespace {

// Rays go out in columns all round a place. A view takes in the middle one and kWing each side.
constexpr int kRayColumns = 32, kRayRows = 7, kWing = 4;
constexpr float kDegreesAColumn = 360.0F / kRayColumns, kDegreesARow = 9;
constexpr size_t kRaysAView = size_t{2 * kWing + 1} * kRayRows;

/// What one ray meets.
struct Glimpse {
    enum class Kind { Nothing, Sky, Face };

    Kind kind = Kind::Nothing;
    float distance = 0;
    uint32_t texture = kNone, plane = kNone;
    vec3 point{0};
};

struct Prospect {
    Camera camera;
    float score;
    std::vector<vec3> points;  ///< where its rays meet faces
};

Glimpse glimpse(const World& world, vec3 eye, float pitch, float yaw) {
    constexpr float kReach = 16384;
    const Level& level = world.level();
    const vec3 to = eye + Transform::from(vec3(0), {pitch, yaw, 0}).forward * kReach;
    SurfaceHit hit = first_seen_surface(level, eye, to, kWorld);
    // Only the few brush entities that lie before the world's own face need be tried.
    const float part = hit.fraction;
    for_each_brush_along(
        level, world.brushes(), eye, mix(eye, to, part), [&](uint32_t index, vec3 from, vec3 end) {
            const BrushEntity& brush = world.brushes()[index];
            if (index == kWorld || !brush.visible || is_translucent(brush.appearance.blend)) return;
            const SurfaceHit own = first_seen_surface(level, from, end, brush.model);
            if (own.fraction * part < hit.fraction) hit = {own.fraction * part, own.surface};
        });
    if (const Sweep land = level.land.empty() ? Sweep() : world.trace(eye, to);
        land.fraction < hit.fraction) {
        const auto slope =
            static_cast<uint32_t>(1000 + dot(round(4.0F * land.normal), vec3(1, 9, 81)));
        return {Glimpse::Kind::Face, land.fraction * kReach, slope, slope, land.end};
    }
    if (hit.surface == kNone)
        return {level.land.empty() && !reaches_sky(level, eye, normalize(to - eye))
                    ? Glimpse::Kind::Nothing
                    : Glimpse::Kind::Sky};
    const Material& material = level.material_of(hit.surface);
    if (material.kind == MaterialKind::Sky) return {Glimpse::Kind::Sky};
    return {Glimpse::Kind::Face, hit.fraction * kReach, material.texture,
            level.surfaces[hit.surface].plane, mix(eye, to, hit.fraction)};
}

/// The entropy of a tally, in bits. It is 0 if all that was counted is of one kind.
float entropy_of(const std::map<uint32_t, float>& counts, float total) {
    float bits = 0;
    for (const auto& [kind, count] : counts) bits -= count / total * std::log2(count / total);
    return bits;
}

/// From 0 at `poor` to 1 at `good`, either of which may be the greater.
float grade(float value, float poor, float good) {
    return std::clamp((value - poor) / (good - poor), 0.0F, 1.0F);
}

/// Depth and many things are good. A wall in the face or straight ahead, bare sky and the void are
/// bad.
float score_of_shape(std::span<const Glimpse> seen) {
    std::map<uint32_t, float> textures;
    std::map<uint32_t, float> planes;
    float faces = 0;
    float sky = 0;
    float depth = 0;
    float near = 0;
    vec2 moments(0);  // the sums of the distances' logarithms, and of their squares
    for (const Glimpse& each : seen) {
        sky += each.kind == Glimpse::Kind::Sky ? 1 : 0;
        if (each.kind != Glimpse::Kind::Face) continue;
        ++faces;
        ++textures[each.texture];
        ++planes[each.plane];
        const float doublings = std::log2(each.distance + 1);
        depth += grade(doublings, 6, 9.5F);
        moments += vec2(doublings, doublings * doublings);
        near += grade(each.distance, 110, 40);
    }
    if (faces == 0) return 0;
    const auto all = static_cast<float>(seen.size());
    const vec2 mean = moments / faces;
    const float spread = std::sqrt(std::max(mean.y - mean.x * mean.x, 0.0F));
    return (0.1F + depth / faces) * (0.4F + grade(spread, 0.2F, 0.45F)) *
           (0.7F + entropy_of(textures, faces)) * (0.3F + entropy_of(planes, faces)) *
           (0.02F + grade(near / all, 0.45F, 0)) * (0.05F + grade(sky / all, 0.8F, 0.3F)) *
           (0.05F + grade((faces + sky) / all, 0.4F, 1));
}

Prospect prospect_of(const Camera& camera, std::span<const Glimpse> seen) {
    Prospect prospect{camera, score_of_shape(seen), {}};
    for (const Glimpse& each : seen) {
        if (each.kind == Glimpse::Kind::Face) prospect.points.push_back(each.point);
    }
    return prospect;
}

/// Adds the place's own aim, if it has one. Otherwise it adds the best way to look, and the best
/// that shows something else.
void add_prospects(const World& world, const Viewpoint& place, float fov,
                   std::vector<Prospect>& all) {
    constexpr float kTrustInAim = 1.3F;

    const int ways = place.yaw ? 1 : kRayColumns;
    const auto yaw_of = [&](int column) {
        return place.yaw.value_or(0) + kDegreesAColumn * static_cast<float>(column);
    };
    std::vector<Glimpse> rays;
    for (int column = -kWing; column < ways + kWing; ++column) {
        // Past a whole turn, the columns are the first ones again.
        const bool is_repeat = column + kWing >= kRayColumns;
        for (int row = -kRayRows / 2; row <= kRayRows / 2; ++row) {
            const float pitch = place.pitch + kDegreesARow * static_cast<float>(row);
            rays.push_back(is_repeat ? rays[rays.size() - size_t{kRayColumns} * kRayRows]
                                     : glimpse(world, place.eye, pitch, yaw_of(column)));
        }
    }
    std::vector<Prospect> own;
    for (int way = 0; way < ways; ++way) {
        own.push_back(
            prospect_of({place.eye, {place.pitch, yaw_of(way), 0}, fov},
                        std::span(rays).subspan(static_cast<size_t>(way) * kRayRows, kRaysAView)));
        if (place.yaw) own.back().score *= kTrustInAim;
    }
    for (int taken = 0; taken < 2 && !own.empty(); ++taken) {
        const float yaw =
            all.emplace_back(std::ranges::max(own, {}, &Prospect::score)).camera.angles.y;
        std::erase_if(own, [&](const Prospect& each) {
            return std::abs(std::remainder(each.camera.angles.y - yaw, 360.0F)) < 90;
        });
    }
}

/// Light and shapes all over are good. Darkness, glare and blank stretches are bad.
float score_of_look(const Image& picture) {
    constexpr uint32_t kBlock = 3;  // which evens out the grain of textures
    const uint32_t columns = picture.width / kBlock;
    std::vector<vec3> blocks(size_t{columns} * (picture.height / kBlock), vec3(0));
    for (uint32_t y = 0; y < picture.height / kBlock * kBlock; ++y) {
        for (uint32_t x = 0; x < columns * kBlock; ++x) {
            const Rgba pixel = picture.at(x, y);
            blocks[y / kBlock * columns + x / kBlock] += widened(pixel) / float{kBlock * kBlock};
        }
    }
    float lit = 0;
    float edges = 0;
    for (size_t i = columns; i < blocks.size(); ++i) {
        const float light = dot(blocks[i], vec3(0.3F, 0.55F, 0.15F));
        lit += grade(light, 4, 48) * grade(light, 255, 235);
        const vec3 beside = blocks[i % columns == 0 ? i + 1 : i - 1];
        edges += std::sqrt(
            grade(distance(blocks[i], beside) + distance(blocks[i], blocks[i - columns]), 2, 70));
    }
    const auto all = static_cast<float>(blocks.size());
    return (0.02F + lit / all) * (0.02F + edges / all);
}

/// The share of what one view shows that another has shown too.
float overlap(const Prospect& view, const Prospect& other) {
    const auto shared = std::ranges::count_if(view.points, [&](vec3 point) {
        const float reach = distance(point, view.camera.eye) / 4 + 32;
        return std::ranges::any_of(other.points,
                                   [&](vec3 seen) { return distance(point, seen) < reach; });
    });
    return static_cast<float>(shared + 1) / static_cast<float>(view.points.size() + 1);
}

}  // namespace

std::vector<Camera> best_views(World& world, Renderer& renderer, const Camera& start, float aspect,
                               size_t count) {
    constexpr size_t kDrawn = 160;
    constexpr uint32_t kWidth = 96;
    std::vector<Prospect> prospects;
    for (const Viewpoint& place : viewpoints_in(world, start)) {
        const size_t first = prospects.size();
        add_prospects(world, place, start.fov, prospects);
        // In a shaft, or over a platform in the sky, what there is to see lies above or below.
        if (place.yaw || prospects[first].points.size() >= kRaysAView / 4 ||
            glimpse(world, place.eye, 0, 0).kind != Glimpse::Kind::Sky)
            continue;
        for (const float pitch : {-50.0F, 50.0F})
            add_prospects(world, {place.eye, pitch}, start.fov, prospects);
    }
    std::ranges::stable_sort(prospects, std::greater(), &Prospect::score);
    prospects.resize(std::min(prospects.size(), std::max(kDrawn, count)));

    renderer.resize(kWidth,
                    static_cast<uint32_t>(std::clamp(kWidth / aspect, 12.0F, 4.0F * kWidth)));
    for (Prospect& prospect : prospects) {
        renderer.draw(world.build_frame(prospect.camera, aspect));
        prospect.score = (prospect.score + 1e-3F) * score_of_look(renderer.picture());
    }

    std::vector<Camera> views;
    while (views.size() < count && !prospects.empty()) {
        const auto best = std::ranges::max_element(prospects, {}, &Prospect::score);
        const Prospect taken = std::move(*best);
        prospects.erase(best);
        views.push_back(taken.camera);
        for (Prospect& other : prospects) other.score *= 1 - 0.95F * overlap(other, taken);
    }
    return views;
}

}  // namespace leafcast
