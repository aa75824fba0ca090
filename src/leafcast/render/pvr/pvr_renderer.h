// The back end for the Dreamcast's graphics chip. It writes records and texels where it is told to
// and touches no register, so it serves bare metal, KallistiOS and a test on any machine.
#pragma once

#include "leafcast/render/pvr/painter.h"

namespace leafcast::pvr {

class Accumulator;

/// What was counted in the last frame.
struct Counters {
    uint32_t headers = 0;
    uint32_t vertices = 0;
    Cost sent;             ///< what the frame takes of the chip's buffers
    Cost wanted;           ///< more than `sent`, if anything was dropped
    uint32_t dropped = 0;  ///< strips that did not fit, which are the farthest
    uint32_t relit_luxels = 0;
    uint32_t late_lightmaps = 0;  ///< those that were out of date, and had to wait
};

/// Turns frames into records for the tile accelerator. For each frame, call prepare(); then send()
/// for each of kLists; and once the chip has finished the frame before, upload_light(). The chip
/// must draw the translucent list in the order in which it is sent.
class Renderer {
public:
    /// The level must have been cooked for the console. The arena must have bytes_needed() left.
    Renderer(const Level& level, Arena& arena);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    static size_t bytes_needed(const Level& level);
    /// The bytes of texture memory that the level's lightmaps take. Its texels take more besides.
    static uint32_t light_bytes(const Level& level);

    /// Copies the texels and the lightmaps to `memory`. Call it once, before the first frame. The
    /// lightmaps are built as they are in `frame`.
    void load(const Frame& frame, TextureMemory memory);

    /// Copies another level's texels to `memory`. Call it once for each land that is given to
    /// World::set_neighbour().
    void load_neighbour(uint32_t slot, const Level& level, TextureMemory memory);

    /// Lowers the budget, for a platform whose buffers hold less than kFrameBudget.
    void set_budget(Cost budget) { stage_.set_budget(budget); }

    /// Projects and clips the frame, ready for send(). Its view must have the shape of kAspect, and
    /// must not be parallel.
    void prepare(const Frame& frame);

    /// Writes one list's records to `out`: at least a header, but not the record that ends the
    /// list. Returns where it stopped.
    Record* send(List list, Record* out);

    /// Writes the lightmaps that prepare() rebuilt to texture memory.
    void upload_light() { atlas_.upload(); }

    /// The work of the last frame, with its relighting.
    [[nodiscard]] const Workload& workload() const { return atlas_.workload(); }
    [[nodiscard]] const Counters& counters() const { return counters_; }

private:
    void send_first_pass(const Draw& draw, Accumulator& out) const;
    void send_again(const Draw& draw, const State& state, uint32_t color, Accumulator& out) const;
    void send_light(Accumulator& out) const;
    void send_later_passes(Accumulator& out) const;

    const Level& level_;
    Stage stage_;
    LightAtlas atlas_;
    Painter painter_;
    Counters counters_;
};

}  // namespace leafcast::pvr
