#pragma once

#include "leafcast/runtime/frame.h"
#include "map_scene.h"
#include "paused_nodes.h"

namespace leafcast::godot {

/// Has the nodes of brush entities follow a running level.
class ShownBrushes {
public:
    ShownBrushes(const MapScene& map, const Level& level);

    /// With `all`, it updates even what the level has not changed.
    void follow(const Frame& frame, bool all);

private:
    struct Part {
        Weak mesh;
        uint32_t surface = kNone;  ///< if it can be restyled
        bool is_decal = false;
        Variant material{};  ///< once it has its own
    };
    struct Shown {
        BrushEntity brush;
        uint8_t amount = 255;
        bool is_restyled = false;
        std::optional<std::vector<Part>> parts{};
    };

    void follow(const Frame& frame, uint32_t index, uint8_t amount, bool all);
    void set_collision(const Variant& node, const BrushEntity& brush) const;
    void paint(const Variant& node, const Frame& frame, uint32_t index, bool restyles);

    const MapScene& map_;
    std::vector<Shown> shown_;
    PausedNodes paused_;
};

}  // namespace leafcast::godot
