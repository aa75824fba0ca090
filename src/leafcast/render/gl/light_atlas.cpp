#include "leafcast/render/gl/light_atlas.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "leafcast/base/diagnostics.h"
#include "leafcast/render/gl/programs.h"

#define STBRP_STATIC
#ifndef __clang_analyzer__
#define STB_RECT_PACK_IMPLEMENTATION
#endif
#include <stb/stb_rect_pack.h>

namespace leafcast::gl {

LightAtlas::LightAtlas(const Level& level)
    : level_(level),

      corners_(level.surface_count()),
      keys_(level.surface_count(), kNeverLit) {
    std::vector<stbrp_rect> rects;
    double area = 0;
    int widest = 1;
    for (uint32_t i = 0; i < level.surface_count(); ++i) {
        const Surface& surface = level.surfaces[i];
        if (!surface.lit) continue;
        stbrp_rect& rect = rects.emplace_back();
        rect.id = static_cast<int>(i);
        rect.w = static_cast<int>(surface.light_width);
        rect.h = static_cast<int>(surface.light_height);
        area += rect.w * rect.h;
        widest = std::max(widest, rect.w);
    }

    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    const auto square = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::sqrt(area))));
    size_.x = std::min(std::max(square, widest), largest);
    std::vector<stbrp_node> skyline(static_cast<size_t>(size_.x));
    stbrp_context packer{};
    stbrp_init_target(&packer, size_.x, largest, skyline.data(), size_.x);
    if (!rects.empty() &&
        stbrp_pack_rects(&packer, rects.data(), static_cast<int>(rects.size())) == 0) {
        refuse(Code::OverLimit,
               "{} luxels do not fit this OpenGL driver's largest texture, {} a side", area,
               largest);
    }
    for (const stbrp_rect& rect : rects) {
        corners_[static_cast<size_t>(rect.id)] = {rect.x, rect.y};
        size_.y = std::max(size_.y, rect.y + rect.h);
    }

    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + kLightUnit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.x, size_.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

// Held between the centres of the outermost luxels, so that no neighbour bleeds in.
vec2 LightAtlas::place(uint32_t surface, vec2 luxel) const {
    const Surface& record = level_.surfaces[surface];
    const vec2 last = vec2(record.light_width, record.light_height) - 1.0F;
    return (vec2(corners_[surface]) + max(min(luxel, last), 0.0F) + 0.5F) / vec2(size_);
}

void LightAtlas::forget() {
    std::ranges::fill(keys_, kNeverLit);
}

size_t LightAtlas::refresh(const Frame& frame, uint32_t surface, uint32_t brush) {
    const Surface& record = level_.surfaces[surface];
    const uint64_t key = light_key(frame, surface, brush);
    if (key == keys_[surface]) return 0;
    keys_[surface] = key;
    luxels_.resize(size_t{record.light_width} * record.light_height);
    compose_light(frame, surface, brush, luxels_);
    glActiveTexture(GL_TEXTURE0 + kLightUnit);
    glTexSubImage2D(GL_TEXTURE_2D, 0, corners_[surface].x, corners_[surface].y,
                    static_cast<int>(record.light_width), static_cast<int>(record.light_height),
                    GL_RGBA, GL_UNSIGNED_BYTE, luxels_.data());
    return luxels_.size();
}

}  // namespace leafcast::gl
