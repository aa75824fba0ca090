#include "leafcast/export/gltf/gltf.h"

#include "leafcast/cook/running_level.h"
#include "leafcast/export/gltf/actors.h"
#include "leafcast/export/gltf/beams.h"
#include "leafcast/export/gltf/brushes.h"
#include "leafcast/export/gltf/sky.h"
#include "leafcast/scene/map/cameras.h"

namespace leafcast {
namespace {

using namespace gltf;

/// A key that comes again gets "#1", "#2"..., as editors write it.
tinygltf::Value extras_of(const Entity& entity) {
    tinygltf::Value::Object keys;
    std::map<std::string, int> repeats;
    for (const auto& [key, value] : entity.keys) {
        const std::string plain = valid_text(key);
        std::string name = plain;
        while (keys.contains(name)) name = formatted("{}#{}", plain, ++repeats[plain]);
        keys[name] = tinygltf::Value(valid_text(value));
    }
    return keys.empty() ? tinygltf::Value() : tinygltf::Value(std::move(keys));
}

class MapWriter {
public:
    MapWriter(Document& document, const Scene& scene, const Frame& frame,
              const GltfOptions& options)
        : document_(document),
          scene_(scene),
          frame_(frame),
          options_(options),
          materials_(document, scene, frame),
          brushes_(document, materials_, frame, options.plain),
          actors_(document, materials_, scene, frame, options.plain) {}

    void write(std::span<const BeamState> beams) {
        const int world = document_.add_node(names_.take("worldspawn"), std::nullopt);
        document_.node(world).extras = extras_of(scene_.worldspawn);
        dress(world, 0);
        add_sky_and_camera();

        std::vector<uint32_t> brushes(scene_.entities.size(), kNone);
        std::vector<const Actor*> actors(scene_.entities.size());
        for (uint32_t i = 1; i < frame_.brushes.size(); ++i) brushes[frame_.brushes[i].entity] = i;
        for (const Actor& actor : scene_.actors) actors[actor.entity] = &actor;
        for (uint32_t i = 0; i < scene_.own_entities(); ++i) {
            if (scene_.entities[i].class_name() != "worldspawn")
                add_entity(i, brushes[i], actors[i]);
        }
        for (size_t i = 0; i < beams.size(); ++i) {
            const Beam& beam = frame_.level->game_entities.beams[i];
            const int mesh = beams[i].shows && beam.life == 0
                                 ? beam_mesh(document_, materials_, frame_, beam, beams[i])
                                 : -1;
            if (mesh >= 0)
                document_.node(document_.add_node(names_.take("beam"), std::nullopt)).mesh = mesh;
        }
    }

private:
    void dress(int node, uint32_t brush) {
        const std::string name = document_.node(node).name;
        const int faces = document_.node(node).mesh = brushes_.faces_of(brush, name);
        const int decals = faces < 0 ? -1 : brushes_.decals_on(brush, name + "_decals");
        if (decals >= 0)
            document_.node(document_.add_node(names_.take(name + "_decals"), node)).mesh = decals;
    }

    /// Adds an entity's node, under a node for its class.
    void add_entity(uint32_t index, uint32_t brush, const Actor* actor) {
        const Entity& entity = scene_.entities[index];
        const std::string class_name =
            valid_text(entity.has("classname") ? entity.class_name() : "entity");
        const auto [group, fresh] = groups_.try_emplace(class_name);
        if (fresh) group->second = document_.add_node(names_.take(class_name), std::nullopt);

        const Transform placement = brush != kNone ? frame_.brushes[brush].placement
                                    : actor
                                        ? actors_.placement_of(*actor)
                                        : Transform::from(entity.vector("origin"), entity.angles());
        const std::string name = entity.has("targetname") ? valid_text(entity.text("targetname"))
                                                          : formatted("{}_{}", class_name, index);
        const int node = document_.add_node(names_.take(name), group->second, placement);
        document_.node(node).extras = extras_of(entity);
        if (brush != kNone) dress(node, brush);
        if (actor) actors_.place(*actor, node);
    }

    /// The sky is a box round where players are. The larger it is, the less it shifts as the eye
    /// moves, and the smaller the map is when a viewer fits the whole file in its window.
    void add_sky_and_camera() {
        // Its corners are then just inside the far plane that most viewers have, at a kilometre.
        constexpr float kUsualReach = 520 / kMetresAUnit;
        const Box& bounds = scene_.brush_models[0].bounds;
        Box starts{scene_.start.eye, scene_.start.eye};
        for (const Camera& start : player_starts(scene_)) starts.add(start.eye);
        const vec3 farthest =
            max(abs(bounds.min - starts.center()), abs(bounds.max - starts.center()));
        const float map_reach = std::max({farthest.x, farthest.y, farthest.z, 64.0F});
        const float reach = std::clamp(kUsualReach, 2 * map_reach, 16 * map_reach);
        if (options_.sky && scene_.sky.first_texture != kNone) {
            const int mesh = sky_mesh(document_, materials_, frame_, reach);
            document_
                .node(document_.add_node(names_.take("sky"), std::nullopt,
                                         {.origin = starts.center()}))
                .mesh = mesh;
        }

        tinygltf::Camera camera;
        camera.name = names_.take("start");
        camera.type = "perspective";
        camera.perspective.yfov =
            2 * std::atan(0.75 * std::tan(glm::radians(double{scene_.start.fov} / 2)));
        camera.perspective.znear = View::kNear * kMetresAUnit;
        camera.perspective.zfar = 3 * reach * kMetresAUnit;
        // A glTF camera looks along -Z, which is its node's left.
        const Transform eye = Transform::from(scene_.start.eye, scene_.start.angles);
        const int node = document_.add_node(camera.name, std::nullopt,
                                            {-eye.left, eye.forward, eye.up, eye.origin});
        document_.node(node).camera = Document::add(document_.model.cameras, std::move(camera));
    }

    Document& document_;
    const Scene& scene_;
    const Frame& frame_;
    const GltfOptions& options_;
    Materials materials_;
    BrushMeshes brushes_;
    gltf::Actors actors_;
    UniqueNames names_;
    std::map<std::string, int> groups_;
};

void write_model(Document& document, const Scene& scene, const Frame& frame) {
    Materials materials(document, scene, frame);
    gltf::Actors actors(document, materials, scene, frame, true);
    // The games' models face +X, and glTF's face +Z.
    const int root = document.add_node(Path(scene.models[0].name).stem().string(), std::nullopt,
                                       Transform::from(vec3(0), {0, -90, 0}));
    const bool is_sprite = scene.models[0].tables.settings.kind == ModelKind::Sprite;
    is_sprite ? actors.place(scene.actors[0], root) : actors.show_whole(scene.actors[0], root);
}

}  // namespace

Result<Buffer> export_glb(const Scene& scene, const GltfOptions& options) {
    return attempt([&] {
        const auto is_from_gltf = [](const SceneModel& model) {
            return model.tables.settings.kind == ModelKind::Rigged;
        };
        if (std::ranges::any_of(scene.models, is_from_gltf))
            refuse(Code::WrongKind, "a scene that was read with glTF in it cannot be exported");
        const RunningLevel running(scene);
        running.world().set_time(options.time);
        running.world().set_look(options.look);
        const Frame& frame = running.world().build_frame(scene.start, 1);
        Document document;
        scene.has_map()
            ? MapWriter(document, scene, frame, options).write(running.world().tables().beams)
            : write_model(document, scene, frame);
        return document.glb();
    });
}

}  // namespace leafcast
