// A cooked level, with how it is to start. The command's options and a web page's address both go
// through here.
#pragma once

#include "leafcast/scene/bsp_scene.h"
#include "leafcast/scene/map/cameras.h"

namespace leafcast {

/// The view and the moment that the user asked for. What is not given comes from the player's
/// start.
struct CameraOptions {
    std::optional<vec3> eye;
    std::optional<vec3> angles;  ///< pitch, yaw and roll, in degrees
    std::optional<float> fov;    ///< horizontal, in degrees
    std::optional<float> time;   ///< the seconds for which a map's entities run before it is shown
    bool frozen = false;         ///< entities stay as they spawn, and only the clock runs
    std::optional<float> hour;   ///< the time of day in an open world, from 0 to 24
    bool overview = false;       ///< shows the whole map from above
    std::optional<float> cut;    ///< see Camera::roof_cut
    std::optional<vec3> pvs_at;  ///< see Camera::pvs_at

    /// Whether a visitor with this camera starts on foot. Unless told whether to fly, they do so
    /// only from the map's own start.
    [[nodiscard]] bool starts_on_foot(std::optional<bool> flies, bool has_player_start) const {
        return !flies.value_or(eye || !has_player_start);
    }
};

/// Changes to a level's Look. What is not given stays as the level has it, since a `.leaf` keeps
/// the look that it was cooked with.
struct LookOptions {
    std::optional<float> gamma;
    std::optional<float> brightness;
    std::optional<bool> overbright;

    /// Returns `own`, with the values that are given here in place of its own.
    [[nodiscard]] Look over(const Look& own) const {
        return {gamma.value_or(own.gamma), brightness.value_or(own.brightness),
                overbright.value_or(own.overbright)};
    }
};

/// A cooked level's block, with the facts about it that only its scene could tell.
struct CookedInput {
    std::vector<std::byte> block;
    Camera camera{};                    ///< where to view it from
    float duration = 1;                 ///< seconds of a model's or sprite's animation; 1 for a map
    std::optional<ModelNames> model{};  ///< set only for a model or sprite that is shown by itself
    bool is_framed = false;             ///< the camera was moved to fit the model in the picture
    std::optional<Overview> overview{};  ///< set only for a map
};

/// Cooks a scene and chooses its camera. `aspect` is the width over the height of the picture that
/// a model or an overview is fitted to. It may refuse(), so call it in an attempt().
CookedInput cook_input(Scene scene, const CameraOptions& asked, float aspect);

/// Writes `cooked.camera` into the block, as the level's start.
void store_camera(CookedInput& cooked);

/// Returns the camera, with whatever the options give in place of its own values.
Camera moved(Camera camera, const CameraOptions& options);

/// Returns the command's options (`--at`, `--angles` and so on) that give this camera.
std::string options_for(const Camera& camera);

/// Changes a cooked block in place, to hide the models, sprites and decals, and silence the sounds,
/// that `shown` turns off.
void hide(std::span<std::byte> block, const SceneOptions& shown);

/// Writes the time, the hour and the look that were asked for into the block. It may refuse(), so
/// call it in an attempt().
void set_start(std::vector<std::byte>& block, const CameraOptions& asked, const LookOptions& look);

/// Returns a level's entities, with their keys. A level of version 2 stores none.
std::vector<Entity> entities_of(const Level& level);

}  // namespace leafcast
