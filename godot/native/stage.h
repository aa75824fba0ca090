#pragma once

#include "leafcast/runtime/session.h"
#include "shown_actors.h"
#include "shown_brushes.h"
#include "shown_effects.h"
#include "shown_sounds.h"

namespace leafcast::godot {

/// Has a map's nodes show a running level. It changes a node only when the level does.
class Stage {
public:
    /// What is drawn over the view.
    struct Screen {
        bool texts = true;
        bool vitals = true;
    };

    /// The map's nodes must be ready. `map` and `session` must outlive the Stage.
    Stage(const MapScene& map, Session& session);
    ~Stage();
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    /// After a step, or anything else that changes the level.
    void follow(Screen screen);
    /// Tells the next follow() that the level's clock has jumped, as after loading a save.
    void note_jump() { jumped_ = true; }

private:
    const Frame& build_frame();
    void follow_entities();
    void follow_lights();
    void follow_decals();
    void follow_camera();
    void follow_screen(Screen screen);
    void set_fog(const Fog& fog);

    const MapScene& map_;
    Session& session_;
    bool all_;  ///< update every node, since an earlier Stage may have changed them
    bool jumped_ = true;
    float aspect_ = 1;
    Weak holder_;  ///< the parent of the nodes that the Stage adds
    ShownBrushes brushes_;
    ShownActors actors_;
    ShownSounds sounds_;
    ShownEffects effects_;

    std::vector<bool> gone_;
    std::array<std::string, kLightStyles> patterns_;
    uint32_t decals_ = 0;
    Variant fog_texture_;
    Fog fog_;
    Weak rig_, camera_before_rig_, screen_;
    std::vector<float> pieces_;
};

}  // namespace leafcast::godot
