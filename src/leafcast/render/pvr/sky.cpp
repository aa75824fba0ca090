// The Painter's part for the sky. The chip cannot map a texture by direction on a face at its own
// depth, so the sky lies behind everything, and its faces are not drawn.
#include "leafcast/runtime/draw/sky.h"

#include "leafcast/render/pvr/painter.h"

namespace leafcast::pvr {
namespace {

constexpr uint32_t kUntinted = grey(255);

State backdrop() {
    return {List::Opaque, Factor::One, Factor::Zero, DepthTest::NearerOrEqual, Fogging::None};
}

State veil() {
    return {List::Translucent, Factor::Alpha, Factor::InverseAlpha, DepthTest::NearerOrEqual,
            Fogging::None};
}

}  // namespace

void Painter::paint_sky() {
    const Sky& sky = level_.settings->sky;
    if (sky.kind == SkyKind::Box) {
        paint_sky_box();
    } else {
        paint_clouds(0, backdrop());
        paint_clouds(1, veil());
    }
    const Fog& fog = frame_->fog;
    if (!fog.present() || fog.sky_clear >= 1) return;
    const auto thickness = static_cast<uint8_t>(255 * (1 - std::max(fog.sky_clear, 0.0F)));
    stage_.use({veil(), {}, argb({fog.color.r, fog.color.g, fog.color.b, thickness})}, true);
    Vertex* out = stage_.room();
    for (const vec2 corner : {vec2(0, 0), vec2(kWidth, 0), vec2(0, kHeight), vec2(kWidth, kHeight)})
        *out++ = {corner == vec2(kWidth, kHeight) ? kLastVertex : kVertex,
                  corner.x,
                  corner.y,
                  4 * kSkyDepth,
                  vec2(0),
                  vec2(0)};
    stage_.add(4, kTiles);
}

void Painter::paint_sky_box() {
    // Near enough that what the near plane leaves of it has no vast coordinates.
    constexpr float kDistance = 16 * View::kNear;
    // About the eye itself, whose place would only add rounding.
    View view = frame_->view;
    view.eye.origin = vec3(0);
    projector_.aim(view, {});
    uint32_t texture = level_.settings->sky.first_texture;
    for (const SkySide& side : sky_sides()) {
        const std::span<Corner> corners = loose_.first(4);
        for (uint32_t i = 0; i < corners.size(); ++i) {
            const vec2 uv(static_cast<int>(i % 2), static_cast<int>(i / 2));
            corners[i] = {
                vec4((side.out + side.right * (2 * uv.x - 1) + side.down * (2 * uv.y - 1)) *
                         kDistance,
                     1),
                uv, vec2(0)};
        }
        stage_.use({textured(backdrop(), texture++), {}, kUntinted}, true);
        Vertex* vertices = stage_.room();
        const auto [count, tiles, is_speck] = projector_.project(corners.data(), 4, vertices);
        // All that shows of it is at least half as far as kDistance.
        for (Vertex& vertex : std::span(vertices, count)) vertex.z *= kSkyDepth * kDistance;
        if (tiles > 0) stage_.add(count, tiles);
    }
    projector_.aim(frame_->view, {});
}

/// On a grid over the screen, with the dome worked out at each crossing.
void Painter::paint_clouds(uint32_t layer, const State& state) {
    constexpr int kColumns = 10;
    constexpr int kRows = 10;
    const View& view = frame_->view;
    const float drift = cloud_drift(frame_->time)[static_cast<int>(layer)];
    const auto vertex_at = [&](int column, int row) {
        const vec2 place = vec2(column, row) / vec2(kColumns, kRows);
        const vec2 slope = (2.0F * place - 1.0F) * view.half_extent;
        const vec3 ray = view.eye.turn({1, -slope.x, -slope.y}) * vec3(1, 1, kCloudFlattening);
        return Vertex{kVertex,
                      place.x * kWidth,
                      place.y * kHeight,
                      layer == 0 ? kSkyDepth : 2 * kSkyDepth,
                      vec2(ray) * (kCloudRepeats * inverse_root(dot(ray, ray))) + drift,
                      vec2(0)};
    };
    stage_.use({textured(state, level_.settings->sky.first_texture + layer), {}, kUntinted}, true);
    for (int row = 0; row < kRows; ++row) {
        constexpr int kCount = 2 * (kColumns + 1);
        Vertex* out = stage_.room();
        for (int i = 0; i < kCount; ++i) out[i] = vertex_at(i / 2, row + i % 2);
        out[kCount - 1].command = kLastVertex;
        stage_.add(kCount, Projector::tiles_of(out, kCount));
    }
}

}  // namespace leafcast::pvr
