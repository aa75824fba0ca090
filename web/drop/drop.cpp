#include "drop/drop.h"

#include "leafcast/formats/gltf/reader.h"
#include "leafcast/formats/identify.h"
#include "leafcast/leaf/leaf_file.h"
#include "leafcast/scene/load.h"
#include "leafcast/web/parcel.h"

namespace leafcast::web {
namespace {

/// The folder that holds all dropped files. It is not the root, so that a game's folder has
/// neighbours.
constexpr std::string_view kTop = "/dropped/";

Path path_in_drop(std::string_view name) {
    return std::string(kTop) + with_plain_slashes(name);
}

std::string name_in_drop(const Path& path) {
    return path.string().substr(kTop.size());
}

bool can_be_opened(const Path& path) {
    const std::string name = path.filename().string();
    // macOS leaves such a twin beside each file in a zip.
    return !name.starts_with("._") &&
           is_among(extension_of(name), ".bsp .leaf .mdl .spr .glb .gltf");
}

/// A made-up game folder. A file that was dropped outside the folder where a map wants it is listed
/// here again, under the name that the map asks for.
constexpr std::string_view kStrays = "/dropped/loose files/";

GameFiles files_round(const FileSource& source, std::string_view input, Warnings& warnings) {
    std::vector top{Path(kTop).parent_path()};
    if (const Path strays = Path(kStrays).parent_path(); !source.list(strays).empty())
        top.push_back(strays);
    return {source, path_in_drop(input), top, warnings};
}

DroppedFiles::Reader reader_of(const File& file) {
    return [file](uint64_t offset, std::span<uint8_t> target) {
        const Buffer bytes = require(file.read(offset, target.size()));
        std::ranges::copy(bytes, target.begin());
        return bytes.size() == target.size();
    };
}

CookedInput cook_dropped(GameFiles& files, Warnings& warnings) {
    const File file = require(files.input());
    if (identify(require(file.read(0, kSignatureBytes))) == FileKind::Leaf) {
        CookedInput cooked{require(read_leaf(require(file.read())))};
        if (Level::in(cooked.block).is_for_console())
            refuse(Code::WrongKind, "it was cooked for the Dreamcast: drop the map itself");
        return cooked;
    }
    CookedInput cooked = cook_input(
        require(load_scene(files, {.sounds = true, .read_gltf = read_gltf}, warnings)), {}, 1);
    store_camera(cooked);
    return cooked;
}

}  // namespace

std::vector<std::string> Drop::add(std::string_view name, uint64_t size, DroppedFiles::Reader read,
                                   Warnings& warnings) {
    const Path path = path_in_drop(name);
    const bool is_zip = extension_of(name) == ".zip";
    const File file = (is_zip ? zips_ : files_).add(path, size, std::move(read));
    if (!is_zip) by_file_name_.emplace(lower_case(path.filename().string()), path);
    std::vector<std::string> inputs;
    if (can_be_opened(path)) inputs.push_back(name_in_drop(path));
    if (!is_zip && !is_pack(path)) return inputs;

    const Result<Archive> archive = file.read_archive(warnings);
    if (!archive) return warnings.push_back(unusable(file, archive.error())), inputs;
    for (const ArchiveEntry& entry : archive->entries) {
        const Path inner = (is_zip ? path.parent_path() : path) / with_plain_slashes(entry.name);
        if (!is_zip) {
            if (can_be_opened(inner)) inputs.push_back(name_in_drop(inner));
        } else if (extension_of(entry.name) == ".zip") {
            warnings.push_back(diagnose(Code::WrongKind, "{} is a zip in a zip, so unpack {} first",
                                        entry.name, name));
        } else if (inner.string().starts_with(kTop) && !entry.name.ends_with('/')) {
            std::ranges::move(
                add(name_in_drop(inner), entry.size, reader_of(file.entry(entry)), warnings),
                std::back_inserter(inputs));
        }
    }
    return inputs;
}

/// For each name that was sought in vain, adds to kStrays a file of that name that was dropped by
/// itself, or one whose path ends in the name. Returns whether it added any.
bool Drop::find_strays(GameFiles& files) {
    bool has_found = false;
    for (const std::string& sought : std::set(files.sought())) {
        const std::string name = normal_name(sought);
        const Path twin = std::string(kStrays) + name;
        const auto [first, last] = by_file_name_.equal_range(twin.filename().string());
        const auto stray = std::find_if(first, last, [&](const auto& each) {
            const std::string own = normal_name(name_in_drop(each.second));
            return own == each.first || own.ends_with("/" + name);
        });
        if (stray == last || files_.size(twin) || files.find(sought)) continue;
        const File file = File::open(files_, stray->second).value();
        files_.add(twin, file.size(), reader_of(file));
        has_found = true;
    }
    return has_found;
}

Buffer Drop::open(std::string_view input, Warnings& warnings) {
    // What is found may want more, as a model does its textures.
    for (;;) {
        Warnings own;
        GameFiles files = files_round(files_, input, own);
        const CookedInput cooked = cook_dropped(files, own);
        if (!own.empty() && find_strays(files)) continue;
        warnings.insert(warnings.end(), own.begin(), own.end());
        return pack_parcel(cooked);
    }
}

std::string Drop::find(std::string_view input, std::string_view map) const {
    Warnings ignored;
    GameFiles files = files_round(files_, input, ignored);
    const Result<Path> found = find_map(files, map);
    if (!found) refuse(Code::LeadsNowhere, "it is not among the files that you dropped");
    return name_in_drop(*found);
}

}  // namespace leafcast::web
