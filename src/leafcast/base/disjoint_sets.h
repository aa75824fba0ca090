#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace leafcast {

/// Union-find over the numbers below a count. At first each is a set by itself.
class DisjointSets {
public:
    explicit DisjointSets(size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    /// The member that stands for its set.
    uint32_t root_of(uint32_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    /// Joins two sets. The root of `keeper`'s stands for both.
    void join(uint32_t keeper, uint32_t other) {
        const uint32_t root = root_of(keeper);
        parents_[root_of(other)] = root;
    }

    /// Makes a member a set by itself again. Do so for all of a set before using any of it.
    void reset(uint32_t member) { parents_[member] = member; }

private:
    std::vector<uint32_t> parents_;
};

}  // namespace leafcast
