#include "real_seeds.h"

#include <set>

#include "leafcast/cook/cook.h"
#include "leafcast/formats/bsp.h"
#include "leafcast/web/parcel.h"

namespace leafcast::test {
namespace {

constexpr size_t kMostSeeds = 24, kKilobyte = 1024;

/// The first entity of each class in a map. Those with a brush model get one of the four that the
/// target's own map has.
Buffer entities_in(const Path& map) {
    Warnings warnings;
    const Result<Bsp> bsp = read_bsp(read_file(map), warnings);
    if (!bsp) return {};
    std::vector<Entity> kept;
    std::set<std::string_view> classes;
    for (const Entity& entity : bsp->entities) {
        if (!classes.insert(entity.class_name()).second) continue;
        if (kept.emplace_back(entity).text("model").starts_with('*'))
            kept.back().set("model", formatted("*{}", 1 + kept.size() % 4));
    }
    return bytes_of(write_entities(kept));
}

std::optional<Scene> scene_in(const Path& input) {
    try {
        return scene_on_disk(input, {.sounds = true});
    } catch (const std::exception&) {
        return std::nullopt;  // The folder may hold damaged files on purpose.
    }
}

Buffer block_of(const Path& input) {
    const std::optional<Scene> scene = scene_in(input);
    const std::vector<std::byte> block = scene ? cook(*scene) : std::vector<std::byte>();
    const auto* first = reinterpret_cast<const uint8_t*>(block.data());
    return {first, first + block.size()};
}

Buffer parcel_of(const Path& input) {
    const std::optional<Scene> scene = scene_in(input);
    return scene ? web::pack_parcel(cook_input(*scene, {}, 1)) : Buffer();
}

struct RealKind {
    std::string_view targets, endings;  ///< lists of words
    size_t most_kilobytes;              ///< of the file that is read
    Buffer (*seed_of)(const Path&) = read_file;
};

constexpr RealKind kRealKinds[] = {
    {"bsp", ".bsp", 160},
    {"entities ent", ".bsp", 8192, entities_in},
    {"lit", ".lit", 32},
    {"wad", ".wad", 64},
    {"pak", ".pak", 64},
    {"pk3", ".pk3 .zip", 64},
    {"lists", ".cfg .gam .res gameinfo.txt", 64},
    {"fgd", ".fgd", 256},
    {"sentences", "sentences.txt", 64},
    {"titles", "titles.txt", 64},
    {"wav", ".wav", 32},
    {"studio quake_model", ".mdl", 48},
    {"sprite", ".spr", 32},
    {"gltf", ".glb .gltf", 96},
    {"picture", ".tga .bmp .png .jpg", 96},
    {"pvr", ".pvr", 64},
    {"map", ".map", 16},
    {"jmf", ".jmf", 48},
    {"rmf", ".rmf", 48},
    {"rad", ".rad", 16},
    {"leaf living_leaf", ".bsp .mdl", 24, block_of},
    {"parcel", ".bsp .mdl", 24, parcel_of},
};

}  // namespace

std::vector<Buffer> real_seeds(std::string_view target, const Path& folder) {
    const auto* kind = std::ranges::find_if(
        kRealKinds, [&](const RealKind& each) { return is_among(target, each.targets); });
    if (kind == std::end(kRealKinds)) return {};
    std::vector<std::pair<size_t, Path>> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        const std::string name = lower_case(entry.path().filename().string());
        if (entry.is_regular_file() && entry.file_size() <= kind->most_kilobytes * kKilobyte &&
            std::ranges::any_of(split(kind->endings, " "),
                                [&](std::string_view ending) { return name.ends_with(ending); }))
            files.emplace_back(entry.file_size(), entry.path());
    }
    std::ranges::sort(files);
    const size_t count = std::min(files.size(), kMostSeeds);
    std::vector<Buffer> seeds(count);
    for (size_t i = 0; i < count; ++i)
        seeds[i] = kind->seed_of(files[(i + 1) * files.size() / count - 1].second);
    return seeds;
}

}  // namespace leafcast::test
