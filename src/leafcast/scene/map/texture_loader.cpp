#include "leafcast/scene/map/texture_loader.h"

#include <algorithm>

#include "leafcast/base/resample.h"
#include "leafcast/core/limits.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/picture.h"
#include "leafcast/formats/pvr.h"

namespace leafcast {
namespace {

constexpr uint8_t kClearIndex = 255;

bool is_masked_name(std::string_view name) {
    return name.starts_with('{');
}

std::vector<Rgba> palette_from(Bytes rgb) {
    std::vector<Rgba> palette(256, kBlack);
    for (size_t i = 0; i < std::min(palette.size(), rgb.size() / 3); ++i) {
        palette[i] = {rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2], 255};
    }
    return palette;
}

void make_index_alpha(std::vector<Rgba>& palette) {
    const Rgba color = palette.back();
    for (size_t i = 0; i < palette.size(); ++i)
        palette[i] = {color.r, color.g, color.b, static_cast<uint8_t>(i)};
}

/// Quake's palette is sixteen ramps, and those from the ninth to the fourteenth run from light to
/// dark. Greys in that shape keep a texture's detail.
std::vector<Rgba> grey_ramps() {
    std::vector<Rgba> palette;
    for (unsigned index = 0; index < 256; ++index) {
        const bool falls = index >= 128 && index < kFirstFullbright;
        const auto grey = static_cast<uint8_t>(12 + 11 * (falls ? 15 - index % 16 : index % 16));
        palette.push_back({grey, grey, grey, 255});
    }
    return palette;
}

/// Always 32 texels a side, however large the lost texture claims to be. A masked one has holes,
/// so that a missing fence does not become a wall.
SceneTexture placeholder(const std::string& name) {
    constexpr uint32_t kSide = 32;
    SceneTexture texture{name, kSide, kSide, std::vector<Rgba>(256, kBlack), {}, {}, true};
    texture.traits.masked = is_masked_name(name);
    texture.palette[0] = {200, 120, 200, 255};
    texture.palette[kClearIndex] = {120, 120, 128,
                                    texture.traits.masked ? uint8_t{0} : uint8_t{255}};
    for (uint32_t i = 0; i < kSide * kSide; ++i) {
        texture.texels.push_back((i % kSide / 8 + i / kSide / 8) % 2 == 0 ? 0 : kClearIndex);
    }
    return texture;
}

/// Halves a texture's sides. Palette indices cannot be averaged, so it keeps every other one.
void halve(SceneTexture& texture) {
    const glm::uvec2 size = (glm::uvec2(texture.width, texture.height) + 1U) / 2U;
    if (texture.palette.empty()) {
        texture.texels = texture_from(resampled(texture.image(), size.x, size.y, true)).texels;
    } else {
        for (size_t i = 0; i < size_t{size.x} * size.y; ++i)
            texture.texels[i] = texture.texels[i / size.x * 2 * texture.width + i % size.x * 2];
        texture.texels.resize(size_t{size.x} * size.y);
    }
    texture.width = size.x;
    texture.height = size.y;
}

}  // namespace

std::string loose_stem_of(std::string texture) {
    // No file name may hold the star of a Quake liquid; editors write # for it.
    std::ranges::replace(texture, '*', '#');
    return "textures/" + texture;
}

std::optional<SceneTexture> find_picture(GameFiles& files, const std::string& stem,
                                         Warnings& warnings) {
    for (const char* extension : kPictureExtensions) {
        const std::optional<File> file = files.find(stem + extension);
        if (!file) continue;
        Result<Image> image = file->read().and_then(read_picture);
        if (image) {
            SceneTexture texture = texture_from(*image);
            texture.source = file->path();
            return texture;
        }
        warnings.push_back(unusable(*file, image.error()));
    }
    return std::nullopt;
}

SceneTexture texture_from(const Image& image) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(image.pixels.data());
    return {"",
            image.width,
            image.height,
            {},
            Buffer(bytes, bytes + image.pixels.size() * sizeof(Rgba)),
            {}};
}

