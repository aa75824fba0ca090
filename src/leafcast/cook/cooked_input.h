// A level's block with how it is to start: the same for a command's options and a page's address.
#pragma once

#include "leafcast/scene/bsp_scene.h"
#include "leafcast/scene/map/cameras.h"

namespace leafcast {

/// What is not given comes from the player's start.
struct CameraOptions {
    std::optional<vec3> eye;
    std::optional<vec3> angles;
    std::optional<float> fov;
    std::optional<float> time;  ///< a map's entities run up to it
    bool frozen = false;        ///< they stay as they spawn, and only the clock runs
    std::optional<float> hour;
    bool overview = false;
    std::optional<float> cut;
    std::optional<vec3> pvs_at;
};

/// What is not given stays as the level has it, since a `.leaf` keeps the look it was cooked with.
struct LookOptions {
    std::optional<float> gamma;
    std::optional<float> brightness;
    std::optional<bool> overbright;

    [[nodiscard]] Look over(const Look& own) const {
        return {gamma.value_or(own.gamma), brightness.value_or(own.brightness),
                overbright.value_or(own.overbright)};
    }
};

/// An input as a block, with what only its scene could tell.
struct CookedInput {
    std::vector<std::byte> block;
    Camera camera{};
    float duration = 1;                 ///< of a model's or sprite's animation; a second for a map
    std::optional<ModelNames> model{};  ///< of a model or sprite by itself
    bool is_framed = false;             ///< the camera was moved so that the model fits the picture
    std::optional<Overview> overview{};  ///< of a map
};

/// `aspect` is that of the picture that a model or an overview is fitted to. It may refuse().
CookedInput cook_input(Scene scene, const CameraOptions& asked, float aspect);

/// Makes its camera the start that its block has.
void store_camera(CookedInput& cooked);

/// The camera, with whatever the options give in place of its own.
Camera moved(Camera camera, const CameraOptions& options);

/// As options of the command, which put a camera there.
std::string options_for(const Camera& camera);

/// Whatever is off among the options.
void hide(std::span<std::byte> block, const SceneOptions& shown);

/// Puts the time, the hour and the look that were asked for into the block. It may refuse().
void set_start(std::vector<std::byte>& block, const CameraOptions& asked, const LookOptions& look);

/// The entities of a level, with their keys. One of version 2 has none.
std::vector<Entity> entities_of(const Level& level);

}  // namespace leafcast
