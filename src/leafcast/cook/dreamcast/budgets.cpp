#include "leafcast/cook/dreamcast/budgets.h"

#include "leafcast/level/dreamcast/player_image.h"
#include "leafcast/level/dreamcast/samples.h"
#include "leafcast/render/pvr/pvr_renderer.h"
#include "leafcast/runtime/session.h"

namespace leafcast::dreamcast {

uint64_t Budget::used() const {
    uint64_t sum = 0;
    for (const Part& part : parts) sum += part.bytes;
    return sum;
}

Budget ram_budget(const Level& level, KeptRam kept) {
    const uint64_t shelved = pack_tables(level) + sizeof(ShelfLabel);
    // The player's SoundChip keeps each sound's address.
    const uint64_t addresses = level.sounds.size() * sizeof(uint32_t);
    Budget ram{"RAM",
               kRamBytes,
               {{"player", kReservedBytes + kept.game},
                {"level", shelved - level.texels.size() - level.sound_files.size()},
                {"textures", level.texels.size()},
                {"sounds", level.sound_files.size()},
                {"working memory",
                 addresses + Session::bytes_needed(level) + pvr::Renderer::bytes_needed(level)}}};
    if (kept.saves > 0) ram.parts.push_back({"saves", kept.saves});
    return ram;
}

std::vector<Budget> budgets_of(const Level& level, KeptRam kept) {
    uint64_t resident = 0;
    for (const SoundEntry& entry : level.sounds)
        resident += entry.codec == SoundCodec::Stream ? 0 : entry.file.count;
    return {ram_budget(level, kept),
            {"video memory",
             pvr::kVideoBytes,
             {{"two frames", pvr::kVideoBytes - pvr::kTextureBytes},
              {"textures", level.texels.size()},
              {"light", pvr::Renderer::light_bytes(level)}}},
            {"sound memory",
             kSoundMemoryBytes,
             {{"sounds", resident}, {"streams", kSoundMemoryBytes - kResidentSoundBytes}}}};
}

}  // namespace leafcast::dreamcast
