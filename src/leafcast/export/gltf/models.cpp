#include "leafcast/export/gltf/models.h"

#include "leafcast/cook/clip.h"
#include "leafcast/runtime/draw/draw_states.h"
#include "leafcast/runtime/models/sprite.h"

namespace leafcast::gltf {
namespace {

/// Every copy of a model is shaded from above, so that they can share their vertices.
constexpr ActorLight kFromAbove{.ambient = 10, .direct = 90};

bool takes_light(const Actor& actor, const Skin& skin) {
    return actor.appearance.lit && !skin.fullbright;
}

}  // namespace

/// Its tint is the light on the model's brightest side, in steps, so that neighbours share a mesh.
ActorLight ModelMeshes::light_of(const Actor& actor) const {
    constexpr float kSteps = 16;
    if (plain_) return {};
    LightSource source{};
    ActorLight light = light_at(frame_, actor.origin, source);
    const vec3 toward_light = -light.direction;
    light.tint =
        ceil(light.tint * shade_of(frame_, light, &toward_light) * kSteps - 0.25F) / kSteps;
    return light;
}

Primitive ModelMeshes::triangles_of(const Actor& actor, const Rig& rig, const Pose& pose,
                                    const BodyShape& shape, const ModelMesh& mesh,
                                    const DrawState& draw_state) const {
    const Model model = frame_.level->model(actor.model);
    const Skin& skin = model.skin_of(mesh, actor.skin);
    const Texture& texture = frame_.level->textures[draw_state.texture];
    const vec3 up(0, 0, 1);
    const auto vertex_of = [&](uint32_t index) {
        const MeshCorner& corner = model.corners[index];
        const uint32_t point = shape.points.first + corner.point;
        const auto [position, normal] = pose.point(point);
        const float shade = shade_of(frame_, kFromAbove, skin.flat ? nullptr : &normal) /
                            shade_of(frame_, kFromAbove, &up);
        return Vertex{.position = position,
                      .normal = normal,
                      // Chrome is fixed as it is seen from the front.
                      .place = skin.chrome
                                   ? ChromeAxes::from({-1, 0, 0}, {0, -1, 0}).texel_of(normal) /
                                         vec2(texture.width, texture.height)
                                   : skin_place(model, texture, corner),
                      .color = linear(vec3(shade)),
                      .tag = rig.skinned             ? model.points[point].bone
                             : rig.targets.count > 0 ? point
                                                     : 0};
    };
    Primitive triangles;
    for (uint32_t i = mesh.corners.first; i < mesh.corners.end(); i += 3)
        triangles.add(vertex_of(i), vertex_of(i + 1), vertex_of(i + 2));
    return triangles;
}

void ModelMeshes::add_targets(const Model& model, const Primitive& triangles, Range poses,
                              tinygltf::Primitive& stored) const {
    for_each_pose(model, poses, [&](uint32_t index, uint32_t frame) {
        const Pose pose(model, {.sequence = index}, static_cast<float>(frame), {}, {});
        std::map<std::string, int>& target = stored.targets.emplace_back();
        target["POSITION"] = triangles.column(document_, Use::Positions, [&](const Vertex& v) {
            return position_of(pose.point(v.tag).position - v.position);
        });
        if (!plain_) return;
        target["NORMAL"] = triangles.column(document_, Use::Attribute, [&](const Vertex& v) {
            return direction_of(unit(pose.point(v.tag).normal) - unit(v.normal));
        });
    });
}

int ModelMeshes::of_model(const Actor& actor, const Rig& rig) {
    const Model model = frame_.level->model(actor.model);
    const ActorLight light = light_of(actor);
    const auto for_each_mesh = [&](auto visit) {
        for (const BodyPart& part : model.parts) {
            const BodyShape& shape = model.shape_of(part, actor.body);
            for (const ModelMesh& mesh :
                 model.meshes.subspan(shape.meshes.first, shape.meshes.count)) {
                const Skin& skin = model.skin_of(mesh, actor.skin);
                const DrawState draw_state = skin_draw_state(frame_, actor, skin, light);
                if (mesh.corners.count > 0)
                    visit(
                        shape, mesh, draw_state,
                        materials_.of(draw_state, {.unlit = !plain_ || !takes_light(actor, skin)}));
            }
        }
    };
    std::vector<uint32_t> key{actor.model,           actor.body,
                              rig.playback.sequence, std::bit_cast<uint32_t>(rig.frame),
                              rig.skinned ? 1U : 0U, rig.targets.count};
    for_each_mesh([&](const BodyShape&, const ModelMesh&, const DrawState&, int material) {
        key.push_back(static_cast<uint32_t>(material));
    });
    const auto [known, fresh] = meshes_.try_emplace(key);
    if (!fresh) return known->second;

    std::vector<Transform> bones(model.bones.size());
    const Pose pose(model, rig.playback, rig.frame, {}, bones);
    std::vector<tinygltf::Primitive> primitives;
    for_each_mesh([&](const BodyShape& shape, const ModelMesh& mesh, const DrawState& draw_state,
                      int material) {
        const Primitive triangles = triangles_of(actor, rig, pose, shape, mesh, draw_state);
        if (triangles.empty()) return;
        const bool shaded = !plain_ && takes_light(actor, model.skin_of(mesh, actor.skin));
        primitives.push_back(triangles.store(
            document_, material, {.normal = plain_, .color = shaded, .bone = rig.skinned}));
        add_targets(model, triangles, rig.targets, primitives.back());
    });
    return known->second =
               add_mesh(document_, scene_.models[actor.model].name, std::move(primitives));
}

int ModelMeshes::of_sprite(const Actor& actor) {
    // A glow as it is at the distance at which it has its own size.
    constexpr float kGlowBrightness = 0.5F;
    const Model sprite = frame_.level->model(actor.model);
    const SpriteImage* image = image_at(sprite, actor.playback, frame_.time);
    if (!image) return -1;
    LightSource source{};
    const DrawState draw_state = sprite_draw_state(
        frame_, actor, sprite, *image, actor.appearance.glow ? kGlowBrightness : 1, source);
    const int material = materials_.of(draw_state, {.two_sided = true});
    const auto [known, fresh] = meshes_.try_emplace({actor.model, static_cast<uint32_t>(material)});
    if (!fresh) return known->second;

    Primitive squares;
    for (const vec3 right : {vec3(0, -1, 0), vec3(1, 0, 0)}) {
        squares.add_square([&](vec2 place) {
            return sprite_point(*frame_.level, *image, {right, {0, 0, 1}}, place);
        });
        if (sprite.settings.facing == SpriteFacing::Oriented) break;
    }
    return known->second = add_mesh(document_, scene_.models[actor.model].name,
                                    {squares.store(document_, material, {})});
}

}  // namespace leafcast::gltf
