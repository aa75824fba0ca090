// The entities that change how something stands or looks.
#pragma once

#include "leafcast/level/entities/entity.h"

namespace leafcast {

/// Switches a light style.
struct Light {
    static constexpr EntityKind kKind = EntityKind::Light;
    uint32_t style = 0;
    Range pattern{};  ///< in GameEntityTables::letters, for while it is on
};

/// A brush or a sprite that comes and goes.
struct Toggled {
    static constexpr EntityKind kKind = EntityKind::Toggled;
    uint32_t brush_is_seen = 0;  ///< 0 for one that only blocks the way
};

/// A brush that changes its textures, and passes that on.
struct TextureToggle {
    static constexpr EntityKind kKind = EntityKind::TextureToggle;
};

/// A conveyor that a signal reverses.
struct Conveyor {
    static constexpr EntityKind kKind = EntityKind::Conveyor;
};

/// Fires, and is gone. With neither flag, any touch breaks one that is `by_touch`.
struct Breakable {
    static constexpr EntityKind kKind = EntityKind::Breakable;
    bool by_impact = false;  ///< of a player who is fast enough for its health
    bool by_weight = false;
};

/// Appears when it is signalled.
struct Decal {
    static constexpr EntityKind kKind = EntityKind::Decal;
    uint32_t texture = 0;
};

/// Gives some of its own render keys to every entity of one name. Its keys and theirs are in
/// GameEntityTables::renders.
struct Render {
    static constexpr EntityKind kKind = EntityKind::Render;
    uint32_t target = kNone;  ///< a name
    bool gives_effect = true, gives_amount = true, gives_mode = true, gives_color = true;
};

}  // namespace leafcast
