#pragma once

#include <string_view>

#include "leafcast/runtime/draw/frame_pools.h"

namespace leafcast {

/// Text and flat pictures over the view. Each stays until clear(), above those added before it.
///
/// Places count from the upper left, in units of which the picture is kHeight high.
class Overlay {
public:
    static constexpr float kHeight = 480;
    /// Letters and pictures together. More are left out.
    static constexpr uint32_t kMostPieces = 512;

    struct Piece {
        vec2 corner, size;
        vec2 uv_corner, uv_size;
        uint32_t texture;
        Rgba tint;
    };

    Overlay(const Level& level, Arena& arena)
        : font_(level.settings->font), pieces_(arena, kMostPieces) {}

    /// One of the level's textures, or with kNone a plain box. The tint's alpha is its amount.
    void picture(vec2 corner, vec2 size, uint32_t texture, Rgba tint = kWhite);

    /// Lines of ASCII, Font::kLineHeight times `scale` apart. Other bytes show as `?`. Returns the
    /// size that they take.
    vec2 text(vec2 corner, std::string_view text, Rgba color = kWhite, float scale = 2);

    /// Of its widest line.
    [[nodiscard]] float width_of(std::string_view text, float scale = 2) const;

    [[nodiscard]] std::span<const Piece> pieces() const { return pieces_.used(); }

    void clear() { pieces_.clear(); }
    /// How many pieces it has; and to go back to that many.
    [[nodiscard]] uint32_t size() const { return pieces_.size(); }
    void keep(uint32_t count) { pieces_.resize(count); }

    /// Takes the first facets and points of empty pools, so that nothing can crowd it out. Returns
    /// how many facets.
    uint32_t add_to(FramePools& pools, const View& view) const;
    /// Then lists those as the last of the frame's translucent polygons.
    static void put_on_top(FramePools& pools, uint32_t facets);

private:
    const Font& font_;
    Pool<Piece> pieces_;
};

}  // namespace leafcast
