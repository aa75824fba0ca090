#include "leafcast/render/gl/textures.h"

#include <algorithm>
#include <cmath>

#include "leafcast/render/gl/programs.h"

namespace leafcast::gl {
namespace {

void upload(GLenum target, size_t mip, const Image& image) {
    glTexImage2D(target, static_cast<GLint>(mip), GL_RGBA8, static_cast<GLsizei>(image.width),
                 static_cast<GLsizei>(image.height), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
}

Image squared(const Image& image, uint32_t side) {
    Image square(side, side);
    for (size_t y = 0; y < side; ++y) {
        for (size_t x = 0; x < side; ++x)
            square.at(x, y) = image.at(x * image.width / side, y * image.height / side);
    }
    return square;
}

/// Binds a texture, and says whether it is new and so still empty.
bool bind_new(GLuint unit, GLenum target, GLuint& name) {
    const bool fresh = name == 0;
    if (fresh) glGenTextures(1, &name);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, name);
    return fresh;
}

}  // namespace

Textures::Textures(const Level& level, const LookTables& tables, Filter filter)
    : level_(level), tables_(tables), filter_(filter), names_(level.textures.size()) {}

void Textures::forget() {
    for (std::array<GLuint, 2>& layers : names_) {
        glDeleteTextures(2, layers.data());
        layers = {};
    }
}

void Textures::set_sampling(GLenum target, bool mipped, bool clamped) const {
    glTexParameteri(target, GL_TEXTURE_WRAP_S, clamped ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, clamped ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    const bool smooth = filter_ == Filter::Bilinear;
    const GLint within = smooth ? GL_LINEAR : GL_NEAREST;
    const GLint between = smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST;
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, within);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, mipped ? between : within);
}

void Textures::bind(GLuint unit, uint32_t texture, Layer layer) {
    if (!bind_new(unit, GL_TEXTURE_2D, names_[texture][static_cast<size_t>(layer)])) return;
    const std::vector<Image> mips = mips_of(level_, texture, layer, tables_);
    for (size_t i = 0; i < mips.size(); ++i) upload(GL_TEXTURE_2D, i, mips[i]);
    set_sampling(GL_TEXTURE_2D, mips.size() > 1, level_.textures[texture].traits.clamped);
}

void Textures::bind_sky_box() {
    // In the order of SkyKind::Box, for the axes that the shader gives the cube.
    constexpr std::array<GLenum, 6> kSides{
        GL_TEXTURE_CUBE_MAP_POSITIVE_Z, GL_TEXTURE_CUBE_MAP_NEGATIVE_Z,
        GL_TEXTURE_CUBE_MAP_NEGATIVE_X, GL_TEXTURE_CUBE_MAP_POSITIVE_X,
        GL_TEXTURE_CUBE_MAP_POSITIVE_Y, GL_TEXTURE_CUBE_MAP_NEGATIVE_Y};
    if (!bind_new(kBaseUnit, GL_TEXTURE_CUBE_MAP, sky_box_)) return;
    // A cube map needs six squares alike, and authors often make the unseen bottom tiny.
    const uint32_t first = level_.settings->sky.first_texture;
    uint32_t side = 1;
    for (const Texture& texture : level_.textures.subspan(first, kSides.size())) {
        side = std::max(side, static_cast<uint32_t>(std::sqrt(texture.width * texture.height)));
    }
    for (uint32_t i = 0; i < kSides.size(); ++i) {
        upload(kSides[i], 0, squared(mips_of(level_, first + i, Layer::Lit, tables_)[0], side));
    }
    set_sampling(GL_TEXTURE_CUBE_MAP, false, true);
}

unsigned Textures::bind(const DrawState& draw_state) {
    const Sky& sky = level_.settings->sky;
    if (draw_state.is_sky() && sky.kind == SkyKind::Box) {
        bind_sky_box();
        return kSkyBox;
    }
    if (draw_state.is_sky()) {
        bind(kBaseUnit, sky.first_texture, Layer::Lit);
        bind(kSecondUnit, sky.first_texture + 1, Layer::Lit);
        return kClouds;
    }
    if (draw_state.texture == kNone) return 0;
    bind(kBaseUnit, draw_state.texture, Layer::Lit);
    if (!level_.textures[draw_state.texture].traits.fullbright) return kTextured;
    bind(kSecondUnit, draw_state.texture, Layer::Glow);
    return kTextured | kGlow;
}

}  // namespace leafcast::gl
