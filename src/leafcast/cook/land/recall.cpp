#include "leafcast/cook/land/recall.h"

#include "leafcast/base/digest.h"

namespace leafcast::baker {
namespace {

/// Raise it whenever the same scene would bake to other bytes.
constexpr uint32_t kEdition = 4;

/// A hash of all that baking reads.
std::string name_of(const Scene& scene) {
    const Scenery& scenery = scene.scenery;
    Digest digest;
    digest.add(kEdition, scenery.view_distance, scenery.hour, scene.has_map(),
               scene.textures.size());
    for (const std::vector<MeshPart>& parts : scenery.meshes) {
        digest.add(parts.size());
        for (const MeshPart& part : parts) {
            digest.add(part.skin_slot, part.two_sided, part.is_outline, part.is_solid);
            digest.add_all(part.points);
            digest.add_all(part.triangles);
        }
    }
    for (const SceneryPlacing& each : scenery.placings)
        digest.add(each.mesh, each.placement, each.is_backdrop);
    std::vector<bool> is_used(scene.textures.size());
    for (const Skin& skin : scene.scenery_skins) {
        const Material& material = scene.materials[skin.material];
        digest.add(skin.material, skin.fullbright, material.texture, material.kind,
                   material.amount);
        if (is_used[material.texture]) continue;
        is_used[material.texture] = true;
        digest.add_all(scene.textures[material.texture].palette);
        digest.add_all(scene.textures[material.texture].texels);
    }
    for (const Actor& actor : scene.actors) {
        if (!scene.has_map()) digest.add(actor.origin);
    }
    return digest.sum();
}

/// A checksum, which ends what the cache keeps.
std::string seal_of(const std::string& name, Bytes land) {
    Digest digest;
    digest.add_all(name);
    digest.add_all(land);
    return digest.sum();
}

}  // namespace

std::vector<std::byte> recalled_or(const Scene& scene, const LandCache& cache,
                                   const std::function<std::vector<std::byte>()>& bake) {
    if (!cache.recall || !cache.keep) return bake();
    const std::string name = name_of(scene);
    if (const Buffer kept = cache.recall(name); kept.size() > Digest::kLetters) {
        const Bytes land = Bytes(kept).first(kept.size() - Digest::kLetters);
        if (std::ranges::equal(seal_of(name, land), Bytes(kept).last(Digest::kLetters)))
            return {std::as_bytes(land).begin(), std::as_bytes(land).end()};
    }
    std::vector<std::byte> land = bake();
    const auto* first = reinterpret_cast<const uint8_t*>(land.data());
    Buffer sealed(first, first + land.size());
    std::ranges::copy(seal_of(name, sealed), std::back_inserter(sealed));
    cache.keep(name, sealed);
    return land;
}

}  // namespace leafcast::baker
