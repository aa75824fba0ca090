// What a texture's name tells the compiler.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "leafcast/compile/brush.h"

namespace leafcast::compiler {

enum class Tool : uint8_t {
    None,
    Unlit,  ///< sky, liquids and triggers
    Null,   ///< is not drawn

    Hint,      ///< its brush only splits the tree, and only with such sides
    Origin,    ///< its brush is only its entity's pivot
    Bounds,    ///< its brush is only its entity's box
    Clip,      ///< its brush is only in the clip hulls
    Passable,  ///< its brush is in none of them
};

/// What is not moved out in the clip hulls.
enum class Bevels : uint8_t { None, Side, Brush };

struct TextureMeaning {
    Tool tool = Tool::None;
    BrushContents contents = BrushContents::Solid;
    std::optional<Hull> only_hull{};  ///< the one hull that a clip brush is in; otherwise all
    Bevels bevels = Bevels::None;
    bool is_hidden = false;  ///< is lit and gives light, but no leaf lists it

    [[nodiscard]] bool is_drawn() const { return tool <= Tool::Unlit; }
};

/// A texture's name as a map stores it: with no folder, and at most 15 letters.
std::string stored_name(std::string_view texture);

/// Engines know a sky, a conveyor and Quake's liquids only in lower case, and Hammer writes upper.
std::string name_for_engines(std::string_view texture);

/// Compilers differ. With `by_vhlt`, a brush that wears `skip` is not solid, and `aaatrigger` is
/// not drawn.
TextureMeaning meaning_of(std::string_view texture, Game game, bool by_vhlt = false);

}  // namespace leafcast::compiler
