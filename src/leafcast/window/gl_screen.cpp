#include <backends/imgui_impl_opengl3.h>
#include <epoxy/gl.h>

#include "leafcast/render/gl/gl_renderer.h"
#include "leafcast/window/screen.h"

namespace leafcast::window {
namespace {

class GlScreen final : public Screen {
public:
    explicit GlScreen(const RenderSettings& size) : Screen(size, SDL_WINDOW_OPENGL) {
        renew_context();
    }
    ~GlScreen() override { drop_context(); }
    GlScreen(const GlScreen&) = delete;
    GlScreen& operator=(const GlScreen&) = delete;

    [[nodiscard]] Backend backend() const override { return Backend::Gl; }

    Renderer& start_renderer(const Level& level, const RenderSettings& settings) override {
        renew_context();  // which frees the last level's textures and buffers
        renderer_ = require(GlRenderer::create(level, settings, GlContext::Current));
        return *renderer_;
    }

    void present(ImDrawData& panel) override {
        renderer_->show();
        ImGui_ImplOpenGL3_RenderDrawData(&panel);
        SDL_GL_SwapWindow(window());
    }

private:
    void drop_context() {
        renderer_.reset();
        if (context_) ImGui_ImplOpenGL3_Shutdown();
        context_.reset();
    }

    void renew_context() {
        drop_context();
        context_.reset(SDL_GL_CreateContext(window()));
        if (!context_) refuse(Code::NoOpenGl, "the window has no OpenGL 3.3: {}", SDL_GetError());
        SDL_GL_SetSwapInterval(1);
        ImGui_ImplOpenGL3_Init("#version 330 core");
        ImGui_ImplOpenGL3_NewFrame();  // makes its shader and font
    }

    Owned<void, SDL_GL_DeleteContext> context_;
    std::unique_ptr<GlRenderer> renderer_;
};

bool is_on_cpu(std::string_view driver) {
    return std::ranges::any_of(
        std::array{"llvmpipe", "softpipe", "Software Rasterizer", "SwiftShader"},
        [&](const char* name) { return driver.find(name) != std::string_view::npos; });
}

}  // namespace

std::unique_ptr<Screen> open_gl_screen(const RenderSettings& size, bool needs_gpu) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    auto screen = std::make_unique<GlScreen>(size);
    if (needs_gpu && is_on_cpu(reinterpret_cast<const char*>(glGetString(GL_RENDERER))))
        refuse(Code::NoOpenGl, "OpenGL has no GPU");
    return screen;
}

}  // namespace leafcast::window
