#include "leafcast/scene/models/worlds.h"

#include "leafcast/core/limits.h"
#include "leafcast/scene/models/models.h"

namespace leafcast {
namespace {

void add_scenery(Scene& scene, Scenery scenery, std::span<const Skin> skins,
                 const Transform& placement) {
    Scenery& all = scene.scenery;
    for (SceneryPlacing& each : scenery.placings)
        all.placings.push_back({each.mesh + size_of(all.meshes), placement.to_world(each.placement),
                                each.is_backdrop});
    for (std::vector<MeshPart>& parts : scenery.meshes) {
        for (MeshPart& part : parts) part.skin_slot += size_of(scene.scenery_skins);
        all.meshes.push_back(std::move(parts));
    }
    scene.scenery_skins.insert(scene.scenery_skins.end(), skins.begin(), skins.end());
    all.is_world = true;
    all.hour = scenery.hour;
    // A map has its own fog and far plane.
    if (scene.nodes.empty()) all.view_distance = scenery.view_distance;
}

}  // namespace

void add_world(Scene& scene, std::string name, ModelFile file, const Actor& place,
               TextureLoader& textures) {
    check_limit(scene.scenery.placings.size() + file.scenery.placings.size(), limits::kInstances,
                "placed meshes");
    // A map may place one world many times.
    uint64_t actors = scene.actors.size() + 1;
    for (const Role& role : file.roles) actors += 1 + role.spares;
    check_limit(actors, limits::kEntities, "actors in one level");
    Scenery scenery = std::move(file.scenery);
    std::vector<ModelFile> cast = std::move(file.cast);
    const std::vector<Role> roles = std::move(file.roles);
    for (std::string& sound : file.sounds) scene.sounds.push_back({std::move(sound)});
    const uint32_t main = add_model(scene, std::move(name), std::move(file), textures);
    scene.actors.emplace_back(place).model = main;

    const Transform turn = Transform::from(place.origin, place.angles);
    const Transform placement{turn.forward * place.scale, turn.left * place.scale,
                              turn.up * place.scale, place.origin};
    add_scenery(scene, std::move(scenery), scene.models[main].tables.skins, placement);
    for (ModelFile& member : cast) {
        member.tables.settings = scene.models[main].tables.settings;
        member.tables.skins = scene.models[main].tables.skins;
        scene.models.push_back({scene.models[main].name,
                                std::move(member.tables),
                                std::move(member.names),
                                {},
                                {},
                                std::move(member.rig)});
    }
    for (const Role& role : roles) {
        Actor actor{.model = main + 1 + role.model,
                    .entity = place.entity,
                    .origin = placement.to_world(role.origin),
                    .angles = turn.to_world(Transform::from(vec3(0), role.angles)).angles(),
                    .scale = place.scale * role.scale,
                    .playback = {},
                    .appearance = {}};
        for (uint32_t copy = 0; copy <= role.spares; ++copy) {
            actor.visible = copy == 0;
            scene.actor_names.resize(scene.actors.size());
            scene.actor_names.push_back(role.name);
            scene.actors.push_back(actor);
        }
    }
}

Camera camera_over(const ModelFile& world) {
    const Scenery& scenery = world.scenery;
    std::vector<Box> boxes;
    for (const std::vector<MeshPart>& parts : scenery.meshes) {
        Box& box = boxes.emplace_back();
        for (const MeshPart& part : parts) {
            for (const RigPoint& point : part.points) box.add(point.position);
        }
    }
    Box all{};
    for (const SceneryPlacing& each : scenery.placings) {
        if (!each.is_backdrop && !boxes[each.mesh].empty())
            all.add(each.placement.to_world(boxes[each.mesh]));
    }
    for (const Role& role : world.roles)
        all.add(Box{role.origin, role.origin}.grown(2 * role.scale / kMetresAUnit));
    if (all.empty()) all = Box{vec3(0), vec3(0)}.grown(2 / kMetresAUnit);
    const vec3 angles(22, 125, 0);
    float back = 0.6F * length(all.size()) + 16;
    if (scenery.view_distance > 0) back = std::min(back, scenery.view_distance / 3);
    return {all.center() - Transform::from(vec3(0), angles).forward * back, angles};
}

}  // namespace leafcast
