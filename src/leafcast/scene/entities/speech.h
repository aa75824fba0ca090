#pragma once

#include <map>

#include "leafcast/files/game_files.h"
#include "leafcast/formats/sentences.h"

namespace leafcast {

/// Puts the sentences of `sentences.txt` together, each as one sound.
class Speaker {
public:
    Speaker(GameFiles& files, Warnings& warnings);

    /// Returns a sentence as a WAV; or nothing, if the sentence or all its words are missing. The
    /// names of whatever is not found are added to `missing`.
    std::optional<Buffer> say(std::string_view name, std::vector<std::string>& missing);

private:
    GameFiles& files_;
    std::map<std::string, Sentence> sentences_;  ///< by their names in lower case
};

}  // namespace leafcast
