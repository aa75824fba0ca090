#pragma once

#include <string_view>

#include "leafcast/runtime/draw/frame_pools.h"

namespace leafcast {

/// Text and flat pictures over the view. Each stays until clear(), above those added before it.
///
/// Coordinates count from the upper left, in units such that the picture is kHeight high.
class Overlay {
public:
    static constexpr float kHeight = 480;
    /// The most letters and pictures together. Any more are left out.
    static constexpr uint32_t kMostPieces = 512;

    struct Piece {
        vec2 corner, size;
        vec2 uv_corner, uv_size;
        uint32_t texture;
        Rgba tint;
    };

    Overlay(const Level& level, Arena& arena)
        : font_(level.settings->font), pieces_(arena, kMostPieces) {}

    /// Adds one of the level's textures, or with kNone a plain box. The tint's alpha is its
    /// opacity.
    void picture(vec2 corner, vec2 size, uint32_t texture, Rgba tint = kWhite);

    /// Adds lines of ASCII, Font::kLineHeight times `scale` apart. Other bytes show as `?`. Returns
    /// the size that they take.
    vec2 text(vec2 corner, std::string_view text, Rgba color = kWhite, float scale = 2);

    /// The width of a text's widest line.
    [[nodiscard]] float width_of(std::string_view text, float scale = 2) const;

    [[nodiscard]] std::span<const Piece> pieces() const { return pieces_.used(); }

    void clear() { pieces_.clear(); }
    /// The number of pieces.
    [[nodiscard]] uint32_t size() const { return pieces_.size(); }
    /// Drops all but the first `count` pieces.
    void keep(uint32_t count) { pieces_.resize(count); }

    /// Adds the pieces' facets and points to pools that are still empty, so that nothing can crowd
    /// them out. Returns the number of facets.
    uint32_t add_to(FramePools& pools, const View& view) const;
    /// Lists the facets from add_to() as the last of the frame's translucent polygons.
    static void put_on_top(FramePools& pools, uint32_t facets);

private:
    const Font& font_;
    Pool<Piece> pieces_;
};

}  // namespace leafcast
