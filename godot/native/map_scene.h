#pragma once

#include "leafcast/core/indices.h"
#include "space.h"

namespace leafcast::godot {

/// The nodes of an imported or built map. Users may free any of them at any time.
class MapScene {
public:
    explicit MapScene(const Variant& map);

    [[nodiscard]] Variant root() const { return root_.get(); }
    [[nodiscard]] Space space() const { return space_; }
    [[nodiscard]] Placing placing() const { return {root(), space_}; }

    /// The node of the entity with that number in the map, or nil.
    [[nodiscard]] Variant entity(uint32_t number) const {
        return number < entities_.size() ? entities_[number].get() : Variant();
    }
    /// The number of the entity that a node is or belongs to, or kNone.
    [[nodiscard]] uint32_t number_of(const Variant& node) const;

    /// A property of its Level node; nil in a scene that has none.
    [[nodiscard]] Variant stored(Name property) const;

private:
    Weak root_;
    Space space_;
    std::vector<Weak> entities_;
};

/// All the descendants of a node that are of a class.
std::vector<Variant> nodes_below(const Variant& node, std::string_view class_name);
/// Whether a body is the map's own, and no user's.
bool is_of_a_map(const Variant& body);

}  // namespace leafcast::godot
