#include "leafcast/render/pvr/projector.h"

namespace leafcast::pvr {
namespace {

[[gnu::always_inline]] inline uint32_t tiles_along(float from, float to, int pixels) {
    const auto end = static_cast<float>(pixels);
    if (!(to > 0 && from < end)) return 0;
    const int first = from > 0 ? static_cast<int>(from) : 0;
    const int last = to < end ? static_cast<int>(to) : pixels - 1;
    return static_cast<uint32_t>(last) / kTileSide - static_cast<uint32_t>(first) / kTileSide + 1;
}

uint32_t tiles_in(const ScreenBox& box) {
    const uint32_t columns = tiles_along(box.left, box.right, kWidth);
    return columns == 0 ? 0 : columns * tiles_along(box.top, box.bottom, kHeight);
}

using Polygon = std::array<Corner, Stage::kMostCorners>;

/// Keeps the part of a polygon whose `height_of(position)` is above 0, by way of the spare one.
/// Returns its corners' count.
template <class HeightOf>
uint32_t keep_inside(Polygon*& polygon, Polygon*& spare, uint32_t corners, HeightOf height_of) {
    const std::span<const Corner> whole(polygon->data(), corners);
    if (std::ranges::all_of(whole,
                            [&](const Corner& corner) { return height_of(corner.position) > 0; }))
        return corners;
    uint32_t count = 0;
    const Corner* before = &whole.back();
    for (const Corner& corner : whole) {
        // A face that is not quite convex could cross the plane again and again.
        if (count + 2 > spare->size()) break;
        const bool is_in = height_of(corner.position) > 0;
        if (is_in != (height_of(before->position) > 0)) {
            // Always from the inside, so that faces which share the edge agree to the last bit.
            const Corner& in = is_in ? corner : *before;
            const Corner& outside = is_in ? *before : corner;
            const float part =
                height_of(in.position) / (height_of(in.position) - height_of(outside.position));
            const auto toward = [part](auto from, auto to) { return from + (to - from) * part; };
            (*spare)[count++] = {toward(in.position, outside.position), toward(in.uv, outside.uv),
                                 toward(in.light, outside.light)};
        }
        if (is_in) (*spare)[count++] = corner;
        before = &corner;
    }
    std::swap(polygon, spare);
    return count;
}

}  // namespace

void Projector::aim(const View& view, const Transform& model, float nearer) {
    const vec2 middle = vec2(kWidth, kHeight) / 2.0F;
    const vec2 zoom = middle / view.half_extent;
    const float scale = 1 / nearer;
    const Transform& eye = view.eye;
    const auto column = [&](vec3 way) {
        const vec3 seen = eye.turn_back(way) * scale;
        return vec4(0, middle * seen.x - zoom * vec2(seen.y, seen.z), seen.x);
    };
    matrix_.load({column(model.forward), column(model.left), column(model.up),
                  column(model.origin - eye.origin)});
    near_ = View::kNear * scale;
    steepest_ = length(vec2(zoom.x, middle.x));
}

[[gnu::noinline]] uint32_t Projector::tiles_of(const Vertex* strip, uint32_t count) {
    return tiles_in(box_round(strip, count));
}

[[gnu::noinline]] Projected Projector::project_in_front(const Corner* strip, uint32_t count,
                                                        Vertex* out) const {
    project_strip(matrix_, strip, count, out);
    const ScreenBox box = box_round(out, count);
    const uint32_t tiles = tiles_in(box);
    if (tiles > 0 && (std::max(box.right, box.bottom) > kGuardBand ||
                      std::min(box.left, box.top) < -kGuardBand)) [[unlikely]]
        return clip(strip, count, out);
    return {count, tiles};
}

[[gnu::noinline]] Projected Projector::project(const Corner* strip, uint32_t count,
                                               Vertex* out) const {
    uint32_t in_front = 0;
    for (uint32_t i = 0; i < count; ++i)
        in_front += matrix_.apply(strip[i].position).w > near_ ? 1U : 0U;
    if (in_front < count) return in_front == 0 ? Projected() : clip(strip, count, out);
    return project_in_front(strip, count, out);
}

[[gnu::noinline]] Projected Projector::clip(const Corner* strip, uint32_t corners,
                                            Vertex* out) const {
    // In the polygon's order.
    Polygon seen;
    Polygon other;
    for (uint32_t place = 0; place < corners; ++place)
        seen[zigzag(place, corners)] = {matrix_.apply(strip[place].position), strip[place].uv,
                                        strip[place].light};

    Polygon* kept = &seen;
    Polygon* spare = &other;
    uint32_t count =
        keep_inside(kept, spare, corners, [near = near_](const vec4& at) { return at.w - near; });
    // A position is (0, x w, y w, w).
    for (const vec2 side : {vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)})
        count = keep_inside(kept, spare, count, [side](const vec4& at) {
            return kGuardBand * at.w + side.x * at.y + side.y * at.z;
        });
    if (count < 3) return {};

    for (uint32_t place = 0; place < count; ++place) {
        const Corner& corner = (*kept)[zigzag(place, count)];
        const float z = reciprocal(corner.position.w);
        out[place] = {kVertex,   corner.position.y * z, corner.position.z * z, z,
                      corner.uv, corner.light};
    }
    out[count - 1].command = kLastVertex;
    return {count, tiles_of(out, count)};
}

}  // namespace leafcast::pvr
