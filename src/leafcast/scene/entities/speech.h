#pragma once

#include <map>

#include "leafcast/files/game_files.h"
#include "leafcast/formats/sentences.h"

namespace leafcast {

/// Puts the sentences of `sentences.txt` together, each as one sound.
class Speaker {
public:
    Speaker(GameFiles& files, Warnings& warnings);

    /// A WAV; none if there is no such sentence, or none of its words. Those that it lacks are
    /// added to `missing`.
    std::optional<Buffer> say(std::string_view name, std::vector<std::string>& missing);

private:
    GameFiles& files_;
    std::map<std::string, Sentence> sentences_;  ///< by their names in lower case
};

}  // namespace leafcast
