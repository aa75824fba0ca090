#pragma once

#include <cstring>

namespace leafcast::godot {

/// Compares two records, which must have no hidden padding, to see whether a node needs an update.
/// A 0 that becomes -0 counts as a change, which only costs one more update.
template <class Record>
bool same_bytes(const Record& a, const Record& b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
    return std::memcmp(&a, &b, sizeof(Record)) == 0;
}

}  // namespace leafcast::godot
