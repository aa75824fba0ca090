// The runtime's containers. They live in the caller's memory and never grow.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace leafcast {

/// A bump allocator: it hands out uninitialised parts of one block. Without a block it hands out
/// empty spans, and used() then tells how large a block would be needed.
class Arena {
public:
    Arena() = default;
    /// `block` must be aligned to four bytes.
    explicit Arena(std::span<std::byte> block) : block_(block) {}

    /// Returns room for `count` records, or an empty span if the block is too small.
    template <class T>
    std::span<T> take(size_t count) {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= kAlignment);
        const size_t start = used_;
        used_ += (count * sizeof(T) + kAlignment - 1) / kAlignment * kAlignment;
        if (used_ > block_.size()) return {};
        return {reinterpret_cast<T*>(block_.data() + start), count};
    }

    /// As take(), but the address is a multiple of `sizeof(T)`, which must be a power of two.
    template <class T>
    std::span<T> take_aligned(size_t count) {
        const std::span<std::byte> bytes = take<std::byte>((count + 1) * sizeof(T));
        if (bytes.empty()) return {};
        const size_t skipped = -reinterpret_cast<uintptr_t>(bytes.data()) % sizeof(T);
        return {reinterpret_cast<T*>(bytes.data() + skipped), count};
    }

    [[nodiscard]] bool is_measuring() const { return block_.empty(); }
    [[nodiscard]] size_t used() const { return used_; }
    /// The part of the block that has not been handed out.
    [[nodiscard]] std::span<std::byte> rest() const {
        return block_.subspan(std::min(used_, block_.size()));
    }

private:
    static constexpr size_t kAlignment = 4;

    std::span<std::byte> block_;
    size_t used_ = 0;
};

/// A list of fixed capacity. add() does not check it, so callers ask has_room() first.
template <class T, class Count = uint32_t>
class Pool {
public:
    Pool(std::span<T> slots, Count size) : slots_(slots), size_(size) {}
    Pool(Arena& arena, size_t capacity) : Pool(arena.take<T>(capacity), 0) {}

    [[nodiscard]] uint32_t size() const { return size_; }
    [[nodiscard]] bool has_room(size_t count = 1) const { return count <= slots_.size() - size_; }
    [[nodiscard]] std::span<T> used() const { return slots_.first(size_); }
    [[nodiscard]] std::span<T> room() const { return slots_.subspan(size_); }
    [[nodiscard]] bool is_full() const { return size_ == slots_.size(); }
    T& operator[](uint32_t index) const { return slots_[index]; }

    /// Returns the new entry's index.
    uint32_t add(const T& value) {
        slots_[size_] = value;
        return size_++;
    }
    /// Adds an entry that the caller is to fill in.
    T& add() { return slots_[size_++]; }
    /// Grows over what was written to room(), or shrinks to give entries back.
    void resize(size_t size) { size_ = static_cast<uint32_t>(size); }
    void clear() { size_ = 0; }

private:
    std::span<T> slots_;
    Count size_;
};

/// A Pool whose count, like its entries, is stored elsewhere, as in a level's state.
template <class T>
using PoolView = Pool<T, uint32_t&>;

/// A bit set of fixed size. It starts uninitialised: call fill().
class Bits {
public:
    Bits(Arena& arena, size_t count) : bytes_(arena.take<uint8_t>((count + 7) / 8)) {}

    bool operator[](uint32_t index) const { return (bytes_[index / 8] >> index % 8 & 1U) != 0; }
    void set(uint32_t index) { bytes_[index / 8] |= bit(index); }
    void reset(uint32_t index) { bytes_[index / 8] &= static_cast<uint8_t>(~bit(index)); }
    /// Clears a bit, and returns whether it was set.
    bool take(uint32_t index) {
        uint8_t& byte = bytes_[index / 8];
        const uint32_t mask = 1U << index % 8;
        if ((byte & mask) == 0) return false;
        byte = static_cast<uint8_t>(byte ^ mask);
        return true;
    }
    /// Calls `visit(index)` for each bit that is set, among the first `count`.
    template <class Visit>
    void for_each_set(uint32_t count, Visit visit) const {
        for (uint32_t first = 0; first < count; first += 8) {
            for (uint32_t bits = bytes_[first / 8], index = first; bits != 0; bits >>= 1, ++index) {
                if ((bits & 1) != 0 && index < count) visit(index);
            }
        }
    }
    void fill(bool value) { std::ranges::fill(bytes_, value ? 0xff : 0); }

private:
    static uint8_t bit(uint32_t index) { return static_cast<uint8_t>(1U << index % 8); }

    std::span<uint8_t> bytes_;
};

}  // namespace leafcast
