// leafcast in a KallistiOS program. Sound is the bare player's SoundChip, so leave KallistiOS's own
// sound system off. A frame takes about 20 KB of stack, of the main thread's 64 KB.
#pragma once

#include <dc/maple/controller.h>

#include <optional>

#include "hardware/pvr_registers.h"
#include "leafcast/render/pvr/pvr_renderer.h"
#include "pad.h"

namespace leafcast::kos {

/// Views the level in the bytes of a `.leaf` file, which are aligned to four and must outlive it.
/// Returns nothing unless it is whole, of this version and for the console. It is not checked
/// further: use your own files.
std::optional<Level> level_in(std::span<const std::byte> file);

dreamcast::Pad pad_of(const cont_state_t& state);
/// The first pad that is plugged in.
dreamcast::Pad read_pad();

class Video {
public:
    /// Calls pvr_init().
    Video();

    /// Allocates with pvr_mem_malloc(). Returns nothing if there is not so much.
    static std::optional<pvr::TextureMemory> texture_memory(size_t bytes);
    /// Allocates enough for a level's texels and lightmaps, in the same way.
    static std::optional<pvr::TextureMemory> texture_memory_for(const Level& level);

    /// What fits in the buffers that it asked KallistiOS for. Give this to the renderer's
    /// set_budget(), less what you send yourself.
    static pvr::Cost budget();

    /// Sends a frame that the renderer has prepared. `more(list)` is called with each list open.
    void present(pvr::Renderer& renderer, const Frame& frame,
                 void (*more)(pvr::List list) = nullptr);
    /// Waits until the chip has drawn all that it was sent.
    static void pause();

private:
    dreamcast::FrameRegisters shared_;
};

}  // namespace leafcast::kos
