#include "leafcast/scene/map/decals.h"

#include <map>

#include "leafcast/core/limits.h"

namespace leafcast {

void build_decals(Scene& scene, GameFiles& files, TextureLoader& textures, Warnings& warnings) {
    WadSet wads(files, "decals.wad", warnings);
    std::map<std::string, uint32_t> loaded;
    std::vector<std::string> missing;
    for (uint32_t index = 0; index < scene.entities.size(); ++index) {
        const Entity& entity = scene.entities[index];
        if (entity.class_name() != "infodecal" || !entity.has("texture")) continue;
        const auto [entry, fresh] =
            loaded.try_emplace(lower_case(entity.text("texture")), size_of(scene.textures));
        if (fresh) {
            check_limit(loaded.size(), limits::kDecals, "kinds of decal");
            scene.textures.push_back(textures.load_decal(entry->first, wads));
            if (scene.textures.back().missing) missing.push_back(entry->first);
        }
        if (entity.has("targetname")) {
            scene.waiting_decals.emplace_back(index, entry->second);
        } else {
            scene.decals.push_back({entity.vector("origin"), entry->second});
        }
    }
    check_limit(scene.decals.size(), limits::kDecals, "decals");
    if (missing.empty()) return;
    warnings.push_back(diagnose(
        Code::MissingTexture, "missing decals show a checkerboard: {}; looked for decals.wad in {}",
        some_of(missing), files.describe()));
}

}  // namespace leafcast
