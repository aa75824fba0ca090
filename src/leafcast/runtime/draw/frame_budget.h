#pragma once

#include <algorithm>
#include <limits>

#include "leafcast/runtime/draw/view.h"
#include "leafcast/runtime/draw/workload.h"

namespace leafcast {

/// Keeps the console's frames on time. Each stage of a frame counts its work here, and asks how
/// much detail it may have. What is small on the screen, or far off, is dropped first.
class FrameBudget {
public:
    /// The most cycles, as a Workload counts them, that a frame may take for 60 frames a second,
    /// and for 30.
    static constexpr uint32_t kPromised = 1'450'000, kMostPromised = 2'900'000;
    /// Thrift is how much detail is given up. Its levels, called rungs, run from 0 for full detail
    /// to this.
    static constexpr uint32_t kMostThrift = 12;

    /// What a rung gives up. Sizes are pixels across, on a screen 640 wide.
    struct Rung {
        float least_size;    ///< smaller models are left out; brushes and faces stay far longer
        float lively_size;   ///< a smaller model is posed in only size / lively_size of frames
        uint32_t doublings;  ///< how many times the error allowed in a simpler shape is doubled
    };
    static const Rung& rung_of(uint32_t thrift);

    /// While it is off, work is only counted.
    bool is_on = false;
    Workload work;

    /// Starts a frame. `other_cycles` are what the host spends on everything but drawing.
    void begin(const View& view, uint32_t other_cycles);
    /// Ends a frame, and adjusts the water's reach for the next.
    void end();

    /// A face that is fewer pixels across than this is lit by the mean of its lightmap, and needs
    /// no second pass.
    static float flat_lit_size(uint32_t thrift) {
        return std::max(12.8F, rung_of(thrift).least_size);
    }

    /// The cycles that are left before the frame would miss 60 a second, and 30. Both are
    /// UINT32_MAX while the budget is off.
    [[nodiscard]] uint32_t left() const { return left_of(kAim, usual_others_); }
    [[nodiscard]] uint32_t left_at_most() const { return left_of(kMostAim, others_); }

    [[nodiscard]] uint32_t left_for_actors() const;

    [[nodiscard]] uint32_t thrift() const { return thrift_; }
    [[nodiscard]] const Rung& rung() const { return rung_of(thrift_); }

    /// Raises the thrift until the actors fit what is left, or lowers it by one if there is room to
    /// spare. `cycles_at(rung)` gives the actors' cost.
    template <class CyclesAt>
    void choose_thrift(CyclesAt cycles_at) {
        if (!is_on) return;
        const uint32_t room = left_for_actors();
        // What a rung saves of the world shows only in the next frame, so once the actors are cheap
        // it climbs only as far as the world seems to need.
        constexpr uint32_t kCheap = 150'000;
        uint32_t thrift = thrift_;
        for (; thrift < kMostThrift; ++thrift) {
            const uint32_t cycles = cycles_at(rung_of(thrift));
            if (cycles < room || (cycles < kCheap && thrift >= thrift_ + rungs_for_the_world()))
                break;
        }
        if (thrift > thrift_) return climb_to(thrift);
        if (thrift_ > 0) step_down_if(cycles_at(rung_of(thrift_ - 1)), room);
    }

    [[nodiscard]] float pixels_across(float size, float distance) const {
        return size * pixels_a_slope_ / std::max(distance, 1.0F);
    }
    /// The ratio of size to distance below which a brush entity or a decal is left out; 0 leaves
    /// none out.
    [[nodiscard]] float least_brush_slope() const {
        return std::min(rung().least_size / 2, 16.0F) / pixels_a_slope_;
    }
    /// The same for a face of the world, whose size is the square root of its area on the screen.
    /// Dropping one leaves a hole, so this stays tiny unless the frame is about to miss 30 a
    /// second.
    [[nodiscard]] float least_world_slope() const;

    /// Water ripples within this many units of the eye. Beyond, it drifts as one sheet.
    [[nodiscard]] float water_reach() const {
        return !is_on               ? std::numeric_limits<float>::infinity()
               : left_at_most() > 0 ? water_reach_
                                    : 0;
    }
    void note_water(uint32_t cycles) { water_cycles_ += cycles; }

private:
    // The targets, which are below the promised cycles by what the estimate may miss.
    static constexpr uint32_t kAim = 1'260'000, kMostAim = 2'300'000;
    static constexpr uint32_t kFewestFramesToWait = 4;
    static constexpr float kFirstRipples = 512, kFarthestRipples = 2048;

    [[nodiscard]] uint32_t left_of(uint32_t aim, uint32_t others) const {
        return is_on ? aim - std::min(aim, work.cycles() + others) : UINT32_MAX;
    }

    [[nodiscard]] uint32_t rungs_for_the_world() const;
    void climb_to(uint32_t thrift);
    void step_down_if(uint32_t cycles, uint32_t room);

    float pixels_a_slope_ = 1;
    uint32_t others_ = 0;
    uint32_t usual_others_ = 0;  ///< a running mean, so that one long step does not make things pop
    uint32_t thrift_ = 0;
    uint32_t frames_on_rung_ = 0;
    uint32_t frames_to_wait_ = kFewestFramesToWait;
    bool came_down_ = false;
    float water_reach_ = kFirstRipples;
    uint32_t water_cycles_ = 0;
};

}  // namespace leafcast
