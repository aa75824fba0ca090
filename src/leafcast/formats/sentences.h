// Half-Life's `sound/sentences.txt`: speech that is put together from sounds.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace leafcast {

/// How a word is spoken.
struct Delivery {
    float pitch = 1, volume = 1;
    float start = 0, end = 1;  ///< as fractions of its sound's length
    float pause = 0;           ///< before it, in seconds
};

struct Sentence {
    std::string name;
    std::vector<std::string> sounds;     ///< under `sound/`
    std::vector<Delivery> deliveries{};  ///< one for each of `sounds`

    /// Its name, less the number that ends it.
    [[nodiscard]] std::string_view group() const {
        return std::string_view(name).substr(0, name.find_last_not_of("0123456789") + 1);
    }
};

std::vector<Sentence> read_sentences(std::string_view text);

}  // namespace leafcast
