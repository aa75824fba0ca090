// Entities that only gather the world's brushes, and what editors keep in them.
#pragma once

#include "leafcast/compile/brush.h"
#include "leafcast/formats/map_source.h"

namespace leafcast::compiler {

/// The contents of an entity's solid brushes, if they are to be part of the world.
std::optional<BrushContents> contents_in_world(const Entity& entity);

/// Takes out TrenchBroom's layers that are marked to be left out, with all that is in them.
void drop_unexported(std::vector<MapEntity>& entities);

Entity without_editor_keys(Entity entity);

}  // namespace leafcast::compiler
