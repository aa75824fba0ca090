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
    LightRules rules;  ///< these also say which compiler's meanings of tool textures are followed
    /// The template for each of the entity's solid brushes. It has no sides.
    Brush solid;
};

/// The brushes that a source's brush becomes, complete but for their sides. One that has both clip
/// sides and drawn sides becomes two.
std::vector<Brush> kinds_of(const ReadBrush& brush, const BrushOwner& owner);

/// The detail level of an entity's brushes, which are filled with `contents`.
DetailLevel detail_level_of(const Entity& entity, BrushContents contents);

}  // namespace leafcast::compiler
