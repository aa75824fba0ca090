#pragma once

#include <deque>

#include "leafcast/check/report.h"
#include "leafcast/formats/sentences.h"

namespace leafcast {

/// The files that a map has been found to need. Each is looked for and read as it is added, and
/// whatever it names in turn is added too.
class NeedList {
public:
    /// Who asks for a file.
    enum class Asker {
        Map,
        Game,     ///< its code, which on Linux also tries the name in lower case
        Playing,  ///< a sentence or an animation, with no precache
        Guess,    ///< a string in a script, which counts only if there is such a file
    };

    NeedList(GameFiles& files, GltfReader read_gltf) : files_(files), read_gltf_(read_gltf) {}

    [[nodiscard]] GameFiles& files() const { return files_; }

    /// Records a name, and returns whether it was new. Each spelling counts by itself, since one
    /// may be found on Linux and another not.
    bool is_new(Need::Kind kind, const std::string& name) {
        return seen_.emplace(kind, name).second;
    }
    Need& add(Need need) { return needs_.emplace_back(std::move(need)); }
    /// `name` is what the game will open, and `file` what was found for it.
    Need& add(Need::Kind kind, const std::string& name, const std::optional<File>& file,
              Asker asker = Asker::Map);
    /// Marks a need as damaged if reading it failed.
    static void note(Need& need, const Result<void>& reading);

    /// A model, a sprite or a sound, as the end of the name says; nothing for any other name.
    void add_by_extension(std::string_view name, Asker asker = Asker::Map);
    void add_model(std::string_view spelt, Asker asker = Asker::Map);
    void add_sound(std::string_view spelt, Asker asker = Asker::Map);
    void add_picture(std::string_view spelt);
    void add_sky(std::string_view name);
    /// One sentence, or a group of them: those that go on with a number.
    void add_sentence(std::string_view name);

    /// A list or a script. Returns its text, the first time that it is added and if it can be read.
    std::string add_text(Need::Kind kind, std::string_view spelt);
    /// Adds a map's own list of sentences, which go before the game's. All their words are needed.
    void add_sentences_in(std::string_view list);
    /// The game will open another file in this one's place.
    void replace(std::string_view name) { replaced_.insert(normal_name(name)); }

    void add_fault(const std::string& words);

    /// The needs, sorted by kind and then by name.
    [[nodiscard]] std::vector<Need> sorted() const;
    [[nodiscard]] const std::vector<std::string>& faults() const { return faults_; }

private:
    struct ListedSentence {
        Sentence sentence;
        Path list;
    };

    bool is_wanted(Need::Kind kind, const std::string& name, Asker asker);
    void add_sky_side(const std::string& stem, const std::string& side);
    void read_model(const std::string& name, const File& file);
    void add_parts_of_gltf(const File& file, Bytes bytes);
    void add_events_of(const ModelFile& model, const File& file);
    void hold_to_the_engine(const std::string& name, const ModelFile& model);
    void hold_to(const LimitUse& use, const std::string& name);

    GameFiles& files_;
    GltfReader read_gltf_;
    std::deque<Need> needs_;  ///< a deque, so that references stay valid as more are added
    std::vector<std::string> faults_;
    std::set<std::pair<Need::Kind, std::string>> seen_;
    std::set<std::string> replaced_;
    std::vector<ListedSentence> sentences_;
    bool has_games_sentences_ = false;
};

/// Whether a name has the extension of a kind of sound that some engine plays.
bool is_sound_name(std::string_view name);

}  // namespace leafcast
