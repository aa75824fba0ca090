#include "leafcast/runtime/land/tree_culler.h"

namespace leafcast {
namespace {

struct TreeDepth {
    Range spheres;
    Range bytes;

    /// The bits of one byte that stand for a sphere.
    [[nodiscard]] uint32_t present(uint32_t byte) const {
        return (1U << std::min(spheres.count - 8 * byte, 8U)) - 1;
    }
};

/// Calls `visit(depth, node, parents)` for each byte whose owner's bit is set, from the top down.
/// `parents` is the first byte of the string above, or kNone for the top's own byte.
template <class Visit>
[[gnu::always_inline]] inline void run_down(const DrawableTree& tree, std::span<uint8_t> bits,
                                            Visit visit) {
    std::array<TreeDepth, DrawableTree::kMostDepths> depths;
    uint32_t count = 0;
    uint32_t bytes = 0;
    tree.for_each_depth([&](Range run) {
        depths[count] = {run, {bytes, DrawableTree::parents_of(run.count)}};
        bytes = depths[count++].bytes.end();
    });
    std::ranges::fill(bits.first(bytes), 0);
    visit(depths[count - 1], 0, kNone);
    while (--count > 0) {
        const Range above = depths[count].bytes;
        const TreeDepth depth = depths[count - 1];
        for_each_bit(bits.subspan(above.first, above.count),
                     [&](uint32_t node) { visit(depth, node, above.first); });
    }
}

}  // namespace

SphereTest::SphereTest(const View& view, float reach)
    : eye_(view.eye.origin),
      forward_(view.eye.forward),
      reach_(reach > 0 && !view.parallel ? reach : 1e15F) {
    const vec2 scale =
        view.parallel ? vec2(1) : 1.0F / sqrt(1.0F + view.half_extent * view.half_extent);
    left_ = view.eye.left * scale.x;
    up_ = view.eye.up * scale.y;
    slopes_ = view.parallel ? vec2(0) : view.half_extent * scale;
    widths_ = view.parallel ? view.half_extent : vec2(0);
}

TreeCuller::TreeCuller(Arena& arena, uint32_t most_items)
    : seen_(arena.take<uint8_t>(bytes_for({{}, {0, most_items}, 0}))),
      whole_(arena.take<uint8_t>(bytes_for({{}, {0, most_items}, 0}))) {}

uint32_t TreeCuller::bytes_for(const DrawableTree& tree) {
    uint32_t bytes = 0;
    tree.for_each_depth([&](Range run) { bytes += DrawableTree::parents_of(run.count); });
    return bytes;
}

void TreeCuller::seed(const Level& level, const Visibility& visibility, const DrawableTree& tree,
                      std::span<const Sphere> spheres, std::span<uint8_t> seeds) {
    run_down(tree, seeds, [&](const TreeDepth& depth, uint32_t node, uint32_t /*parents*/) {
        for (uint32_t i = 0; (depth.present(node) >> i & 1) != 0; ++i) {
            if (visibility.sees(level, spheres[depth.spheres.first + 8 * node + i].box()))
                seeds[depth.bytes.first + node] |= static_cast<uint8_t>(1U << i);
        }
    });
}

std::span<const uint8_t> TreeCuller::cull(const DrawableTree& tree, std::span<const Sphere> spheres,
                                          const SphereTest& test, std::span<const uint8_t> seeds) {
    // Local copies, so that the compiler need not reload them after each byte is written.
    const SphereTest own_test = test;
    const std::span<uint8_t> seen = seen_;
    const std::span<uint8_t> whole = whole_;
    run_down(tree, seen, [&](const TreeDepth& depth, uint32_t node, uint32_t parents) {
        const uint32_t at = depth.bytes.first + node;
        const uint32_t asked = seeds.empty() ? depth.present(node) : seeds[at];
        uint32_t verdicts = 0;
        if (parents != kNone && (whole[parents + node / 8] >> node % 8 & 1) != 0) {
            verdicts = asked * SphereTest::Inside;
        } else {
            const Sphere* sphere = &spheres[depth.spheres.first + 8 * node];
            if (asked == 255) {
                for (uint32_t i = 0; i < 8; ++i) verdicts |= own_test.of(sphere[i]) << i;
            } else {
                for_each_bit(std::array{static_cast<uint8_t>(asked)},
                             [&](uint32_t i) { verdicts |= own_test.of(sphere[i]) << i; });
            }
        }
        seen[at] = static_cast<uint8_t>(verdicts);
        whole[at] = static_cast<uint8_t>(verdicts >> 8);
    });
    return seen.first(DrawableTree::parents_of(tree.items.count));
}

}  // namespace leafcast
