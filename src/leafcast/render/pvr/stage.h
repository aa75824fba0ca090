#pragma once

#include "leafcast/core/limits.h"
#include "leafcast/core/memory.h"
#include "leafcast/render/pvr/vertex.h"
#include "leafcast/runtime/frame.h"

namespace leafcast::pvr {

/// A strip that is lit by a lightmap.
struct LitStrip {
    static constexpr uint16_t kEnd = UINT16_MAX;

    uint32_t at;  ///< its first vertex's offset in bytes: the SH-4 is slow to scale and widen
    uint16_t count;
    uint16_t next_on_page;  ///< the next strip that the same page lights, or kEnd
    uint32_t light;         ///< the vertex colour of its lightmap pass
    uint32_t color;         ///< the vertex colour of its first pass

    [[nodiscard]] const Vertex* among(const Vertex* all) const {
        return reinterpret_cast<const Vertex*>(reinterpret_cast<const std::byte*>(all) + at);
    }
};

/// Strips that share a state, and the passes that follow the first.
struct Draw {
    State state;
    State glow;  ///< for the pass over its fullbright texels, if it `glows`
    uint32_t color;
    bool shaded = false;  ///< each vertex has its own colour or shade
    bool lit = false;
    bool glows = false;
    bool fogged_late = false;  ///< fog is a last pass, since the other passes would darken it
    Range vertices{};
    Range lit_strips{};
};

/// A frame's strips, ready to send. A list cannot be reopened and an overflow cannot be undone, so
/// nothing is sent until all is here and known to fit.
class Stage {
public:
    /// The most vertices that one strip may have.
    static constexpr uint32_t kMostCorners = limits::kFaceCorners + 32;

    explicit Stage(Arena& arena);

    /// Sets what a frame may cost, which must be at most kFrameBudget.
    void set_budget(Cost budget) { budget_ = budget; }

    /// Calls `draw()`, which adds the frame's strips. If they do not fit, it calls it again to
    /// see how their cost lies with distance, and once more to take the nearest.
    template <class Draw>
    void fill(Draw draw) {
        // A frame after one that was too full is likely to be so too.
        Mode mode = dropped_ > 0 ? Mode::Survey : Mode::All;
        do {
            begin(mode);
            draw();
            mode = next_mode();
        } while (mode != Mode::All);
    }

    /// Sets how the strips that follow are drawn. If they are `vital`, they are kept however far
    /// away they are.
    void use(const Draw& draw, bool vital = false);

    /// Where to write the next strip. There is room for kMostCorners vertices.
    [[nodiscard]] Vertex* room() const { return room_; }

    /// Takes the strip that was written to room(). Returns false if it is dropped.
    [[gnu::always_inline]] bool add(uint32_t count, uint32_t tiles) {
        const Cost cost = Cost::of_strip(count, tiles);
        if (!cost.fits(free_)) [[unlikely]]
            return add_with_care(count, cost);
        free_ = free_ - cost;
        room_ += count;
        return true;
    }

    /// Whether that much more can be taken with no check of each strip.
    [[nodiscard]] bool is_free(Cost cost) const { return cost.fits(free_); }

    /// Takes the strips that were written from room() up to `end`, with no check. is_free() must
    /// have allowed their Cost::of_small_strips().
    [[gnu::always_inline]] void add_small_strips(Vertex* end, uint32_t strips) {
        free_ = free_ - Cost::of_small_strips(strips, static_cast<uint32_t>(end - room_));
        room_ = end;
    }
    [[gnu::always_inline]] void add_small_triangles(Vertex* end) {
        add_small_strips(end, static_cast<uint32_t>(end - room_) / 3);
    }

    /// Adds a LitStrip for the strip that was just taken, whose draw is lit. Returns its index.
    [[gnu::always_inline]] uint16_t add_lit(uint32_t count, uint16_t next_on_page, uint32_t light,
                                            uint32_t color) {
        return static_cast<uint16_t>(
            lit_strips_.add({static_cast<uint32_t>(reinterpret_cast<std::byte*>(room_ - count) -
                                                   reinterpret_cast<std::byte*>(vertices_.data())),
                             static_cast<uint16_t>(count), next_on_page, light, color}));
    }

    [[nodiscard]] std::span<const LitStrip> lit_strips() const { return lit_strips_.used(); }
    [[nodiscard]] const Vertex* vertices() const { return vertices_.data(); }
    [[nodiscard]] std::span<const Draw> draws() const { return draws_.used(); }

    [[nodiscard]] Cost taken() const { return budget_ - left_; }
    /// What the frame would have cost if nothing had been dropped.
    [[nodiscard]] Cost wanted() const { return dropped_ > 0 ? wanted_ : taken(); }
    [[nodiscard]] uint32_t dropped() const { return dropped_; }

private:
    enum class Mode : uint8_t { All, Survey, Nearest };
    /// Cost is summed in bands of distance, four to each doubling, the farthest first.
    static constexpr uint32_t kBands = 128;

    void begin(Mode mode);
    Mode next_mode();
    void close_draw();
    [[gnu::noinline]] bool add_with_care(uint32_t count, Cost cost);
    [[nodiscard]] uint32_t vertex_count() const {
        return static_cast<uint32_t>(room_ - vertices_.data());
    }

    Vertex* room_ = nullptr;
    /// What this draw's strips may still cost in each pass before add_with_care() is needed; and
    /// what that was when the draw began.
    Cost free_, first_free_;
    std::span<Vertex> vertices_;
    Pool<LitStrip> lit_strips_;
    Pool<Draw> draws_;
    uint32_t passes_ = 1;
    Cost left_;
    Mode mode_ = Mode::All;
    bool vital_ = false;

    Cost budget_ = kFrameBudget;
    Cost wanted_;
    uint32_t dropped_ = 0;
    std::array<Cost, kBands> bands_{};
    uint32_t last_band_ = 0;  ///< the farthest band drawn, which may cost `last_bands_room_`
    Cost last_bands_room_;
};

}  // namespace leafcast::pvr
