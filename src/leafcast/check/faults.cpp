// The fatal tests in the engines' map loaders, other than those of a count.
#include "leafcast/check/engine_rules.h"
#include "leafcast/check/parts.h"

namespace leafcast {
namespace {

/// `+0name` to `+9name` are one cycle, and `+aname` to `+jname` another. Half-Life links its random
/// tiles, `-0name`, in the same way. Each cycle must start at its first frame, and have no gap.
void add_animation_faults(std::span<const LoadedTexture> textures, MapEngine engine,
                          std::vector<std::string>& faults) {
    const std::string_view marks = is_of_quake(engine) ? "+" : "+-";
    // A WAD's texture goes by the WAD's spelling, so only a map's own can be parted by case.
    const bool minds_case = std::ranges::all_of(textures, &LoadedTexture::is_embedded);
    std::map<std::string, std::map<char, std::string_view>> cycles;
    for (const LoadedTexture& texture : textures) {
        const std::string name = lower_case(texture.name);
        if (name.empty() || marks.find(name[0]) == std::string_view::npos) continue;
        const char frame = name.size() > 1 ? name[1] : ' ';
        if ((frame >= '0' && frame <= '9') || (frame >= 'a' && frame <= 'j')) {
            cycles[(minds_case ? texture.name : name).substr(2)][frame] = texture.name;
        } else {
            faults.push_back(formatted(
                "texture {} is named as an animation, but has no frame from 0 to 9 or A to J",
                texture.name));
        }
    }
    for (const auto& [stem, frames] : cycles) {
        for (const auto& [frame, name] : frames) {
            const auto before = static_cast<char>(frame - 1);
            if (frame != '0' && frame != 'a' && !frames.contains(before))
                faults.push_back(
                    formatted("texture {} is there, but not the frame before it, {}{}{}", name,
                              name[0], before, name.substr(2)));
        }
    }
}

void add_texture_faults(std::span<const LoadedTexture> textures, MapEngine engine,
                        std::vector<std::string>& faults) {
    if (engine == MapEngine::Xash3d) return;
    add_animation_faults(textures, engine, faults);
    for (const LoadedTexture& texture : textures) {
        if (engine != MapEngine::QuakeSpasm &&
            (texture.width % 16 != 0 || texture.height % 16 != 0))
            faults.push_back(
                formatted("texture {} is {}x{}, and each side must be a multiple of 16",
                          texture.name, texture.width, texture.height));
    }
}

void add_entity_faults(const Bsp& bsp, MapEngine engine, std::vector<std::string>& faults) {
    constexpr size_t kLongestKey = 255;
    if (bsp.entities.empty() || bsp.entities[0].class_name() != "worldspawn") {
        faults.emplace_back("the first entity is not the worldspawn");
        return;
    }
    const bool needs_wads = std::ranges::any_of(bsp.textures, [](const Miptex& each) {
        return !each.name.empty() && each.indices.empty();
    });
    const bool lists_wads = std::ranges::any_of(
        bsp.entities[0].keys, [](const auto& pair) { return pair.first == "wad"; });
    if (engine == MapEngine::HalfLife && needs_wads && !lists_wads)
        faults.emplace_back(
            "some textures have no pixels in the map, and the worldspawn has no wad key");
    for (size_t i = 0; i < bsp.entities.size() && engine == MapEngine::Quake; ++i) {
        for (const auto& [key, value] : bsp.entities[i].keys) {
            if (key.size() > kLongestKey)
                faults.push_back(formatted("entity {} has a key of {} letters: the limit is {}", i,
                                           key.size(), kLongestKey));
        }
    }
}

}  // namespace

std::vector<std::string> faults_of(const Bsp& bsp, std::span<const LoadedTexture> textures,
                                   MapEngine engine) {
    std::vector<std::string> faults;
    if (!loads(engine, bsp.format))
        faults.push_back(formatted("it does not read {} maps", name_of(bsp.format)));
    for (const auto& [flaw, words] : bsp.flaws) {
        if (stops_on(engine, flaw)) faults.push_back(words);
    }
    add_texture_faults(textures, engine, faults);
    add_entity_faults(bsp, engine, faults);
    return faults;
}

}  // namespace leafcast
