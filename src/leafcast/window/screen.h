// The window, and how a picture and the panel get into it. These refuse(): call them in attempt().
#pragma once

#include <SDL.h>

#include <memory>

#include "leafcast/base/diagnostics.h"
#include "leafcast/render/renderer.h"

struct ImDrawData;

namespace leafcast::window {

template <class T, void (*kDestroy)(T*)>
struct Destroyer {
    void operator()(T* object) const { kDestroy(object); }
};

/// Owns one of SDL's objects.
template <class T, void (*kDestroy)(T*)>
using Owned = std::unique_ptr<T, Destroyer<T, kDestroy>>;

class Screen {
public:
    virtual ~Screen() = default;

    [[nodiscard]] SDL_Window* window() const { return window_.get(); }
    [[nodiscard]] virtual Backend backend() const = 0;

    /// Makes a renderer for the next level, which must outlive it, and destroys the last one.
    virtual Renderer& start_renderer(const Level& level, const RenderSettings& settings) = 0;
    /// If the window's size has changed, resizes the renderer and `picture` to it, and returns
    /// true.
    bool fit_to_window(Renderer& renderer, RenderSettings& picture) const;
    /// Shows what that renderer drew last, with the panel over it.
    virtual void present(ImDrawData& panel) = 0;

protected:
    /// The window stays hidden until SDL_ShowWindow() is called.
    Screen(const RenderSettings& size, uint32_t flags);

private:
    Owned<SDL_Window, SDL_DestroyWindow> window_;
};

/// Refuses if there is no OpenGL 3.3; and with `needs_gpu`, if it is only a driver on the CPU.
std::unique_ptr<Screen> open_gl_screen(const RenderSettings& size, bool needs_gpu);
std::unique_ptr<Screen> open_soft_screen(const RenderSettings& size);

/// SDL and Dear ImGui, for as long as it lives, and the screen for a back end. With none named,
/// that is gl on a GPU, and otherwise soft, which is many times as fast as any driver on the CPU.
class Desktop {
public:
    Desktop(std::optional<Backend> backend, const RenderSettings& size);
    ~Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;

    [[nodiscard]] Screen& screen() const { return *screen_; }

    /// The next event, which the panel has seen too.
    static std::optional<SDL_Event> poll();
    /// Call this before making the panel's widgets.
    static void begin_panel();
    /// Shows the picture and the panel. It returns when the display is ready for another frame.
    void present();

private:
    struct Libraries {
        Libraries();
        ~Libraries();
    } libraries_;
    std::unique_ptr<Screen> screen_;
    uint64_t presented_at_ = 0;  ///< in milliseconds
};

}  // namespace leafcast::window
