#include "leafcast/runtime/land/land_painter.h"

#include "leafcast/runtime/draw/draw_states.h"

namespace leafcast {
namespace {

/// More than the console could draw; and on a desktop, than anyone would wait for.
uint32_t held_for(const Level& level, uint32_t wanted, uint32_t on_console) {
    return std::min(wanted, level.is_for_console() ? on_console : 256 * on_console);
}

// These are by themselves, so that they have all the registers.

[[gnu::noinline]] void unpack(const Fragment fragment, std::span<const FragmentPoint> stored,
                              const Argb* colors, LandPoint* out) {
    for (const FragmentPoint& point : stored)
        *out++ = {fragment.position_of(point), fragment.uv_of(point), colors[point.color]};
}

[[gnu::noinline]] void unpack_placed(const Fragment& fragment,
                                     std::span<const FragmentPoint> stored,
                                     const Transform& placement, const Argb* colors,
                                     const uint16_t* own_colors, LandPoint* out) {
    const LoadedMatrix matrix(
        {vec4(placement.forward * fragment.grain, 0), vec4(placement.left * fragment.grain, 0),
         vec4(placement.up * fragment.grain, 0), vec4(placement.to_world(fragment.origin), 0)});
    const Fragment own = fragment;
    for (const FragmentPoint& point : stored) {
        const vec3 place = glm::ivec3(point.place[0], point.place[1], point.place[2]);
        *out++ = {matrix.apply(vec4(place, 1)), own.uv_of(point), colors[*own_colors++]};
    }
}

}  // namespace

LandPools::LandPools(const Level& level, Arena& arena)
    : points(arena, held_for(level, level.land.settings.frame_points, 32768)),
      meshes(arena, held_for(level, level.land.settings.frame_meshes, 4096)) {}

std::array<MorphBand, kDetails - 1> MorphBand::all_for(const LandSettings& land, float tolerance) {
    constexpr float kStart = 0.6F;
    constexpr float kNever = 1e15F;
    const auto end_for = [&](float error) {
        return tolerance > 0 ? std::clamp(error / tolerance, 1.0F, kNever) : kNever;
    };
    const float fine = end_for(land.errors[1]);
    const float coarse = std::max(end_for(land.errors[0]), fine / kStart);
    return {{{kStart * coarse, coarse}, {kStart * fine, fine}}};
}

LandPainter::LandPainter(const Frame& frame, const Level& level, std::span<const Argb> colors,
                         LandPools& pools)
    : frame_(frame),
      level_(level),
      land_(level.land),
      colors_(colors.data()),
      pools_(pools),
      bands_(MorphBand::all_for(land_.settings, frame.view.parallel ? 0 : frame.tolerance)) {}

float LandPainter::nearest_of(const Sphere& sphere) const {
    const vec3 offset = sphere.centre - frame_.view.eye.origin;
    const float square = dot_add(offset, offset, 1e-6F);
    return frame_.view.parallel ? 0 : square * inverse_root(square) - sphere.radius;
}

LandPoint* LandPainter::add_mesh(const Fragment& fragment, uint32_t detail, const Sphere& sphere) {
    if (fragment.triangles[detail] == 0) return nullptr;
    const Range points{pools_.points.size(), fragment.points[detail]};
    if (!pools_.meshes.has_room() || !pools_.points.has_room(points.count)) {
        ++pools_.shortfall;
        return nullptr;
    }
    const LandCoat& coat = land_.coats[fragment.coat];
    if (coat_ != fragment.coat) draw_state_ = land_draw_state(level_, coat);
    coat_ = fragment.coat;
    const Transform& eye = frame_.view.eye;
    // The margin is for rounding.
    const bool clips =
        dot(sphere.centre - eye.origin, eye.forward) < sphere.radius + 2 * View::kNear;
    LandMesh& mesh = pools_.meshes.add();
    mesh.draw_state = draw_state_;
    mesh.points = points;
    mesh.corners = fragment.corners_of(detail);
    mesh.two_sided = coat.two_sided;
    mesh.clips = clips;
    pools_.points.resize(points.end());
    return &pools_.points[points.first];
}

// Where a point ends up depends on nothing but itself, its parents and the eye. So every fragment
// that has it agrees, and no crack can open.
[[gnu::noinline]] void LandPainter::morph(const FragmentPoint* stored, Range run, MorphBand band,
                                          LandPoint* points) const {
    // The last hundredth is skipped, so that no rounding leaves a point short at the band's end.
    constexpr float kArrived = 0.99F;
    const vec3 eye = frame_.view.eye.origin;
    const float start = band.start * band.start;
    const float rate = 1 / (band.end * band.end - start);
    for (uint32_t i = run.first; i < run.end(); ++i) {
        LandPoint& point = points[i];
        const vec3 offset = point.position - eye;
        const float part = (dot_add(offset, offset, 0) - start) * rate;
        if (!(part > 0)) continue;
        const LandPoint& parent = points[stored[i].parent];
        if (part > kArrived) {
            point = parent;
        } else {
            point = {point.position + (parent.position - point.position) * part,
                     point.uv + (parent.uv - point.uv) * part,
                     mixed(point.color, parent.color, part_of(part))};
        }
    }
}

void LandPainter::add_fragment(uint32_t index, const Sphere& sphere, TreeKind kind) {
    const Fragment& fragment = land_.fragments[index];
    // Past a band, its points all lie on their parents: the coarser detail is the very same shape.
    const float nearest = nearest_of(sphere);
    uint32_t detail = 0;
    while (detail < bands_.size() && nearest < bands_[detail].end) ++detail;
    LandPoint* points = add_mesh(fragment, detail, sphere);
    if (!points) return;
    const auto stored = land_.points.subspan(fragment.first_point, fragment.points[detail]);
    unpack(fragment, stored, colors_, points);
    if (kind == TreeKind::Backdrop) {
        pools_.meshes.used().back().draw_state.is_clear = true;
        if (!frame_.fog.present()) return;
        // Fog would hide it, so it takes an even haze.
        constexpr uint32_t kHaze = 150;
        for (LandPoint& point : std::span(points, stored.size()))
            point.color = mixed(point.color, argb(frame_.fog.color), kHaze);
        return;
    }
    for (uint32_t i = 0; i < detail; ++i) {
        if (nearest + 2 * sphere.radius > bands_[i].start)
            morph(stored.data(),
                  {fragment.points[i], uint32_t{fragment.points[i + 1]} - fragment.points[i]},
                  bands_[i], points);
    }
}

void LandPainter::add_instance(uint32_t index, const Sphere& sphere) {
    const Instance& instance = land_.instances[index];
    const Prototype& prototype = land_.prototypes[instance.prototype];
    const float unseen = nearest_of(sphere) * frame_.tolerance / 2;  // since it does not morph
    if (2 * sphere.radius < unseen) return;
    uint32_t detail = 0;
    while (detail < prototype.errors.size() && prototype.errors[detail] * instance.scale >= unseen)
        ++detail;
    const Transform placement = instance.placement();
    const uint16_t* own_colors = land_.instance_colors.data() + instance.first_color;
    for (const Fragment& fragment :
         land_.fragments.subspan(prototype.fragments.first, prototype.fragments.count)) {
        if (LandPoint* points = add_mesh(fragment, detail, sphere))
            unpack_placed(fragment,
                          land_.points.subspan(fragment.first_point, fragment.points[detail]),
                          placement, colors_, own_colors, points);
        own_colors += fragment.points.back();
    }
}

}  // namespace leafcast