TextureLoader::TextureLoader(GameFiles& files, std::string_view listed_wads, Warnings& warnings,
                             std::vector<File> overrides)
    : files_(files),
      warnings_(warnings),
      overrides_(files, std::move(overrides), warnings),
      wads_(files, listed_wads, warnings) {}

const std::vector<Rgba>& TextureLoader::quake_palette() {
    if (!quake_palette_.empty()) return quake_palette_;
    const auto read = [&](const std::optional<File>& file) {
        if (!file) return false;
        const Result<Buffer> rgb = attempt([&] {
            check_range(0, kPaletteBytes, file->size(), "a palette");
            return require(file->read(0, kPaletteBytes));
        });
        if (rgb) {
            quake_palette_ = palette_from(*rgb);
        } else {
            warnings_.push_back(unusable(*file, rgb.error()));
        }
        return rgb.has_value();
    };
    if (read(files_.find("gfx/palette.lmp")) || read(files_.find("palette.lmp")))
        return quake_palette_;
    if (const auto lump = wads_.find_palette(); lump && read(lump->file)) return quake_palette_;

    warnings_.push_back(
        diagnose(Code::MissingPalette,
                 "Quake's palette was not found, so its textures are grey: put the "
                 "game's pak0.pak or gfx/palette.lmp in {}, or name its folder with --game",
                 files_.game_folder().string()));
    quake_palette_ = grey_ramps();
    return quake_palette_;
}

SceneTexture TextureLoader::from_indices(ModelImage image) {
    const bool own_palette = !image.palette.empty();
    SceneTexture texture{std::move(image.name),
                         image.width,
                         image.height,
                         own_palette ? palette_from(image.palette) : quake_palette(),
                         std::move(image.indices),
                         {}};
    TextureTraits& traits = texture.traits;
    traits.takes_gamma = own_palette && image.transparency == Transparency::None;
    traits.masked = image.transparency == Transparency::LastIndex;
    if (traits.masked) texture.palette[kClearIndex].a = 0;
    if (image.transparency == Transparency::IndexAlpha) make_index_alpha(texture.palette);
    traits.fullbright = !own_palette && std::ranges::any_of(texture.texels, [&](uint8_t index) {
        return index >= kFirstFullbright && texture.palette[index].a != 0;
    });
    return texture;
}

SceneTexture TextureLoader::from_miptex(const std::string& name, const Miptex& pixels) {
    SceneTexture texture = from_indices(
        {name, pixels.width, pixels.height, Buffer(pixels.indices.begin(), pixels.indices.end()),
         Buffer(pixels.palette.begin(), pixels.palette.end()),
         is_masked_name(name) ? Transparency::LastIndex : Transparency::None});
    if (name.find('{') != std::string::npos) texture.traits.takes_gamma = false;
    return texture;
}

SceneTexture TextureLoader::read_lump(const std::string& name, const WadSet::Lump& lump) {
    const Buffer bytes = require(lump.file.read());
    if (identify(bytes) == FileKind::Pvr) {
        SceneTexture texture = texture_from(require(read_pvr(bytes)));
        texture.name = name;
        texture.traits.masked = is_masked_name(name);
        texture.source = lump.archive;
        return texture;
    }
    const Miptex pixels = require(read_miptex(bytes, lump.format == ArchiveFormat::Wad3));
    if (pixels.indices.empty()) refuse(Code::BadValue, "it has no pixels");
    SceneTexture texture = from_miptex(name, pixels);
    texture.source = lump.archive;
    return texture;
}

SceneTexture TextureLoader::load_lump(const std::string& name, const WadSet::Lump& lump) {
    return counted(read_lump(name, lump));
}

std::optional<SceneTexture> TextureLoader::from_wad(const std::string& name, WadSet& wads) {
    const std::optional<WadSet::Lump> lump = wads.find_texture(name);
    if (!lump) return std::nullopt;
    Result<SceneTexture> texture = attempt([&] { return read_lump(name, *lump); });
    if (texture) return std::move(*texture);
    warnings_.push_back(unusable(lump->file, texture.error()));
    return std::nullopt;
}

