#include "leafcast/scene/entities/sounds.h"

#include "leafcast/core/limits.h"
#include "leafcast/formats/wav.h"

namespace leafcast {

void load_sounds(Scene& scene, GameFiles& files, Warnings& warnings) {
    std::vector<std::string> missing;
    uint64_t total = 0;
    uint64_t samples = 0;
    for (SceneSound& sound : scene.sounds) {
        const std::optional<File> file = find_sound(files, sound.name);
        if (!file) {
            missing.push_back(sound.name);
            continue;
        }
        const Result<void> outcome = attempt([&] {
            check_limit(total + file->size(), limits::kFileBytes, "bytes of sound in the level");
            Buffer bytes = require(file->read());
            total += file->size();
            const Sound facts = require(read_wav(bytes));
            check_limit(samples + facts.frames, limits::kLevelSamples,
                        "samples of sound in the level");
            samples += facts.frames;
            sound.facts = facts;
            sound.file = std::move(bytes);
        });
        if (!outcome) warnings.push_back(unusable(*file, outcome.error()));
    }
    if (missing.empty()) return;
    warnings.push_back(diagnose(Code::MissingSound,
                                "missing sounds are silent: {}; looked under sound/ in {}",
                                some_of(missing), files.describe()));
}

std::optional<File> find_sound(GameFiles& files, const std::string& name) {
    // Some games' maps name the folder too, and call it `sounds`.
    for (const char* folder : {"sound/", "sounds/", ""}) {
        if (std::optional<File> file = files.find(folder + name)) return file;
    }
    return std::nullopt;
}

}  // namespace leafcast
