// How records that hold no pointers refer to each other.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace leafcast {

/// An index that refers to nothing.
inline constexpr uint32_t kNone = UINT32_MAX;

/// Explicit zeros where a stored record would have padding. So the same level always gives the same
/// bytes, and nothing that was lying in memory gets into a file.
template <size_t Bytes>
class Padding {
public:
    friend bool operator==(const Padding&, const Padding&) = default;

private:
    std::array<uint8_t, Bytes> zeros_{};
};

/// A child in a BSP tree: a node's index, or the bitwise complement of a leaf's index.
using Child = int32_t;
/// Leaf 0 stands for all solid space.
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

/// A run of consecutive entries in another table.
struct Range {
    uint32_t first = 0;
    uint32_t count = 0;

    [[nodiscard]] constexpr uint32_t end() const { return first + count; }
};

}  // namespace leafcast
