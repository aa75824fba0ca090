#include "leafcast/render/gl/light_atlas.h"

#include <algorithm>

#include "leafcast/render/gl/programs.h"

namespace leafcast::gl {
namespace {

int largest_texture() {
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

}  // namespace

LightAtlas::LightAtlas(const Level& level)
    : level_(level), layout_(level, largest_texture()), keys_(level.surface_count(), kNeverLit) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + kLightUnit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, layout_.size().x, layout_.size().y, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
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
    glTexSubImage2D(GL_TEXTURE_2D, 0, layout_.corner_of(surface).x, layout_.corner_of(surface).y,
                    static_cast<int>(record.light_width), static_cast<int>(record.light_height),
                    GL_RGBA, GL_UNSIGNED_BYTE, luxels_.data());
    return luxels_.size();
}

}  // namespace leafcast::gl
