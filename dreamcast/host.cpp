#include "host.h"

namespace leafcast::dreamcast {

Host::Host(Console& console, std::span<const std::byte> shelf, std::span<std::byte> ram)
    : levels(console, shelf, ram),
      spare_(levels.spare()),
      music(spare_.take<std::byte>(levels.pack() ? Music::kBytes : 0)),
      console_(console),
      file_room_(spare_.take<std::byte>(std::min(kMostBytes, spare_.rest().size() / 16 * 4))) {}

Levels::Loaded Host::load(std::string_view name) {
    // The chip may still be drawing with the last level's textures.
    console_.pause();
    music.hush();
    return levels.load(name);
}

std::span<std::byte> Host::room(Campaign::Host::Store store) const {
    // A save holds all that was visited, and one level more.
    const std::span<std::byte> rest = spare_.rest();
    const size_t for_visited = rest.size() / 32 * 12;
    return store == Campaign::Host::Store::Visited ? rest.first(for_visited)
                                                   : rest.subspan(for_visited);
}

void Host::hush() {
    music.hush();
    SoundChip::silence();
}

SaveOutcome Host::write(std::string_view name, std::span<const std::byte> file) {
    hush();
    console_.pause();
    console_.show_progress("Saving. Leave the memory card in.", 0);
    const MemoryCard::Caption caption{title.empty() ? name : title, console_.seconds()};
    SaveOutcome outcome = SaveOutcome::NoCard;
    for (const bool must_have_it : {true, false}) {
        for (uint32_t slot = 0; slot < Console::kCardSlots; ++slot) {
            MemoryCard::Blocks* blocks = console_.card(slot);
            if (!blocks || (must_have_it && !MemoryCard(*blocks).has(name))) continue;
            const SaveOutcome own = MemoryCard(*blocks).write(name, file, caption);
            console_.restart_clock();
            // A new save on another card would be hidden by the old one on this card.
            if (own == SaveOutcome::Done || must_have_it) return own;
            if (own == SaveOutcome::Full) outcome = own;
        }
    }
    return outcome;
}

SaveOutcome Host::read(std::string_view name, std::span<std::byte>& file) {
    SaveOutcome outcome = SaveOutcome::NoCard;
    for (uint32_t slot = 0; slot < Console::kCardSlots &&
                            (outcome == SaveOutcome::NoCard || outcome == SaveOutcome::NoSave);
         ++slot) {
        MemoryCard::Blocks* blocks = console_.card(slot);
        if (!blocks) continue;
        hush();
        if (const SaveOutcome own = MemoryCard(*blocks).read(name, file);
            own != SaveOutcome::NoCard)
            outcome = own;
    }
    console_.restart_clock();
    return outcome;
}

}  // namespace leafcast::dreamcast
