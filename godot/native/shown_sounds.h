#pragma once

#include "leafcast/runtime/state.h"
#include "map_scene.h"

namespace leafcast::godot {

/// Plays a running level's voices: on its entities' own players where they have them.
class ShownSounds {
public:
    /// The players of all other voices become children of `holder`.
    ShownSounds(const MapScene& map, const Level& level, const Variant& holder);

    /// With `jumped`, the level's clock has jumped, so every sound is started anew.
    void follow(const LevelState& state, bool jumped);

private:
    struct Sounding {
        VoiceId id;
        Voice voice;
        Weak player;
        bool is_ours;
    };

    [[nodiscard]] Variant own_player(const LevelState& state, VoiceId id,
                                     const Variant& stream) const;
    [[nodiscard]] Sounding start(const LevelState& state, const PlayingVoice& playing) const;
    void tune(const Sounding& sounding) const;

    const MapScene& map_;
    Weak holder_;
    std::vector<Variant> streams_;
    std::vector<Sounding> sounding_;  ///< by id
};

}  // namespace leafcast::godot
