#pragma once

#include "leafcast/base/image.h"
#include "leafcast/files/wad_set.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// The extensions of loose images, in the order in which they are tried.
inline constexpr std::array kPictureExtensions{".tga", ".png", ".bmp", ".jpg"};

/// A map keeps 15 letters of a texture's name, and no folder. So a loose image's whole name is in a
/// key of the worldspawn, which is this prefix followed by the short name.
inline constexpr std::string_view kLooseNameKey = "_texture_";

/// Gets the pixels of a map's textures: from the map, a WAD, or a loose image in `textures/`.
class TextureLoader {
public:
    /// The pixels of the WADs in `overrides` go before even a map's own.
    TextureLoader(GameFiles& files, std::string_view listed_wads, Warnings& warnings,
                  std::vector<File> overrides = {});

    void take_loose_names(const Entity& worldspawn);

    /// Loads a map's texture, or a checkerboard if its pixels are nowhere. It is shrunk if it has
    /// too many texels for the level.
    SceneTexture load(const Miptex& record);

    /// Loads an image of a model or sprite, or a checkerboard if it has no pixels.
    SceneTexture load(ModelImage image);

    /// Loads a texture from a WAD's lump. It refuse()s one that is damaged.
    SceneTexture load_lump(const std::string& name, const WadSet::Lump& lump);

    /// Refuses, and counts nothing, if that many more would pass the limit on a level's texels.
    void check_room(uint64_t texels) const;

    /// Loads a decal, or a checkerboard if `wads` lack it.
    SceneTexture load_decal(const std::string& name, WadSet& wads);

    /// Gives one warning for all the missing textures, which says where they were looked for.
    void warn_of_missing(std::vector<std::string> names);

    /// The WADs that the map lists, and then the game's others.
    WadSet& wads() { return wads_; }

private:
    std::optional<SceneTexture> from_wad(const std::string& name, WadSet& wads);
    SceneTexture read_lump(const std::string& name, const WadSet::Lump& lump);
    SceneTexture counted(SceneTexture texture);
    SceneTexture from_miptex(const std::string& name, const Miptex& pixels);
    SceneTexture from_indices(ModelImage image);
    const std::vector<Rgba>& quake_palette();

    GameFiles& files_;
    Warnings& warnings_;
    WadSet overrides_;
    WadSet wads_;
    std::vector<Rgba> quake_palette_;
    uint64_t texels_ = 0;
    std::map<std::string, std::string> loose_names_;  ///< by short names, in lower case
};

/// The first of `stem` + .tga, .png, .bmp and .jpg that the game has and that can be read.
std::optional<SceneTexture> find_picture(GameFiles& files, const std::string& stem,
                                         Warnings& warnings);

/// The path of a texture's loose image: under `textures/`, and with no extension.
std::string loose_stem_of(std::string texture);

SceneTexture texture_from(const Image& image);

/// Turns a texture into a decal. That is a stain in the colour of its last palette entry, with each
/// index as alpha; unless that entry is pure blue, which makes it a masked picture.
void make_decal(SceneTexture& texture);

}  // namespace leafcast
