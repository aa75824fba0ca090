#include "leafcast/formats/sprite.h"

#include <glm/gtc/type_precision.hpp>

#include "leafcast/core/limits.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/miptex.h"

namespace leafcast {
namespace {

enum class TextureFormat : uint32_t { Normal, Additive, IndexAlpha, AlphaTest };

constexpr uint32_t kFullColorVersion = 32;

/// The games draw a sprite of a kind that they do not know as the usual one.
template <class Enum>
Enum read_choice(ByteReader& reader, Enum last, Enum usual) {
    const auto value = reader.read<uint32_t>();
    return value > static_cast<uint32_t>(last) ? usual : static_cast<Enum>(value);
}

ModelImage read_image(ByteReader& reader, std::string name, glm::uvec2 size, uint32_t version) {
    constexpr Rgba kClear{0, 0, 0, 0};
    if (size.x == 0 || size.y == 0)
        return {std::move(name), 1, 1, {}, {}, Transparency::LastIndex, Image(1, 1, kClear)};
    if (version != kFullColorVersion)
        return read_model_image(reader, std::move(name), size.x, size.y);
    check_image_size(name, size.x, size.y);
    const Bytes pixels = reader.take(sizeof(Rgba) * size.x * size.y);
    ModelImage image{std::move(name),      size.x, size.y, {}, {}, Transparency::None,
                     Image(size.x, size.y)};
    std::memcpy(image.true_color.pixels.data(), pixels.data(), pixels.size());
    return image;
}

Transparency transparency_of(TextureFormat format) {
    if (format == TextureFormat::IndexAlpha) return Transparency::IndexAlpha;
    return format == TextureFormat::AlphaTest ? Transparency::LastIndex : Transparency::None;
}

/// A frame is one image, or a group of them with the times at which each ends.
void read_frame(ByteReader& reader, uint32_t version, ModelFile& sprite) {
    std::vector<SpriteImage>& images = sprite.tables.sprite_images;
    std::vector<float> ends{0};
    if (reader.read<uint32_t>() != 0) {
        ends.resize(read_count(reader, limits::kFrames, "images in a frame"));
        if (ends.empty())
            refuse(Code::BadValue, "frame {} has no image", sprite.tables.sprite_frames.size());
        for (float& end : ends) end = reader.read<float>();
        sprite.has_idle_image |= std::ranges::any_of(ends, [](float end) { return end <= 0; });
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
            read_image(reader, std::to_string(images.size() - 1), size, version));
    }
}

}  // namespace

Result<ModelFile> read_sprite(Bytes file, Warnings& warnings) {
    return attempt([&] {
        if (identify(file) != FileKind::Sprite) throw wrong_kind(file, "a sprite");
        ByteReader reader(file.subspan(4), "the sprite");
        const auto version = reader.read<uint32_t>();
        if (version != 1 && version != 2 && version != kFullColorVersion) {
            refuse(Code::UnsupportedVersion,
                   "unknown sprite version {}; leafcast reads 1, 2 and 32", version);
        }
        ModelFile sprite;
        sprite.format = formatted("SPR v{}", version);
        ModelSettings& settings = sprite.tables.settings;
        settings.kind = ModelKind::Sprite;
        settings.facing =
            read_choice(reader, SpriteFacing::ParallelOriented, SpriteFacing::Parallel);
        const TextureFormat format =
            version == 2 ? read_choice(reader, TextureFormat::AlphaTest, TextureFormat::Normal)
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

        // Some tools state more frames than they write.
        uint32_t frame = 0;
        for (; frame < frames && (frame == 0 || reader.remaining() > 0); ++frame)
            read_frame(reader, version, sprite);
        if (frame < frames)
            warnings.push_back(diagnose(Code::DamagedRecord,
                                        "the sprite is cut short: it has {} of its {} frames",
                                        frame, frames));
        for (ModelImage& image : sprite.images) {
            if (image.indices.empty()) continue;
            image.palette.assign(
                palette.begin(),
                palette.begin() + std::min<ptrdiff_t>(std::ssize(palette), kPaletteBytes));
            image.transparency = transparency_of(format);
        }
        return sprite;
    });
}

}  // namespace leafcast
