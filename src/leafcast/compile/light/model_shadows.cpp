#include "leafcast/compile/light/model_shadows.h"

#include <set>

#include "leafcast/core/limits.h"
#include "leafcast/runtime/pose.h"
#include "leafcast/scene/models/model_library.h"

namespace leafcast::compiler {
namespace {

constexpr size_t kMostCasters = 4'000'000;

bool casts_a_shadow(const Entity& entity) {
    constexpr int kCastsNone = 4;  // of Xash3D's class
    return entity.has("model") && !entity.text("model").starts_with('*') &&
           (entity.class_name() == "env_static" ? !entity.has_flag(kCastsNone)
                                                : entity.integer("zhlt_studioshadow") != 0);
}

void add_casters(const Entity& entity, const Model& model, const Scene& scene,
                 std::vector<LightStage::Caster>& casters) {
    const auto number = [&](std::string_view key) {
        return static_cast<uint32_t>(std::max(entity.integer(key), 0));
    };
    Actor actor{};
    actor.origin = entity.vector("origin");
    actor.angles = entity.angles() * vec3(-1, 1, 1);
    actor.scale = entity.number("scale") > 0 ? entity.number("scale") : 1;
    std::vector<Transform> bones(model.bones.size());
    const Pose pose(model, {.sequence = model.sequence_or_first(number("sequence"))}, 0,
                    placement_of(model, actor, 0), bones);
    const bool has_holes = !entity.has("zhlt_shadowmode") || entity.integer("zhlt_shadowmode") != 0;
    for (const BodyPart& part : model.parts) {
        const BodyShape& shape = model.shape_of(part, number("body"));
        for (const ModelMesh& mesh : model.meshes.subspan(shape.meshes.first, shape.meshes.count)) {
            const Skin& skin = model.skin_of(mesh, number("skin"));
            const uint32_t texture = scene.materials[skin.material].texture;
            for (uint32_t first = mesh.corners.first; first < mesh.corners.end() && !skin.additive;
                 first += 3) {
                LightStage::Caster& caster = casters.emplace_back();
                caster.picture =
                    has_holes && scene.textures[texture].traits.masked ? texture : kNone;
                for (uint32_t i = 0; i < 3; ++i) {
                    const MeshCorner& corner = model.corners[first + i];
                    caster.corners[i] =
                        clamp(pose.point(shape.points.first + corner.point).position,
                              -limits::kCoordinate, limits::kCoordinate);
                    caster.texels[i] = {corner.s, corner.t};
                }
            }
        }
    }
}

}  // namespace

void add_model_shadows(std::span<const Entity> entities, GameFiles& files, LightStage& stage,
                       Warnings& warnings) {
    if (std::ranges::none_of(entities, casts_a_shadow)) return;
    Scene scene;
    Warnings told_by_check;
    TextureLoader textures(files, "", told_by_check);
    ModelLibrary library(scene, files, textures, nullptr, told_by_check);
    std::set<std::string> lost;
    for (const Entity& entity : entities) {
        if (!casts_a_shadow(entity)) continue;
        const ModelLibrary::Entry entry = library.place(entity.text("model"));
        if (entry.kind != ModelLibrary::Entry::Kind::Model ||
            scene.models[entry.index].tables.settings.kind > ModelKind::Morphed) {
            lost.emplace(entity.text("model"));
            continue;
        }
        add_casters(entity, view_of<Model>(scene.models[entry.index].tables), scene, stage.casters);
        check_limit(stage.casters.size(), kMostCasters, "triangles of models that cast shadows");
    }
    stage.skins = std::move(scene.textures);
    if (!lost.empty())
        warnings.push_back(diagnose(Code::LostLight,
                                    "these cast no shadow, as no such .mdl can be read: {}",
                                    some_of(std::vector(lost.begin(), lost.end()))));
}

}  // namespace leafcast::compiler
