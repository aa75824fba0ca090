// How records that hold no pointers refer to each other.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace leafcast {

/// An index that refers to nothing.
inline constexpr uint32_t kNone = UINT32_MAX;

/// Zeros where a stored record would have padding, so that the same level gives the same bytes, and
/// none that were merely lying in memory.
template <size_t Bytes>
class Padding {
public:
    friend bool operator==(const Padding&, const Padding&) = default;

private:
    std::array<uint8_t, Bytes> zeros_{};
};

/// A tree's child: a node's index, or the complement of a leaf's. Leaf 0 is all solid space.
using Child = int32_t;
inline constexpr Child kSolidLeaf = ~0;
constexpr bool is_leaf(Child child) {
    return child < 0;
}
constexpr uint32_t leaf_of(Child child) {
    return static_cast<uint32_t>(~child);
}
constexpr uint32_t node_of(Child child) {
    return static_cast<uint32_t>(child);
}

/// A run of another table's entries.
struct Range {
    uint32_t first = 0;
    uint32_t count = 0;

    [[nodiscard]] constexpr uint32_t end() const { return first + count; }
};

}  // namespace leafcast
