// What may follow the `#` in a page's address. docs/web.md lists it.
#pragma once

#include "leafcast/cook/cooked_input.h"

namespace leafcast::web {

struct Address {
    CameraOptions camera;
    SceneOptions shown{.sounds = true};
    std::optional<bool> flies;
    bool is_bare = false;  ///< only one frame is shown, with no controls

    // These are for a model that is shown by itself.
    std::optional<uint32_t> sequence, skin, body;
};

/// Reads the text after the `#`, whose percent signs must be decoded already. Each part that is not
/// understood gives a warning.
Address read_address(std::string_view text, Warnings& warnings);

/// Writes the text to follow the `#`. It leaves out `mute` and `bare`.
std::string write_address(const Address& address);

}  // namespace leafcast::web
