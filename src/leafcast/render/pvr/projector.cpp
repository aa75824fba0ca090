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
    const ScreenBox box = box_round(strip, count);
    const uint32_t columns = tiles_along(box.left, box.right, kWidth);
    return columns == 0 ? 0 : columns * tiles_along(box.top, box.bottom, kHeight);
}

[[gnu::noinline]] Projected Projector::project(const Corner* strip, uint32_t count,
                                               Vertex* out) const {
    uint32_t in_front = 0;
    for (uint32_t i = 0; i < count; ++i)
        in_front += matrix_.apply(strip[i].position).w > near_ ? 1U : 0U;
    if (in_front < count) return in_front == 0 ? Projected() : clip(strip, count, out);
    project_strip(matrix_, strip, count, out);
    return {count, tiles_of(out, count)};
}

[[gnu::noinline]] Projected Projector::clip(const Corner* strip, uint32_t corners,
                                            Vertex* out) const {
    // In the polygon's order.
    std::array<Corner, Stage::kMostCorners> seen;
    for (uint32_t place = 0; place < corners; ++place)
        seen[zigzag(place, corners)] = {matrix_.apply(strip[place].position), strip[place].uv,
                                        strip[place].light};

    std::array<Corner, Stage::kMostCorners> kept;
    uint32_t count = 0;
    const Corner* before = &seen[corners - 1];
    for (const Corner& corner : std::span(seen).first(corners)) {
        // A face that is not quite convex could cross the plane again and again.
        if (count + 2 > kept.size()) break;
        const bool is_in = corner.position.w > near_;
        if (is_in != (before->position.w > near_)) {
            // Always from the inside, so that faces which share the edge agree to the last bit.
            const Corner& in = is_in ? corner : *before;
            const Corner& outside = is_in ? *before : corner;
            const float part = (in.position.w - near_) / (in.position.w - outside.position.w);
            const auto toward = [part](auto from, auto to) { return from + (to - from) * part; };
            kept[count++] = {vec4(toward(vec3(in.position), vec3(outside.position)), near_),
                             toward(in.uv, outside.uv), toward(in.light, outside.light)};
        }
        if (is_in) kept[count++] = corner;
        before = &corner;
    }
    if (count < 3) return {};

    for (uint32_t place = 0; place < count; ++place) {
        const Corner& corner = kept[zigzag(place, count)];
        const float z = reciprocal(corner.position.w);
        out[place] = {kVertex,   corner.position.y * z, corner.position.z * z, z,
                      corner.uv, corner.light};
    }
    out[count - 1].command = kLastVertex;
    return {count, tiles_of(out, count)};
}

}  // namespace leafcast::pvr
