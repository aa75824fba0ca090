#include "leafcast/runtime/squeeze.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "leafcast/core/checksum.h"
#include "leafcast/core/memory.h"

namespace leafcast {
namespace {

constexpr size_t kShortestCopy = 4;

bool put_number(size_t number, Pool<std::byte>& out) {
    for (; out.has_room(); number >>= 7) {
        out.add(static_cast<std::byte>(number % 128 + (number < 128 ? 0 : 128)));
        if (number < 128) return true;
    }
    return false;
}

bool put_bytes(std::span<const std::byte> bytes, Pool<std::byte>& out) {
    if (!put_number(bytes.size(), out) || !out.has_room(bytes.size())) return false;
    for (const std::byte byte : bytes) out.add(byte);
    return true;
}

/// Returns SIZE_MAX, which no caller accepts, if the number is cut short.
size_t take_number(std::span<const std::byte>& in) {
    size_t number = 0;
    for (unsigned shift = 0; shift < 28 && !in.empty(); shift += 7) {
        const auto byte = std::to_integer<size_t>(in[0]);
        in = in.subspan(1);
        number |= byte % 128 << shift;
        if (byte < 128) return number;
    }
    return SIZE_MAX;
}

}  // namespace

std::optional<size_t> squeeze(std::span<const std::byte> bytes, std::span<std::byte> out) {
    Pool<std::byte> written(out, 0);
    std::array<uint32_t, 4096> last_seen{};
    const auto length_from = [&](size_t at, size_t back) {
        size_t end = at;
        while (back > 0 && end < bytes.size() && bytes[end] == bytes[end - back]) ++end;
        return end - at;
    };
    size_t plain = 0, last_back = 0;
    for (size_t at = 0; at + kShortestCopy <= bytes.size();) {
        uint32_t& seen =
            last_seen[checksum_of(bytes.subspan(at, kShortestCopy)) % last_seen.size()];
        size_t back = at - std::exchange(seen, static_cast<uint32_t>(at));
        // In a table, a record is most like the one before.
        if (length_from(at, last_back) >= length_from(at, back)) back = last_back;
        const size_t length = length_from(at, back);
        if (length < kShortestCopy) {
            ++at;
            continue;
        }
        if (!put_bytes(bytes.subspan(plain, at - plain), written) || !put_number(length, written) ||
            !put_number(back, written))
            return std::nullopt;
        plain = at += length;
        last_back = back;
    }
    return put_bytes(bytes.subspan(plain), written) ? std::optional<size_t>(written.size())
                                                    : std::nullopt;
}

bool unsqueeze(std::span<const std::byte> squeezed, std::span<std::byte> out) {
    for (Pool<std::byte> made(out, 0);;) {
        const size_t count = take_number(squeezed);
        if (count > squeezed.size() || !made.has_room(count)) return false;
        for (const std::byte byte : squeezed.first(count)) made.add(byte);
        squeezed = squeezed.subspan(count);
        if (squeezed.empty()) return made.is_full();
        const size_t length = take_number(squeezed), back = take_number(squeezed);
        if (back == 0 || back > made.size() || !made.has_room(length)) return false;
        for (size_t i = 0; i < length; ++i) made.add(out[made.size() - back]);
    }
}

}  // namespace leafcast
