// The classes that pass signals on, and those that act on a player who is inside them.
#pragma once

#include "leafcast/scene/device_draft.h"

namespace leafcast {

void make_relay(DeviceDraft& draft);
void make_starter(DeviceDraft& draft);
void make_counter(DeviceDraft& draft);
void make_manager(DeviceDraft& draft);
void make_gate(DeviceDraft& draft);
/// These take a draft that has a brush.
void make_trigger(DeviceDraft& draft);
void make_teleport(DeviceDraft& draft);
void make_push(DeviceDraft& draft);

/// The entity that a key of a multi_manager names; empty for a key of its own.
std::string_view managed_name(std::string_view key);

/// Once every device is made, and sorted by name: gives gates their inputs, and others their gates.
void link_gates(Scene& scene, const EntityIndex& index);

}  // namespace leafcast
