#pragma once

#include "leafcast/audio/mixer.h"
#include "leafcast/explore/explorer.h"
#include "leafcast/inspect/inspector.h"
#include "leafcast/render/gl/gl_renderer.h"
#include "leafcast/web/address.h"

namespace leafcast::web {

/// A visitor's way through the levels of a site, from the page that they opened. It may refuse().
class Visit {
public:
    /// `fragment` is what follows the `#` in the page's address; `aspect` is its window's.
    Visit(const std::string& map, Bytes parcel, std::string_view fragment, float aspect);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;

    /// Returns the map beyond an exit that the player has reached. If there is one, call go_on()
    /// before advancing again.
    std::optional<std::string> advance(const Gestures& gestures, float seconds);
    /// Enters that map, given its parcel. With no parcel, or a damaged one, this level goes on. A
    /// new level needs start_renderer() again.
    void go_on(Bytes parcel);

    /// A browser frees a renderer's objects only with their context, so each needs a new one.
    void start_renderer(GlContext context);
    void draw(uint32_t width, uint32_t height);
    [[nodiscard]] GlRenderer& renderer() const;

    /// It holds for this level and those to come.
    void set_brightness(float brightness) { look_.brightness = brightness; }
    [[nodiscard]] Look look() const {
        return look_.over(explorer_->world().level().settings->look);
    }

    /// The next frames of sound: left, right, left...
    void render_sound(uint32_t rate, std::span<int16_t> samples);

    // A place in a picture runs from -1 to 1 across it, and up it.

    /// What the last frame shows there.
    std::optional<Pick> pick(vec2 place);
    /// The map from above, in a square.
    const Image& draw_overview(uint32_t side);
    void jump_to(vec2 place_in_overview);
    /// The player's place; nothing if there is no overview.
    [[nodiscard]] std::optional<vec2> place_in_overview() const;

    /// What would bring back this view.
    [[nodiscard]] Address address() const;
    [[nodiscard]] bool is_bare() const { return asked_.is_bare; }
    [[nodiscard]] Explorer& explorer() const { return *explorer_; }

private:
    /// The campaign's opener: it starts the level that go_on() was given.
    Result<RunningLevel> open_next();
    void take_up_level();
    [[nodiscard]] Camera camera(float aspect) const;
    [[nodiscard]] Camera overview_camera() const;

    Address asked_;
    Camera start_;
    LookOptions look_;
    std::optional<Overview> overview_;
    std::optional<CookedInput> next_;  ///< for the campaign to open
    std::unique_ptr<Explorer> explorer_;

    // These belong to the present level.
    std::optional<Inspector> inspector_;
    std::unique_ptr<GlRenderer> renderer_;
    std::unique_ptr<Mixer> mixer_;
    RenderSettings picture_;
    const Frame* frame_ = nullptr;
};

}  // namespace leafcast::web
