#include "leafcast/formats/wad_picture.h"

#include <algorithm>

#include "leafcast/formats/miptex.h"

namespace leafcast {
namespace {

constexpr uint32_t kQuakeFontSide = 128;

/// It claims to be a texture, and is bare indices.
bool is_quake_font(const ArchiveEntry& entry) {
    return same_name(entry.name, "conchars") && entry.size == kQuakeFontSide * kQuakeFontSide;
}

}  // namespace

bool is_wad_picture(const ArchiveEntry& entry) {
    return entry.type == LumpType::Picture || entry.type == LumpType::Font || is_quake_font(entry);
}

Result<ModelImage> read_wad_picture(Bytes lump, const ArchiveEntry& entry, ArchiveFormat format) {
    return attempt([&] {
        ByteReader in(lump, "a picture");
        glm::uvec2 size(kQuakeFontSide);
        if (!is_quake_font(entry)) size = in.read<glm::uvec2>();
        if (entry.type == LumpType::Font) {
            size.x = 256;          // whatever it says
            in.take(8 + 256 * 4);  // its rows, and each letter's place
        }
        ModelImage image = read_model_image(in, entry.name, size.x, size.y);
        image.transparency = Transparency::LastIndex;
        if (is_quake_font(entry)) std::ranges::replace(image.indices, 0, 255);
        if (format == ArchiveFormat::Wad3) {
            in.take(2);  // a count of colours, which is not always true
            const Bytes palette = in.take(std::clamp<size_t>(in.remaining(), 3, kPaletteBytes));
            image.palette.assign(palette.begin(), palette.end());
        }
        return image;
    });
}

}  // namespace leafcast
