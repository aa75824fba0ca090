// Render modes, which mean a different thing to each kind of entity.
#pragma once

#include "leafcast/formats/entities.h"
#include "leafcast/level/render_mode.h"

namespace leafcast {

Appearance brush_appearance(const Entity& entity, Game game);
Appearance model_appearance(const Entity& entity, Game game);
Appearance sprite_appearance(const Entity& entity, Game game);

/// The opaque colour in a key such as `rendercolor`, which has three numbers from 0 to 255.
Rgba color_in_key(const Entity& entity, std::string_view key);
RenderKeys render_keys_of(const Entity& entity, Game game);

}  // namespace leafcast
