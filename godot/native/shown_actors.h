#pragma once

#include "leafcast/runtime/frame.h"
#include "map_scene.h"
#include "paused_nodes.h"

namespace leafcast::godot {

/// Has the nodes of models and sprites follow a running level.
class ShownActors {
public:
    ShownActors(const MapScene& map, const Level& level);

    /// The actors that must be drawn in the effects' mesh, since no node can show them.
    std::span<const uint32_t> among_effects(std::span<const Actor> actors);

    /// With `all`, it updates even what the level has not changed. `jumped` says that the level's
    /// clock has jumped.
    void follow(const Frame& frame, std::span<const Actor> actors, bool all, bool jumped);

private:
    struct Shown {
        uint32_t index = 0;
        Model model;
        Actor actor;
        Weak node{};                   ///< a model's root, or a Sprite3D
        Weak look{};                   ///< of a model
        Variant material{}, frames{};  ///< of a sprite
        bool visible = false;
        uint8_t amount = 255;
        float frame = -1;  ///< at which a model is held
        const SpriteImage* image = nullptr;
        const SpriteImage* last_image = nullptr;
    };

    void take_nodes(Shown& shown, const Variant& entity);
    void place(const Shown& shown, float time) const;
    static void follow_model(Shown& shown, const Actor& was, const Frame& frame, bool restyles,
                             bool jumped);
    static void follow_sprite(Shown& shown, const Frame& frame, bool restyles);

    const MapScene& map_;
    std::vector<Shown> shown_;
    PausedNodes paused_;
    std::vector<uint32_t> loose_, effects_;
};

}  // namespace leafcast::godot
