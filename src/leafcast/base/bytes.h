#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "leafcast/base/diagnostics.h"

namespace leafcast {

static_assert(std::endian::native == std::endian::little, "files and levels are read in place");

using Bytes = std::span<const uint8_t>;
using Buffer = std::vector<uint8_t>;

/// A container's size in 32 bits, which the limits on input ensure are enough.
template <class Table>
uint32_t size_of(const Table& table) {
    return static_cast<uint32_t>(table.size());
}

inline std::string_view as_text(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes bytes_of_text(std::string_view text) {
    return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

/// Appends a value's bytes, as they lie in memory.
template <class T>
void append(Buffer& bytes, const T& value) {
    for (const uint8_t byte : std::bit_cast<std::array<uint8_t, sizeof(T)>>(value))
        bytes.push_back(byte);
}

/// Appends a name as a field of `width` bytes, cut short if need be so that it ends in a NUL.
inline void append_name(Buffer& bytes, std::string_view name, size_t width) {
    for (size_t i = 0; i < width; ++i)
        bytes.push_back(i < std::min(name.size(), width - 1) ? static_cast<uint8_t>(name[i]) : 0);
}

/// The failure of check_range(). It is not inlined, so that the readers' loops stay small.
[[noreturn, gnu::noinline]] inline void refuse_range(int64_t offset, int64_t length, uint64_t size,
                                                     std::string_view what) {
    refuse(Code::Truncated,
           "cut short or damaged: {} needs {} bytes at offset {}, but there are {}", what, length,
           offset, size);
}

/// Calls refuse() unless a range that a file claims lies within `size`. `what` names it in the
/// message.
inline void check_range(int64_t offset, int64_t length, uint64_t size, std::string_view what) {
    if (offset < 0 || length < 0 || static_cast<uint64_t>(offset + length) > size)
        refuse_range(offset, length, size, what);
}

/// A part of `bytes`, checked by check_range().
inline Bytes slice(Bytes bytes, int64_t offset, int64_t length, std::string_view what) {
    check_range(offset, length, bytes.size(), what);
    return bytes.subspan(static_cast<size_t>(offset), static_cast<size_t>(length));
}

/// Reads little-endian fields in turn, at any alignment. Reading past the end calls refuse().
class ByteReader {
public:
    /// `what` names the bytes in messages, and must outlive the reader.
    ByteReader(Bytes bytes, std::string_view what) : bytes_(bytes), what_(what) {}

    [[nodiscard]] size_t remaining() const { return bytes_.size() - position_; }

    Bytes take(size_t count) {
        if (count > remaining()) [[unlikely]] {
            refuse_range(static_cast<int64_t>(position_), static_cast<int64_t>(count),
                         bytes_.size(), what_);
        }
        position_ += count;
        return bytes_.subspan(position_ - count, count);
    }

    template <class T>
    T read() {
        static_assert(std::is_trivially_copyable_v<T>);
        T value;
        std::memcpy(&value, take(sizeof(T)).data(), sizeof(T));
        return value;
    }

    /// Reads a name of fixed width. It ends at the first NUL, since tools leave junk after that.
    std::string name(size_t width) {
        const std::string_view field = as_text(take(width));
        return std::string(field.substr(0, field.find('\0')));
    }

private:
    Bytes bytes_;
    std::string_view what_;
    size_t position_ = 0;
};

}  // namespace leafcast
