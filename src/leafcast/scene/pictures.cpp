#include "leafcast/scene/pictures.h"

#include <algorithm>

#include "leafcast/formats/identify.h"
#include "leafcast/formats/pvr.h"
#include "leafcast/formats/wad_picture.h"
#include "leafcast/scene/map/texture_loader.h"
#include "leafcast/scene/models/model_scene.h"

namespace leafcast {
namespace {

using Pictures = std::vector<SceneTexture>;

Pictures pictures_in_wad(const File& wad, TextureLoader& loader, Warnings& warnings) {
    const Archive archive = require(wad.read_archive(warnings));
    // Nothing in a decal says that it is one.
    const bool decals = lower_case(wad.path().filename().string()).ends_with("decals.wad");
    Pictures pictures;
    for (const ArchiveEntry& entry : archive.entries) {
        if (!is_wad_picture(entry) && !archive.is_texture(entry)) continue;
        const File lump = wad.entry(entry);
        Result<SceneTexture> picture = attempt([&] {
            if (is_wad_picture(entry))
                return loader.load(
                    require(read_wad_picture(require(lump.read()), entry, archive.format)));
            SceneTexture texture = loader.load_lump(entry.name, {lump, archive.format});
            if (decals || entry.type == LumpType::PaletteOrSpray) make_decal(texture);
            return texture;
        });
        if (picture) {
            pictures.push_back(std::move(*picture));
        } else {
            warnings.push_back(unusable(lump, picture.error()));
        }
    }
    return pictures;
}

Pictures pictures_in_model(ModelFile model, const std::string& stem, TextureLoader& loader) {
    const size_t digits = std::to_string(model.images.size()).size();
    Pictures pictures;
    for (ModelImage& image : model.images) {
        // Only Half-Life's skins have names, which are those of the files that they were made from.
        image.name = model.tables.settings.kind != ModelKind::Skinned
                         ? formatted("{}_{:0{}}", stem, pictures.size(), digits)
                     : lower_case(image.name).ends_with(".bmp")
                         ? image.name.substr(0, image.name.size() - 4)
                         : image.name;
        pictures.push_back(loader.load(std::move(image)));
    }
    return pictures;
}

}  // namespace

Result<Pictures> load_pictures(GameFiles& files, Warnings& warnings) {
    return attempt([&] {
        const File file = require(files.input());
        const Buffer start = require(file.read(0, kSignatureBytes));
        const FileKind kind = identify(start);
        if (kind == FileKind::Other || kind == FileKind::Pak || kind == FileKind::Zip ||
            kind == FileKind::Leaf)
            throw wrong_kind(start, "a map, model, sprite, WAD or PVR");
        // A Quake WAD's own palette comes before those of others.
        TextureLoader loader(files, kind == FileKind::Wad ? file.path().filename().string() : "",
                             warnings);
        if (kind == FileKind::Wad) return pictures_in_wad(file, loader, warnings);
        const Buffer bytes = require(file.read());
        if (kind == FileKind::Pvr) {
            Pictures one{texture_from(require(read_pvr(bytes)))};
            one[0].name = file.path().stem().string();
            return one;
        }
        if (kind != FileKind::Bsp)
            return pictures_in_model(require(read_input_model(bytes, files, warnings)),
                                     file.path().stem().string(), loader);
        Pictures pictures;
        for (const Miptex& record : require(read_bsp(bytes, warnings)).textures) {
            if (!record.indices.empty()) pictures.push_back(loader.load(record));
        }
        return pictures;
    });
}

}  // namespace leafcast
