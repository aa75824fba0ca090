// What can be chosen of a model that is shown by itself.
#pragma once

#include "leafcast/formats/model_file.h"
#include "leafcast/runtime/world.h"

namespace leafcast {

struct DressChoice {
    std::string label;
    std::vector<std::string> options;  ///< a skin's have no names
    uint32_t chosen = 0;
};

/// The choices for the world's first actor: its sequence, its skin, and then each body part. A
/// sprite has none.
std::vector<DressChoice> dress_of(const World& world, const ModelNames& names);

/// Sets a choice to one of its options, both by their indices in dress_of(). An index that is out
/// of range is ignored. A sequence starts from its beginning.
void choose_dress(const World& world, size_t choice, uint32_t option);

}  // namespace leafcast
