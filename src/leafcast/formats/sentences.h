// Half-Life's `sound/sentences.txt`: speech that is put together from sounds.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace leafcast {

struct Sentence {
    std::string name;
    std::vector<std::string> sounds;  ///< under `sound/`
};

std::vector<Sentence> read_sentences(std::string_view text);

}  // namespace leafcast
