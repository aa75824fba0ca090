#include "leafcast/runtime/draw/overlay.h"

namespace leafcast {

void Overlay::picture(vec2 corner, vec2 size, uint32_t texture, Rgba tint) {
    if (pieces_.has_room() && size.x > 0 && size.y > 0)
        pieces_.add({corner, size, vec2(0), vec2(1), texture, tint});
}

vec2 Overlay::text(vec2 corner, std::string_view text, Rgba color, float scale) {
    const vec2 cell(Font::kCellWidth, Font::kCellHeight);
    vec2 pen(0);
    for (const char letter : text) {
        if (letter == '\n') {
            pen = {0, pen.y + Font::kLineHeight};
            continue;
        }
        const uint32_t glyph = Font::glyph_of(letter);
        if (letter != ' ' && pieces_.has_room() && scale > 0) {
            // A cell has a texel of outline before its letter.
            const vec2 size(std::min(static_cast<float>(font_.advances[glyph] + 1), cell.x - 1),
                            cell.y - 1);
            pieces_.add(
                {corner + (pen - 1.0F) * scale, size * scale,
                 vec2(glyph % Font::kColumns, glyph / Font::kColumns) * cell / float{Font::kSide},
                 size / float{Font::kSide}, font_.texture, color});
        }
        pen.x += static_cast<float>(font_.advances[glyph]);
    }
    return {width_of(text, scale), (pen.y + Font::kLineHeight) * scale};
}

float Overlay::width_of(std::string_view text, float scale) const {
    int width = 0;
    int widest = 0;
    for (const char letter : text) {
        width = letter == '\n' ? 0 : width + font_.advances[Font::glyph_of(letter)];
        widest = std::max(widest, width);
    }
    return static_cast<float>(widest) * scale;
}

// The pieces stand on a pane before the eye, so that a back end needs nothing new to draw them.
uint32_t Overlay::add_to(FramePools& pools, const View& view) const {
    // Far enough that a coordinate's rounding is a small part of a pixel.
    constexpr float kDistance = 64;
    const Transform& eye = view.eye;
    const float distance = view.parallel ? View::kNear + 1 : kDistance;
    const vec2 half = view.half_extent * (view.parallel ? 1 : distance);
    const float unit = 2 * half.y / kHeight;
    const vec3 origin = eye.origin + eye.forward * distance + eye.left * half.x + eye.up * half.y;
    const vec3 right = -eye.left * unit;
    const vec3 down = -eye.up * unit;
    const Projection to_pane =
        Projection{vec4(right, -dot(right, origin)), vec4(down, -dot(down, origin))}.scaled(
            vec2(1 / (unit * unit)));

    for (const Piece& piece : pieces_.used()) {
        const DrawState draw_state{.texture = piece.texture,
                                   .tint = {piece.tint.r, piece.tint.g, piece.tint.b, 255},
                                   .blend = piece.texture == kNone ? Blend::Tint : Blend::Alpha,
                                   .amount = piece.tint.a,
                                   .shaded = piece.texture != kNone,
                                   .depth_slot = DrawState::kOverlay};
        const Facet facet{{-eye.forward, -dot(eye.forward, origin)},
                          to_pane.shifted(-piece.corner)
                              .scaled(piece.uv_size / piece.size)
                              .shifted(piece.uv_corner),
                          {vec4(0, 0, 0, 1), vec4(0)},
                          kNone,
                          0,
                          draw_state};
        const vec3 first = origin + right * piece.corner.x + down * piece.corner.y;
        const vec3 across = right * piece.size.x;
        const vec3 last = first + down * piece.size.y;
        pools.add_polygon(facet, std::array{first, first + across, last + across, last}, kNone,
                          pools.sorted);
    }
    pools.sorted.clear();
    return pools.facets.size();
}

void Overlay::put_on_top(FramePools& pools, uint32_t facets) {
    for (uint32_t i = 0; i < facets; ++i) pools.sorted.add({{4 * i, 4}, i, kNone});
}

}  // namespace leafcast
