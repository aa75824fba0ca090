#pragma once

#include <cstdint>
#include <vector>

#include "leafcast/geometry/box.h"

namespace leafcast {

/// Finds which of many boxes touch another.
class BoxIndex {
public:
    explicit BoxIndex(std::span<const Box> boxes);

    /// Their places among those given, in rising order.
    [[nodiscard]] std::vector<uint32_t> touching(const Box& box) const;

private:
    struct Item {
        Box box;
        uint32_t place;
    };

    void arrange(size_t node, std::span<Item> items);
    void collect(size_t node, std::span<const Item> items, const Box& box,
                 std::vector<uint32_t>& found) const;

    std::vector<Item> items_;
    /// A heap: node n holds a run of the items, and nodes 2n and 2n + 1 its halves.
    std::vector<Box> nodes_;
};

}  // namespace leafcast
