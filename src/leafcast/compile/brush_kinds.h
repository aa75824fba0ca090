// What fills a brush, and which hulls it is in.
#pragma once

#include "leafcast/compile/light/keys.h"
#include "leafcast/compile/tool_textures.h"

namespace leafcast::compiler {

/// A brush of the source, with what the texture of each side means.
struct ReadBrush {
    const MapBrush& source;
    std::vector<TextureMeaning> meanings;

    [[nodiscard]] bool has(Tool tool) const {
        return std::ranges::count(meanings, tool, &TextureMeaning::tool) > 0;
    }
};

/// What an entity says of all its brushes.
struct BrushOwner {
    const Entity& entity;
    bool is_world;
    Game game;
    LightRules rules;  ///< also whose way with the tool textures is followed
    /// Stands for each of its solid brushes, but for the sides.
    Brush solid;
};

/// All of a brush but its sides. One with both clip and drawn sides is two.
std::vector<Brush> kinds_of(const ReadBrush& brush, const BrushOwner& owner);

/// For the brushes of an entity, which are filled with `contents`.
DetailLevel detail_level_of(const Entity& entity, BrushContents contents);

}  // namespace leafcast::compiler
