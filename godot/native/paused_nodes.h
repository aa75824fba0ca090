#pragma once

#include <vector>

#include "variant.h"

namespace leafcast::godot {

/// Scripts that animate a map by themselves, which rest for as long as a session does their work.
class PausedNodes {
public:
    PausedNodes() = default;
    PausedNodes(const PausedNodes&) = delete;
    PausedNodes& operator=(const PausedNodes&) = delete;
    ~PausedNodes() {
        for (const Weak& each : nodes_)
            each.with([](const Variant& node) { node.call("set_process", true); });
    }

    /// `node` may be nil.
    void pause(const Variant& node) {
        if (node.is_nil() || !node.ask("is_processing")) return;
        node.call("set_process", false);
        nodes_.emplace_back(node);
    }

private:
    std::vector<Weak> nodes_;
};

}  // namespace leafcast::godot
