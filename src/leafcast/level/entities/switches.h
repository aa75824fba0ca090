// The entities that switch something on or off, or change how it looks.
#pragma once

#include "leafcast/level/entities/entity.h"

namespace leafcast {

/// Switches a light style.
struct Light {
    static constexpr EntityKind kKind = EntityKind::Light;
    uint32_t style = 0;
    Range pattern{};  ///< the style's pattern while it is on, in GameEntityTables::letters
};

/// A brush or a sprite that signals show and hide.
struct Toggled {
    static constexpr EntityKind kKind = EntityKind::Toggled;
    uint32_t brush_is_seen = 0;  ///< 0 for an invisible brush, which only blocks the way
};

/// A brush that switches to its alternate textures when it is signalled, and passes the signal on.
struct TextureToggle {
    static constexpr EntityKind kKind = EntityKind::TextureToggle;
};

/// A conveyor that a signal reverses.
struct Conveyor {
    static constexpr EntityKind kKind = EntityKind::Conveyor;
};

/// Fires and disappears when it breaks. If it is `by_touch` and has neither flag, any touch breaks
/// it.
struct Breakable {
    static constexpr EntityKind kKind = EntityKind::Breakable;
    bool by_impact = false;  ///< breaks under a player who hits it fast enough for its health
    bool by_weight = false;  ///< breaks when the player stands on it
};

/// A decal that appears when it is signalled.
struct Decal {
    static constexpr EntityKind kKind = EntityKind::Decal;
    uint32_t texture = 0;
};

/// An `env_render`: copies some of its own render keys to every entity of one name. Its keys and
/// theirs are in GameEntityTables::renders.
struct Render {
    static constexpr EntityKind kKind = EntityKind::Render;
    uint32_t target = kNone;  ///< that name
    bool gives_effect = true, gives_amount = true, gives_mode = true, gives_color = true;
};

}  // namespace leafcast
