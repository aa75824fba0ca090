// Lines of sight through chains of doorways, after Teller's and Quake's method: the lines that pass
// two doorways are bounded by planes through an edge of one and a corner of the other.
#pragma once

#include "leafcast/compile/vis.h"

namespace leafcast::compiler {

/// A bit for each room.
class RoomSet {
public:
    explicit RoomSet(size_t rooms = 0) : words_((rooms + 63) / 64) {}

    [[nodiscard]] bool has(uint32_t room) const {
        return (words_[room / 64] >> room % 64 & 1) != 0;
    }
    void add(uint32_t room) { words_[room / 64] |= uint64_t{1} << room % 64; }
    void add(const RoomSet& other);
    void clear() { std::ranges::fill(words_, 0); }
    [[nodiscard]] size_t count() const;

    /// Becomes what is in both, and returns whether any of that is not `known`.
    bool take_common(const RoomSet& a, const RoomSet& b, const RoomSet& known);

private:
    std::vector<uint64_t> words_;
};

/// What each room may see. It is the same at any number of threads.
std::vector<RoomSet> rooms_in_sight(const VisGraph& graph, bool is_draft, const Progress& progress);

}  // namespace leafcast::compiler