void TextureLoader::take_loose_names(const Entity& worldspawn) {
    for (const auto& [key, value] : worldspawn.keys) {
        if (key.starts_with(kLooseNameKey))
            loose_names_[lower_case(key.substr(kLooseNameKey.size()))] = value;
    }
}

SceneTexture TextureLoader::load(const Miptex& record) {
    const std::string& name = record.name;
    std::optional<SceneTexture> texture = from_wad(name, overrides_);
    if (!texture && !record.indices.empty()) texture = from_miptex(name, record);
    const auto try_loose = [&](const std::string& whole_name) {
        if (texture || name.empty()) return;
        texture = find_picture(files_, loose_stem_of(whole_name), warnings_);
        if (!texture) return;
        texture->name = name;
        texture->traits.masked = is_masked_name(name);
    };
    if (const auto whole = loose_names_.find(lower_case(name)); whole != loose_names_.end())
        try_loose(whole->second);
    if (!texture && !name.empty()) texture = from_wad(name, wads_);
    try_loose(files_.input_path().stem().string() + "/" + name);
    try_loose(name);
    if (!texture) return placeholder(name);
    // None takes over an eighth of the room that is left, so there is always some for the next.
    const uint64_t room = std::max<uint64_t>((limits::kTexels - texels_) / 8, 1);
    while (std::max(texture->width, texture->height) > limits::kTextureSide ||
           uint64_t{texture->width} * texture->height > room)
        halve(*texture);
    return counted(std::move(*texture));
}

void TextureLoader::check_room(uint64_t texels) const {
    check_limit(texels_ + texels, limits::kTexels, "texels in one level");
}

SceneTexture TextureLoader::counted(SceneTexture texture) {
    const uint64_t texels = uint64_t{texture.width} * texture.height;
    check_room(texels);
    texels_ += texels;
    return texture;
}

SceneTexture TextureLoader::load(ModelImage image) {
    if (!image.true_color.pixels.empty()) {
        // A mesh's coordinates are in texels of the stated size.
        check_room(uint64_t{image.width} * image.height);
        SceneTexture texture =
            texture_from(resampled(image.true_color, image.width, image.height, true));
        texture.name = std::move(image.name);
        texture.traits.masked = image.transparency == Transparency::LastIndex;
        return counted(std::move(texture));
    }
    return image.indices.empty() ? placeholder(image.name)
                                 : counted(from_indices(std::move(image)));
}

void make_decal(SceneTexture& texture) {
    if (texture.palette.empty()) {
        texture.traits = {.masked = true, .clamped = true};
        return;
    }
    const Rgba last = texture.palette[kClearIndex];
    const bool is_picture = texture.missing || (last.r == 0 && last.g == 0 && last.b == 255);
    if (!is_picture) make_index_alpha(texture.palette);
    texture.palette[kClearIndex].a = 0;
    texture.traits = {.masked = is_picture, .clamped = true};
}

SceneTexture TextureLoader::load_decal(const std::string& name, WadSet& wads) {
    std::optional<SceneTexture> found = from_wad(name, wads);
    SceneTexture decal = found ? counted(std::move(*found)) : placeholder(name);
    make_decal(decal);
    return decal;
}

void TextureLoader::warn_of_missing(std::vector<std::string> names) {
    if (std::erase(names, "") > 0) {
        warnings_.push_back(diagnose(Code::UnnamedTexture,
                                     "some faces show a checkerboard: the map does not name their "
                                     "textures, as when its compiler did not find them"));
    }
    if (names.empty()) return;
    const std::vector<std::string>& wads = wads_.missing();
    warnings_.push_back(
        diagnose(Code::MissingTexture, "missing textures show a checkerboard: {}{}; looked in {}",
                 some_of(names), wads.empty() ? "" : "; listed WADs not found: " + some_of(wads),
                 files_.describe()));
}

}  // namespace leafcast
