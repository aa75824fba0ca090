#include "leafcast/cook/framing.h"

#include <algorithm>
#include <vector>

#include "leafcast/geometry/triangle.h"
#include "leafcast/runtime/models/rig_pose.h"
#include "leafcast/runtime/models/sprite.h"
#include "leafcast/scene/models/model_scene.h"

namespace leafcast {
namespace {

std::vector<vec3> sprite_points(const Level& level, const Model& sprite, const Actor& actor,
                                const View& view) {
    const SpriteAxes axes = axes_of(sprite.settings.facing, actor, view)
                                .value_or(SpriteAxes{-view.eye.left, view.eye.up});
    std::vector<vec3> points;
    for (const SpriteImage& image : sprite.sprite_images) {
        for (const vec2 corner : {vec2(0), vec2(1, 0), vec2(0, 1), vec2(1)})
            points.push_back(actor.origin + sprite_point(level, image, axes, corner) * actor.scale);
    }
    return points;
}

/// Calls `use` with a Pose or a RigPose.
template <class Use>
void with_pose(const Model& model, const RigView& rig, const Actor& actor, float time, Use use) {
    std::vector<Transform> bones(model.bones.size() + rig.joints.size());
    const float frame = frame_at(model, actor.playback, time);
    const Transform placement = placement_of(model, actor, time);
    model.settings.kind == ModelKind::Rigged
        ? use(RigPose(model, rig, actor.playback, frame, placement, bones))
        : use(Pose(model, actor.playback, frame, placement, bones));
}

/// Returns each triangle's normal, times twice its area.
std::vector<vec3> fronts_of(const SceneModel& source, const Actor& actor) {
    const auto model = view_of<Model>(source.tables);
    std::vector<vec3> fronts;
    with_pose(model, view_of<RigView>(source.rig), actor, 0, [&](const auto& pose) {
        for (const BodyPart& part : model.parts) {
            const BodyShape& shape = model.shape_of(part, actor.body);
            std::vector<vec3> points;
            for (uint32_t i = shape.points.first; i < shape.points.end(); ++i)
                points.push_back(pose.point(i).position);
            for (const ModelMesh& mesh :
                 model.meshes.subspan(shape.meshes.first, shape.meshes.count)) {
                for (uint32_t i = mesh.corners.first; i < mesh.corners.end(); i += 3)
                    fronts.push_back(front_of({points[model.corners[i].point],
                                               points[model.corners[i + 1].point],
                                               points[model.corners[i + 2].point]}));
            }
        }
    });
    return fronts;
}

std::vector<vec3> model_points(const Model& model, const RigView& rig, const Actor& actor,
                               float duration) {
    // Fewer for a huge model, whose points would otherwise fill memory.
    const size_t moments = std::clamp<size_t>(2'000'000 / (model.corners.size() + 1), 1, 24);
    std::vector<vec3> points;
    for (size_t moment = 0; moment <= (duration > 0 ? moments : 0); ++moment) {
        const float time = duration * static_cast<float>(moment) / static_cast<float>(moments);
        with_pose(model, rig, actor, time, [&](const auto& pose) {
            for (const BodyPart& part : model.parts) {
                const Range range = model.shape_of(part, actor.body).points;
                for (uint32_t i = range.first; i < range.end(); ++i)
                    points.push_back(pose.point(i).position);
            }
        });
    }
    return points;
}

}  // namespace

void start_where_it_shows(Scene& scene) {
    constexpr float kHardly = 0.15F;
    if (!scene.is_one_model() || scene.has_own_camera ||
        scene.models[0].tables.settings.kind == ModelKind::Sprite)
        return;
    const std::vector<vec3> fronts = fronts_of(scene.models[0], scene.actors[0]);
    const auto area_from = [&](vec3 angles) {
        const vec3 forward = Transform::from(vec3(0), angles).forward;
        float area = 0;
        for (const vec3 front : fronts) area += std::max(-dot(front, forward), 0.0F);
        return area;
    };
    const vec3 usual = scene.start.angles;
    vec3 best = usual;
    float most = area_from(usual) / kHardly;
    for (const vec3 turn :
         {vec3(0, 180, 0), vec3(0, 90, 0), vec3(0, -90, 0), vec3(45, 0, 0), vec3(-75, 0, 0)}) {
        if (const float area = area_from(usual + turn); area > most) {
            most = area;
            best = usual + turn;
        }
    }
    view_model_from(scene, best);
}

float duration_of(const Level& level, const Actor& actor) {
    const Model model = level.model(actor.model);
    const float rate = std::abs(actor.playback.rate);
    if (model.settings.kind == ModelKind::Sprite) {
        if (model.sprite_frames.size() == 1)
            return model.sprite_images.size() > 1 ? model.sprite_images.back().until : 0;
        return rate > 0 ? static_cast<float>(model.sprite_frames.size()) / rate : 0;
    }
    const Sequence sequence = sequence_of(model, actor.playback);
    const float speed = rate * sequence.frames_per_second;
    if (sequence.frames > 1 && speed > 0) return length_in_frames(model, sequence) / speed;
    return model.settings.spins ? 360 / kSpinDegreesASecond : 0;
}

Camera framed(Camera camera, const Level& level, const Actor& actor, float aspect) {
    constexpr float kMargin = 1.08F;
    const Model model = level.model(actor.model);
    camera.eye = actor.origin - Transform::from(vec3(0), camera.angles).forward;
    const View view = View::from(camera, aspect);
    std::vector<vec3> points =
        model.settings.kind == ModelKind::Sprite
            ? sprite_points(level, model, actor, view)
            : model_points(model, level.rig(actor.model), actor, duration_of(level, actor));
    if (points.empty()) points.push_back(actor.origin);
    for (vec3& point : points) point = view.eye.turn_back(point);  // to depth, left and up

    const Box box = Box::around(points);
    float back = 0;  // from the box's centre
    for (const vec3 point : points) {
        const vec3 offset = point - box.center();
        const vec2 needed = kMargin * abs(vec2(offset.y, offset.z)) / view.half_extent;
        back = std::max(back, std::max(needed.x, needed.y) - offset.x);
    }
    const float clear_of_near_plane = box.size().x / 2 + 2 * View::kNear;
    if (back > 0 && back < clear_of_near_plane) {
        camera.fov = 2 * glm::degrees(std::atan(view.half_extent.x * back / clear_of_near_plane));
    }
    camera.eye =
        view.eye.turn(box.center()) - view.eye.forward * std::max(back, clear_of_near_plane);
    return camera;
}

}  // namespace leafcast
