#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace leafcast {

/// Hashes a series of values into kLetters hex digits. The values must have no padding bytes.
class Digest {
public:
    static constexpr size_t kLetters = 16;

    template <class... Values>
    void add(const Values&... values) {
        (bytes_.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
    }

    template <class Values>
    void add_all(const Values& values) {
        const auto bytes = std::as_bytes(std::span(values));
        add(murmur_of({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
    }

    [[nodiscard]] std::string sum() const;

private:
    /// MurmurHash64A. Maps hold these sums, so they must not depend on the C++ library.
    static uint64_t murmur_of(std::string_view bytes);

    std::string bytes_;
};

}  // namespace leafcast
