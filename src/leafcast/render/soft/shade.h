#pragma once

#include <optional>
#include <span>

#include "leafcast/render/soft/blocks.h"
#include "leafcast/render/soft/mesh_triangle.h"
#include "leafcast/render/soft/texels.h"

namespace leafcast::soft {

enum class Source {
    Plain,  ///< Shading::plain
    Texture,
    SkySide,  ///< a texture at no distance
    Clouds,   ///< two layers on Quake's dome; (u, v, q) is the flattened direction
};

/// How to colour one polygon's pixels in one band. Attributes are given times q = 1/z, which
/// makes them linear on the screen.
struct Shading {
    Source source = Source::Plain;
    Filter filter = Filter::Bilinear;
    Rgba plain = kBlack;

    Gradient q{};
    float least_q = 0;  ///< the least q anywhere on the polygon
    Gradient u{}, v{};  ///< in repeats
    const Texels* texture = nullptr;
    const Texels* near_clouds = nullptr;
    vec2 cloud_drift{0};

    const uint32_t* lightmap = nullptr;  ///< none if unlit
    uint32_t light_width = 0, light_height = 0;
    Gradient s{}, t{};  ///< in luxels
    float light_gain = 1;

    Rgba tint = kWhite;
    bool shaded = false;   ///< by `tint` times s, which may reach 2
    bool colored = false;  ///< each channel has its own shade, and s is red's
    Gradient green{}, blue{};

    const Fog* fog = nullptr;
    bool fogs_in_passes = false;
    Blend blend = Blend::Opaque;
    uint8_t amount = 255;
    std::optional<uint8_t> alpha_cut;  ///< a pixel shows above this
};

/// The triangle that each of a list of blocks belongs to. kListSlack more follow, which may be any.
struct TriangleList {
    const MeshTriangle* const* triangles;
    const ScreenPoint* points;
    uint32_t top;  ///< the band's first row
};

/// A band's colour buffer has this much room before its start, for shade() to work in.
inline constexpr uint32_t kSpareBlocks = 64;

/// Draws the listed pixels into a band's colour buffer. With an alpha cut, it takes the pixels
/// that did not show out of the list's masks. Any `owners` stand in for the Shading's gradients.
void shade(const Shading& shading, std::span<Block> blocks, uint32_t* colors,
           const TriangleList* owners = nullptr);

}  // namespace leafcast::soft
