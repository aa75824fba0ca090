#pragma once

#include <cstdint>

namespace leafcast {

/// An integer hash: every bit of the result depends on every bit of `number`.
constexpr uint32_t scrambled(uint32_t number) {
    number = (number ^ number >> 16) * 0x9e3779b1U;
    number = (number ^ number >> 15) * 0x85ebca6bU;
    return number ^ number >> 13;
}

/// A random number generator that gives the same numbers on every platform. Its whole state is
/// `count`, which is also its seed.
struct Random {
    uint32_t count = 0;

    uint32_t next() { return scrambled(++count); }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(static_cast<int>(next() >> 8)) / (1 << 24);
    }
    /// Calls between() for each component of a vector, in order.
    template <class Vector>
    Vector within(Vector low, Vector high) {
        for (int axis = 0; axis < Vector::length(); ++axis)
            low[axis] = between(low[axis], high[axis]);
        return low;
    }
};

}  // namespace leafcast
