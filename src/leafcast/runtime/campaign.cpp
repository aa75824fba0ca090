#include "leafcast/runtime/campaign.h"

#include <tuple>

#include "leafcast/core/letters.h"

namespace leafcast {
namespace {

using SaveBytes = std::span<const std::byte>;

ShortName map_name_of(std::string_view text) {
    std::array<char, sizeof(ShortName)> lower{};
    text = {text.data(), std::min(text.size(), lower.size())};
    std::ranges::transform(text, lower.begin(), lower_letter);
    return ShortName({lower.data(), text.size()});
}

/// Finds, among checked saves that lie end to end, the first for which `test(header)` holds. The
/// result is empty if there is none.
template <class Test>
SaveBytes find_part(SaveBytes parts, Test test) {
    for (; !parts.empty(); parts = parts.subspan(SaveHeader::of(parts).own_bytes())) {
        if (test(SaveHeader::of(parts))) return parts.first(SaveHeader::of(parts).own_bytes());
    }
    return {};
}

SaveBytes part_named(SaveBytes parts, const ShortName& map) {
    return find_part(parts, [&](const SaveHeader& header) { return header.map == map; });
}

/// Exactly `bytes` of a host's store, or an empty span if it has fewer.
std::span<std::byte> whole_room(Campaign::Host& host, Campaign::Host::Store store, size_t bytes) {
    const std::span<std::byte> room = host.room(store, bytes);
    return room.first(room.size() < bytes ? 0 : bytes);
}

SaveFault fault_of_parts(SaveBytes save) {
    if (const SaveFault fault = fault_of_save(save); fault != SaveFault::None) return fault;
    SaveBytes rest = save.subspan(SaveHeader::of(save).own_bytes());
    if (rest.size() != SaveHeader::of(save).visited_bytes) return SaveFault::Damaged;
    for (; !rest.empty(); rest = rest.subspan(SaveHeader::of(rest).own_bytes())) {
        if (fault_of_save(rest) != SaveFault::None) return SaveFault::Damaged;
    }
    return SaveFault::None;
}

}  // namespace

Campaign::Campaign(Host& host, Session& session, std::string_view map)
    : host_(host), session_(&session), map_(map_name_of(map)) {
    checkpoint();
}

Campaign::Turn Campaign::follow() {
    const Requests requests = session_->play().take_requests();
    if (requests.restart && go_back()) return Turn::WentBack;
    if (requests.exit != kNone)
        return take_exit(session_->level().game_entities.exits[requests.exit]) ? Turn::Arrived
                                                                               : Turn::Stuck;
    if (requests.autosave && session_->play().player().vitals.is_alive()) checkpoint();
    return Turn::None;
}

bool Campaign::take_exit(const Exit& exit) {
    const GameEntities& entities = session_->level().game_entities;
    const ShortName next = map_name_of(entities.text_of(exit.map));
    if (!host_.find(next.view())) return false;
    Traveller traveller = session_->play().depart(entities.text_of(exit.landmark));
    traveller.greeting = ShortName(entities.text_of(exit.greeting));
    traveller.delay = exit.delay;
    remember_level();
    session_ = &host_.start();
    map_ = next;
    if (const SaveBytes left = part_named(visited_, map_); !left.empty()) {
        // Quake starts each level anew. So does Half-Life here, if the map has been recompiled.
        if (session_->level().settings->game == Game::HalfLife)
            std::ignore = session_->restore(left);
        forget(left);
    }
    session_->play().arrive(traveller);
    checkpoint();
    return true;
}

void Campaign::forget(SaveBytes part) {
    const auto start = visited_.begin() + (part.data() - visited_.data());
    std::copy(start + std::ssize(part), visited_.end(), start);
    visited_ = visited_.first(visited_.size() - part.size());
}

void Campaign::remember_level() {
    const size_t bytes = session_->save_bytes();
    const std::span<std::byte> room = host_.room(Host::Store::Visited, visited_.size() + bytes);
    visited_ = room.first(visited_.size());
    if (room.size() < bytes) return;
    while (visited_.size() + bytes > room.size())
        forget(visited_.first(SaveHeader::of(visited_).own_bytes()));
    write_save(session_->state(), room.subspan(visited_.size(), bytes), map_);
    visited_ = room.first(visited_.size() + bytes);
}

void Campaign::write(std::span<std::byte> out) const {
    const size_t own = session_->save_bytes();
    write_save(session_->state(), out.first(own), map_, static_cast<uint32_t>(visited_.size()));
    std::ranges::copy(visited_, out.subspan(own).begin());
}

SaveBytes Campaign::checkpoint() {
    last_save_ = whole_room(host_, Host::Store::LastSave, save_bytes());
    if (!last_save_.empty()) write(last_save_);
    return last_save_;
}

void Campaign::keep_as_last(SaveBytes save) {
    // A save with a dead player would restart for ever.
    if (!session_->play().player().vitals.is_alive()) return;
    last_save_ = whole_room(host_, Host::Store::LastSave, save.size());
    std::copy_n(save.begin(), last_save_.size(), last_save_.begin());
}

void Campaign::save(std::span<std::byte> out) {
    write(out);
    keep_as_last(out);
}

SaveFault Campaign::restore(SaveBytes save) {
    if (const SaveFault fault = fault_of_parts(save); fault != SaveFault::None) return fault;
    const SaveHeader& header = SaveHeader::of(save);
    const uint32_t own = session_->state().fingerprint();
    const auto is_known = [&](const SaveHeader& part) {
        return part.level == own || part.map == map_ || !part_named(visited_, part.map).empty();
    };
    if (find_part(save, is_known).empty()) return SaveFault::OtherLevel;
    const bool is_here = header.level == own;
    const Level* level = is_here              ? &session_->level()
                         : header.map == map_ ? nullptr
                                              : host_.open(header.map.view());
    if (!level) return SaveFault::OtherLevel;
    if (const SaveFault fault =
            fault_of_save(save, *level, is_here ? std::optional(own) : std::nullopt);
        fault != SaveFault::None)
        return fault;
    if (!is_here) {
        session_ = &host_.start();
        map_ = header.map;
    }
    keep_visited(save);
    return session_->restore(save);
}

void Campaign::keep_visited(SaveBytes save) {
    const SaveBytes others = save.subspan(SaveHeader::of(save).own_bytes());
    visited_ = whole_room(host_, Host::Store::Visited, others.size());
    std::copy_n(others.begin(), visited_.size(), visited_.begin());
}

/// The last save of this level is not checked again, as that would cost the console several frames.
bool Campaign::go_back() {
    if (last_save_.empty() || SaveHeader::of(last_save_).map != map_)
        return restore(last_save_) == SaveFault::None;
    keep_visited(last_save_);
    assign_save(last_save_, session_->state());
    session_->play().forget_events();
    return true;
}

std::span<std::byte> Campaign::room_to_resume(size_t bytes) {
    last_save_ = {};
    const std::span<std::byte> room = host_.room(Host::Store::LastSave, bytes);
    return room.first(std::min(room.size(), bytes));
}

SaveFault Campaign::resume(std::span<std::byte> save) {
    if (const SaveFault fault = fault_of_parts(save); fault != SaveFault::None) return fault;
    if (const ShortName map = SaveHeader::of(save).map; map != map_) {
        if (!host_.find(map.view())) return SaveFault::OtherLevel;
        session_ = &host_.start();
        map_ = map;
        visited_ = {};
    }
    if (const SaveFault fault = session_->restore(save); fault != SaveFault::None) return fault;
    keep_visited(save);
    last_save_ = save;
    return SaveFault::None;
}

SaveFault Campaign::load(SaveBytes save) {
    const SaveFault fault = restore(save);
    if (fault == SaveFault::None) keep_as_last(save);
    return fault;
}

}  // namespace leafcast
