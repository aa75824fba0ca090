#pragma once

#include "leafcast/core/memory.h"
#include "leafcast/render/pvr/records.h"
#include "leafcast/runtime/frame.h"

namespace leafcast::pvr {

/// A level's lightmaps, in square RGB565 pages of texture memory.
class LightAtlas {
public:
    /// The most luxels that are rebuilt in one frame, if it has the time. Lightmaps past the limit
    /// wait, and go first in a later frame.
    static constexpr uint32_t kMostRelitLuxels = 3000;

    /// Where a surface's lightmap is in the atlas, and what it was last built from.
    struct Place {
        uint32_t watched;  ///< a bit for each of its light styles, modulo 31
        uint16_t page;
        uint8_t exposure;             ///< its Exposure::level()
        bool is_even : 1;             ///< every luxel is alike, so `mean` can stand in for it
        bool is_late : 1;             ///< it is out of date, and waits its turn to be rebuilt
        uint16_t x, y;                ///< its corner in the page, in luxels
        uint32_t mean;                ///< its mean colour as ARGB; 0 if that is brighter than white
        uint32_t edition;             ///< the atlas's edition when it was last found to be right
        std::array<uint32_t, 2> key;  ///< the light_key() that it was built for
    };

    LightAtlas(const Level& level, Arena& arena);

    [[nodiscard]] uint32_t pages() const { return pages_; }
    /// How much texture memory the pages take.
    [[nodiscard]] uint32_t bytes() const { return pages_ * layout_.bytes(); }

    /// Builds every lightmap as it is in this frame, and writes it to `memory`.
    void load(const Frame& frame, TextureMemory memory);

    /// Notes which light styles have changed. Call it in each frame before any call of refreshed().
    void begin(const Frame& frame);

    /// Returns a lit surface's place, having first rebuilt its lightmap if a light style or a
    /// dynamic light has changed it.
    const Place& refreshed(const Frame& frame, uint32_t surface, uint32_t brush) {
        const Place& place = places_[surface];
        if ((place.watched & restless_) != 0 && place.edition != edition_) [[unlikely]]
            rebuild(frame, surface, brush);
        return place;
    }

    /// Writes the lightmaps that were rebuilt to texture memory. The chip should be between frames.
    void upload();

    /// Turns a position in a surface's own luxels into texture coordinates in its page. They are
    /// clamped so that no neighbouring lightmap bleeds in.
    [[nodiscard]] vec2 uv_of(uint32_t surface, vec2 luxel) const;
    /// The RGB by which the lightmap pass would multiply a surface at `uv`, clamped to white.
    [[nodiscard]] uint32_t color_at(const Place& place, vec2 uv) const;

    /// Returns `state` with that page as its texture.
    [[nodiscard]] State textured(const State& state, uint32_t page) const {
        return state.textured(memory_.address + page * layout_.bytes(), layout_, true);
    }

    /// How many luxels have been rebuilt in this frame.
    [[nodiscard]] uint32_t relit_luxels() const { return relit_; }
    /// The frame's work, with that of rebuilding its lightmaps added.
    [[nodiscard]] const Workload& workload() const { return work_; }
    /// How many lightmaps had to wait in this frame.
    [[nodiscard]] uint32_t late_surfaces() const { return late_; }

private:
    void pack();
    void rebuild(const Frame& frame, uint32_t surface, uint32_t brush);

    const Level& level_;
    uint32_t largest_;  ///< the luxels in the largest lightmap
    ChipLayout layout_;
    uint32_t pages_ = 0;
    TextureMemory memory_;
    std::span<Place> places_;
    std::span<uint32_t> spread_;  ///< spread_bits() of each row
    std::span<Rgba> luxels_;
    Pool<uint32_t> waiting_;
    Pool<uint16_t> waiting_luxels_;

    std::array<uint16_t, kLightStyles> first_styles_{};
    std::array<uint16_t, kLightStyles> last_styles_{};
    uint32_t edition_ = 1;  ///< moves on whenever any lightmap may have changed
    bool had_lights_ = false;
    uint32_t changed_ = 0;   ///< a bit for each style that has ever left its first value
    uint32_t restless_ = 0;  ///< a Place is checked if its `watched` has any of these bits
    uint32_t relit_ = 0;
    uint32_t late_ = 0;
    bool serves_only_late_ = false, has_unserved_ = false;
    Workload work_;
    uint32_t most_cycles_ = 0;  ///< rebuilding stops when `work_` reaches this
};

}  // namespace leafcast::pvr
