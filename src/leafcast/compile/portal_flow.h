// Lines of sight through chains of portals, after Teller's and Quake's method: the lines that pass
// two portals are bounded by planes through an edge of one and a corner of the other.
#pragma once

#include "leafcast/compile/vis.h"

namespace leafcast::compiler {

/// A bit for each cluster.
class ClusterSet {
public:
    explicit ClusterSet(size_t clusters = 0) : words_((clusters + 63) / 64) {}

    [[nodiscard]] bool has(uint32_t cluster) const {
        return (words_[cluster / 64] >> cluster % 64 & 1) != 0;
    }
    void add(uint32_t cluster) { words_[cluster / 64] |= uint64_t{1} << cluster % 64; }
    void add(const ClusterSet& other);
    void clear() { std::ranges::fill(words_, 0); }
    [[nodiscard]] size_t count() const;

    /// Becomes what is in both, and returns whether any of that is not `known`.
    bool take_common(const ClusterSet& a, const ClusterSet& b, const ClusterSet& known);

private:
    std::vector<uint64_t> words_;
};

/// What each cluster may see. It is the same at any number of threads.
std::vector<ClusterSet> clusters_in_sight(const VisGraph& graph, bool is_draft,
                                          const Progress& progress);

}  // namespace leafcast::compiler
