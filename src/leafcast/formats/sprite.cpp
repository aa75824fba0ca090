#include "leafcast/formats/sprite.h"

#include <glm/gtc/type_precision.hpp>

#include "leafcast/base/limits.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/miptex.h"

namespace leafcast {
namespace {

enum class TextureFormat : uint32_t { Normal, Additive, IndexAlpha, AlphaTest };

template <class Enum>
Enum read_choice(ByteReader& reader, Enum last, std::string_view what) {
    const auto value = reader.read<uint32_t>();
    if (value > static_cast<uint32_t>(last))
        refuse(Code::BadValue, "unknown sprite {} {}", what, value);
    return static_cast<Enum>(value);
}

Transparency transparency_of(TextureFormat format) {
    if (format == TextureFormat::IndexAlpha) return Transparency::IndexAlpha;
    return format == TextureFormat::AlphaTest ? Transparency::LastIndex : Transparency::None;
}

/// A frame is one image, or a group of them with the times at which each ends.
void read_frame(ByteReader& reader, FigureFile& sprite) {
    std::vector<SpriteImage>& images = sprite.tables.sprite_images;
    std::vector<float> ends{0};
    if (reader.read<uint32_t>() != 0) {
        ends.resize(read_count(reader, limits::kFrames, "images in a frame"));
        if (ends.empty())
            refuse(Code::BadValue, "frame {} has no image", sprite.tables.sprite_frames.size());
        for (float& end : ends) end = reader.read<float>();
    }
    sprite.tables.sprite_frames.push_back({size_of(images), size_of(ends)});
    check_limit(images.size() + ends.size(), limits::kFrames, "images");
    float previous = 0;
    for (const float end : ends) {
        const auto corner = reader.read<glm::i32vec2>();
        const auto size = reader.read<glm::u32vec2>();
        // Some tools write each image's length, or nothing, where its end should be.
        previous = end > previous && end < 1e6F ? end : previous + 0.1F;
        images.push_back({size_of(images), corner, previous});
        sprite.images.push_back(
            read_figure_image(reader, std::to_string(images.size() - 1), size.x, size.y));
    }
}

}  // namespace

Result<FigureFile> read_sprite(Bytes file) {
    return attempt([&] {
        if (identify(file) != FileKind::Sprite) throw wrong_kind(file, "a sprite");
        ByteReader reader(file.subspan(4), "the sprite");
        const auto version = reader.read<uint32_t>();
        if (version != 1 && version != 2) {
            refuse(Code::UnsupportedVersion, "unknown sprite version {}; leafcast reads 1 and 2",
                   version);
        }
        FigureFile sprite;
        sprite.format = formatted("SPR v{}", version);
        FigureSettings& settings = sprite.tables.settings;
        settings.kind = FigureKind::Sprite;
        settings.facing = read_choice(reader, SpriteFacing::ParallelOriented, "orientation");
        const TextureFormat format =
            version == 2 ? read_choice(reader, TextureFormat::AlphaTest, "texture format")
                         : TextureFormat::AlphaTest;
        settings.takes_light = version == 2 && format == TextureFormat::AlphaTest;
        sprite.is_additive = format == TextureFormat::Additive;
        reader.take(12);  // a radius and a size, which the frames tell better
        const uint32_t frames = read_count(reader, limits::kFrames, "frames");
        reader.take(8);  // a beam's length, and whether copies play in step
        const Bytes palette =
            version == 2 ? reader.take(size_t{3} * reader.read<uint16_t>()) : Bytes();
        if (frames == 0 || (version == 2 && palette.empty())) {
            refuse(Code::BadValue, "the sprite has no frames or no colours");
        }

        for (uint32_t frame = 0; frame < frames; ++frame) read_frame(reader, sprite);
        for (FigureImage& image : sprite.images) {
            image.palette.assign(
                palette.begin(),
                palette.begin() + std::min<ptrdiff_t>(std::ssize(palette), kPaletteBytes));
            image.transparency = transparency_of(format);
        }
        return sprite;
    });
}

}  // namespace leafcast
