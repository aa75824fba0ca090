#include "levels.h"

#include "crash.h"
#include "hardware/sound.h"
#include "leafcast/render/pvr/pvr_renderer.h"
#include "leafcast/runtime/session.h"
#include "screen.h"

namespace leafcast::dreamcast {
namespace {

/// On the stack, since a level may be running.
struct alignas(32) Window : std::array<std::byte, size_t{32} * kSectorBytes> {};

[[noreturn]] void stop_for_disc(const Text& fault) {
    stop_with(std::array{Text("The disc cannot be used:"), fault});
}

}  // namespace

Levels::Levels(const PlayerLabel& label) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    auto* const start = reinterpret_cast<std::byte*>(uintptr_t{label.level_address});
    shelf_ = {start, label.level_bytes};
    const std::span free(start + shelf_.size(), kRamAddress + kRamBytes - kStackBytes -
                                                    label.level_address - shelf_.size());
    size_t used = 0;
    for_each_on_shelf(shelf_, [&](std::string_view name, std::span<const std::byte> block) {
        const Level level = Level::in(block);
        used = std::max(used, Session::bytes_needed(level) + pvr::Renderer::bytes_needed(level) +
                                  SoundChip::bytes_needed(level));
        first_ = ShortName(name);
    });
    if (shelf_.empty()) {
        Window window;
        pack_ = FileOnDisc::open(kPackName, window);
        if (!pack_) stop_for_disc({"there is none, or it has no ", kPackName});
        PackReader reader(*pack_, pack_->size(), window);
        const std::optional<PackHeader> header = reader.header();
        const std::optional<PackEntry> entry = reader.entry(0);
        if (!header || !entry || header->spare_bytes > free.size())
            stop_for_disc({kPackName, " is damaged, or of another version"});
        packed_levels_ = header->levels;
        first_ = ShortName(entry->name.data());
        used = free.size() - (header->spare_bytes & ~3U);
    }
    room_ = free.first(used);
    spare_ = free.subspan(used);
}

std::optional<PackEntry> Levels::entry_of(std::string_view name) const {
    if (!pack_) return std::nullopt;
    Window window;
    PackReader reader(*pack_, pack_->size(), window);
    for (uint32_t i = 0; i < packed_levels_; ++i) {
        const std::optional<PackEntry> entry = reader.entry(i);
        if (!entry) stop_for_disc("its list of levels cannot be read");
        if (names_agree(entry->name.data(), name)) return entry;
    }
    return std::nullopt;
}

bool Levels::has(std::string_view name) const {
    return !find_on_shelf(shelf_, name).empty() || entry_of(name);
}

Levels::Loaded Levels::load(std::string_view name) const {
    if (!pack_) return {Level::in(find_on_shelf(shelf_, name)), Arena(room_)};
    // A stream that is not fed would go round and round.
    SoundChip::silence();
    const ShortName own(name);  // it may lie in the last level
    Screen screen(0);
    screen.write(Text("Loading ", own.view()).view());
    const std::optional<PackEntry> entry = entry_of(own.view());
    Window window;
    const auto tell = [&](size_t bytes) {
        screen.show_progress(static_cast<float>(bytes) / static_cast<float>(entry->block_bytes));
    };
    if (!entry || !PackReader(*pack_, pack_->size(), window).load(*entry, room_, tell))
        stop_for_disc({"the level ", own.view(), " is damaged, or cannot be read"});
    return {Level::in(room_.first(entry->block_bytes)), Arena(room_.subspan(entry->block_bytes))};
}

}  // namespace leafcast::dreamcast
