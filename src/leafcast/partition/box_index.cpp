#include "leafcast/partition/box_index.h"

namespace leafcast {
namespace {

constexpr size_t kLeastToHalve = 8;

}  // namespace

BoxIndex::BoxIndex(std::span<const Box> boxes) : nodes_(4 * (boxes.size() / kLeastToHalve + 1)) {
    for (const Box& box : boxes) items_.push_back({box, static_cast<uint32_t>(items_.size())});
    arrange(1, items_);
}

void BoxIndex::arrange(size_t node, std::span<Item> items) {
    Box centers;
    for (const Item& item : items) {
        nodes_[node].add(item.box);
        centers.add(item.box.center());
    }
    if (items.size() <= kLeastToHalve) return;
    const int axis = main_axis_of(centers.size());
    const size_t half = items.size() / 2;
    std::ranges::nth_element(items, items.subspan(half).begin(), {},
                             [axis](const Item& item) { return item.box.center()[axis]; });
    arrange(2 * node, items.first(half));
    arrange(2 * node + 1, items.subspan(half));
}

void BoxIndex::collect(size_t node, std::span<const Item> items, const Box& box,
                       std::vector<uint32_t>& found) const {
    if (!nodes_[node].overlaps(box)) return;
    if (items.size() > kLeastToHalve) {
        collect(2 * node, items.first(items.size() / 2), box, found);
        collect(2 * node + 1, items.subspan(items.size() / 2), box, found);
        return;
    }
    for (const Item& item : items) {
        if (item.box.overlaps(box)) found.push_back(item.place);
    }
}

std::vector<uint32_t> BoxIndex::touching(const Box& box) const {
    std::vector<uint32_t> found;
    collect(1, items_, box, found);
    std::ranges::sort(found);
    return found;
}

}  // namespace leafcast
