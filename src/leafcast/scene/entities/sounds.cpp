#include "leafcast/scene/entities/sounds.h"

#include "leafcast/core/limits.h"
#include "leafcast/formats/wav.h"
#include "leafcast/scene/entities/speech.h"

namespace leafcast {

void load_sounds(Scene& scene, GameFiles& files, Warnings& warnings) {
    std::vector<std::string> missing;
    uint64_t total = 0;
    uint64_t samples = 0;
    const auto take = [&](SceneSound& sound, Buffer bytes) {
        check_limit(total += bytes.size(), limits::kFileBytes, "bytes of sound in the level");
        const Sound facts = require(read_wav(bytes));
        check_limit(samples + facts.frames, limits::kLevelSamples, "samples of sound in the level");
        samples += facts.frames;
        sound.facts = facts;
        sound.file = std::move(bytes);
    };
    std::optional<Speaker> speaker;
    for (SceneSound& sound : scene.sounds) {
        if (sound.name.starts_with('!')) {
            const Result<void> outcome = attempt([&] {
                check_limit(total, limits::kFileBytes, "bytes of sound in the level");
                if (std::optional<Buffer> spoken =
                        (speaker ? *speaker : speaker.emplace(files, warnings))
                            .say(sound.name.substr(1), missing))
                    take(sound, std::move(*spoken));
            });
            if (!outcome)
                warnings.push_back(diagnose(Code::DamagedCompanion, "{} is silent: {}", sound.name,
                                            outcome.error().message));
        } else if (const std::optional<File> file = find_sound(files, sound.name)) {
            const Result<void> outcome = attempt([&] {
                check_limit(total + file->size(), limits::kFileBytes,
                            "bytes of sound in the level");
                take(sound, require(file->read()));
            });
            if (!outcome) warnings.push_back(unusable(*file, outcome.error()));
        } else {
            missing.push_back(sound.name);
        }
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
