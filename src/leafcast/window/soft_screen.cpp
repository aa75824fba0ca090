#include <imgui.h>

#include "leafcast/render/soft/soft_renderer.h"
#include "leafcast/window/screen.h"

namespace leafcast::window {
namespace {

using Texture = Owned<SDL_Texture, SDL_DestroyTexture>;

class SoftScreen final : public Screen {
public:
    explicit SoftScreen(const RenderSettings& size)
        : Screen(size, 0), canvas_(SDL_CreateRenderer(window(), -1, SDL_RENDERER_SOFTWARE)) {
        if (!canvas_) refuse(Code::NoWindow, "cannot draw in the window: {}", SDL_GetError());
        unsigned char* pixels = nullptr;
        glm::ivec2 font_size;
        ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &font_size.x, &font_size.y);
        font_ = texture_of(font_size);
        SDL_UpdateTexture(font_.get(), nullptr, pixels, 4 * font_size.x);
        SDL_SetTextureBlendMode(font_.get(), SDL_BLENDMODE_BLEND);
        SDL_SetRenderDrawBlendMode(canvas_.get(), SDL_BLENDMODE_BLEND);
    }

    [[nodiscard]] Backend backend() const override { return Backend::Soft; }

    Renderer& start_renderer(const Level& /*level*/, const RenderSettings& settings) override {
        return renderer_.emplace(settings);
    }

    void present(ImDrawData& panel) override {
        const Image& picture = renderer_->picture();
        if (const glm::ivec2 size(picture.width, picture.height); size != picture_size_) {
            picture_size_ = size;
            picture_ = texture_of(size);
        }
        SDL_UpdateTexture(picture_.get(), nullptr, picture.pixels.data(), 4 * picture_size_.x);
        SDL_RenderSetClipRect(canvas_.get(), nullptr);
        SDL_RenderCopy(canvas_.get(), picture_.get(), nullptr, nullptr);
        for (int i = 0; i < panel.CmdListsCount; ++i) draw(*panel.CmdLists[i]);
        SDL_RenderPresent(canvas_.get());
    }

private:
    [[nodiscard]] Texture texture_of(glm::ivec2 size) const {
        return Texture(SDL_CreateTexture(canvas_.get(), SDL_PIXELFORMAT_RGBA32,
                                         SDL_TEXTUREACCESS_STREAMING, size.x, size.y));
    }

    /// Debian 12's Dear ImGui is built without its own back end for this.
    void draw(const ImDrawList& list) const {
        constexpr int kStride = sizeof(ImDrawVert);
        const ImDrawVert* vertices = list.VtxBuffer.Data;
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const glm::ivec4 clip(command.ClipRect.x, command.ClipRect.y, command.ClipRect.z,
                                  command.ClipRect.w);
            const SDL_Rect window{clip.x, clip.y, clip.z - clip.x, clip.w - clip.y};
            if (command.ElemCount == 0 || SDL_RectEmpty(&window) == SDL_TRUE) continue;
            SDL_RenderSetClipRect(canvas_.get(), &window);
            SDL_RenderGeometryRaw(canvas_.get(), font_.get(), &vertices->pos.x, kStride,
                                  reinterpret_cast<const SDL_Color*>(&vertices->col), kStride,
                                  &vertices->uv.x, kStride, list.VtxBuffer.Size,
                                  list.IdxBuffer.Data + command.IdxOffset,
                                  static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
        }
    }

    Owned<SDL_Renderer, SDL_DestroyRenderer> canvas_;
    Texture font_, picture_;
    glm::ivec2 picture_size_{0};
    std::optional<SoftRenderer> renderer_;
};

}  // namespace

std::unique_ptr<Screen> open_soft_screen(const RenderSettings& size) {
    // Or SDL would send the window's pixels through the OpenGL that we are doing without.
    if (SDL_GetCurrentVideoDriver() == std::string_view("x11"))
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return std::make_unique<SoftScreen>(size);
}

}  // namespace leafcast::window
