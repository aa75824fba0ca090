// Cel shading: three flat tones with sharp edges. A triangle is cut where the tone changes, so a
// back end needs nothing new to draw it, and it may still have a texture.
#pragma once

#include "leafcast/runtime/draw/draw_state.h"

namespace leafcast {

// The two edges between the tones, as cosines of the angle between a normal and the way to the
// light.
inline constexpr std::array kCelEdges{0.05F, 0.6F};
/// Each tone is as bright as a smoothly shaded skin is at these cosines.
inline constexpr std::array kCelFacings{-0.45F, 0.2F, 0.9F};

using CelTones = std::array<float, kCelFacings.size()>;

inline uint32_t cel_tone_of(float facing) {
    return facing < kCelEdges[0] ? 0 : facing < kCelEdges[1] ? 1 : 2;
}

/// A corner of a piece, which is `part` of the way from one of the triangle's corners to another.
/// It is always measured from the darker, so that triangles which share the edge agree.
struct CelCorner {
    uint32_t from, to;
    float part;
};

/// Calls `visit(tone, corners)` for each convex piece of a triangle whose corners have those
/// cosines.
template <class Visit>
void for_each_cel_piece(const std::array<float, 3>& facings, Visit visit) {
    const std::array tones{cel_tone_of(facings[0]), cel_tone_of(facings[1]),
                           cel_tone_of(facings[2])};
    std::array<std::array<CelCorner, 5>, kCelFacings.size()> pieces;
    std::array<size_t, kCelFacings.size()> counts{};
    for (uint32_t from = 0; from < 3; ++from) {
        const uint32_t to = from == 2 ? 0 : from + 1;
        pieces[tones[from]][counts[tones[from]]++] = {from, from, 0};
        const bool rises = tones[from] < tones[to];
        const uint32_t dark = rises ? from : to;
        const uint32_t bright = rises ? to : from;
        for (uint32_t tone = tones[from]; tone != tones[to]; rises ? ++tone : --tone) {
            const uint32_t edge = rises ? tone : tone - 1;
            const float part =
                (kCelEdges[edge] - facings[dark]) / (facings[bright] - facings[dark]);
            for (const uint32_t side : {edge, edge + 1})
                pieces[side][counts[side]++] = {dark, bright, part};
        }
    }
    for (uint32_t tone = 0; tone < pieces.size(); ++tone) {
        if (counts[tone] > 0)
            visit(tone, std::span<const CelCorner>(pieces[tone].data(), counts[tone]));
    }
}

/// Calls `visit(triangle)` for the same pieces, as triangles. The given triangle's shades are
/// cosines, and the pieces' are taken from `tones`.
template <class Visit>
void for_each_cel_triangle(const Triangle& triangle, const CelTones& tones, Visit visit) {
    for_each_cel_piece({triangle[0].shade, triangle[1].shade, triangle[2].shade},
                       [&](uint32_t tone, std::span<const CelCorner> corners) {
                           const auto vertex = [&](size_t i) {
                               const auto [from, to, part] = corners[i];
                               const MeshVertex& a = triangle[from];
                               const MeshVertex& b = triangle[to];
                               return MeshVertex{
                                   a.position + (b.position - a.position) * part,
                                   a.uv + (b.uv - a.uv) * part, tones[tone],
                                   rgba_of(mixed(argb(a.color), argb(b.color), part_of(part)))};
                           };
                           for (size_t i = 2; i < corners.size(); ++i)
                               visit(Triangle{vertex(0), vertex(i - 1), vertex(i)});
                       });
}

}  // namespace leafcast
