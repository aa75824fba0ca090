#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <string_view>

namespace leafcast {

/// Strings and whole numbers, joined with no heap: `Text("ring ", 3, " of ", 12)`. Whatever passes
/// 256 characters is lost.
class Text {
public:
    template <class... Parts>
    Text(const Parts&... parts) {  // NOLINT(google-explicit-constructor): a literal is a Text
        (add(parts), ...);
    }

    [[nodiscard]] std::string_view view() const { return {letters_.data(), size_}; }

private:
    void add(std::string_view words) {
        const size_t count = std::min(words.size(), letters_.size() - size_);
        std::copy_n(words.data(), count, letters_.data() + size_);
        size_ += count;
    }
    void add(std::integral auto number) {
        const auto [end, error] =
            std::to_chars(letters_.data() + size_, letters_.data() + letters_.size(), number);
        if (error == std::errc()) size_ = static_cast<size_t>(end - letters_.data());
    }

    std::array<char, 256> letters_{};
    size_t size_ = 0;
};

}  // namespace leafcast
