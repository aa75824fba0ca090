#include "leafcast/runtime/models/actor_painter.h"

#include "leafcast/runtime/draw/animation.h"
#include "leafcast/runtime/draw/draw_states.h"
#include "leafcast/runtime/models/rig_pose.h"

namespace leafcast {
namespace {

/// By itself, so that it has all the registers.
template <float (Shader::*kShade)(float) const>
[[gnu::noinline]] void pose_points(const Pose& pose, Range run, vec3 to_light, const Shader shader,
                                   MeshPoint* out) {
    pose.for_each_point(run, to_light, [&](vec3 position, float facing) {
        out->position = position;
        out++->shade = (shader.*kShade)(facing);
    });
}

/// With no shader, a point's shade is its cosine.
[[gnu::noinline]] void pose_rig(const RigPose& pose, Range run, vec3 to_light, const Shader* shader,
                                MeshPoint* out) {
    pose.for_each_point(
        run, to_light,
        [&](const RigPoint& point, vec3 position, float facing) __attribute__((always_inline)) {
            facing = facing > -1 ? std::min(facing, 1.0F) : -1;
            *out++ = {position, shader ? shader->at(facing) : facing, point.uv, point.color};
        });
}

/// A polygon has no colours at its corners, so a translucent triangle takes their mean.
DrawState with_mean_color(DrawState draw_state, const Triangle& triangle) {
    const auto scale = [&](uint8_t& value, uint8_t Rgba::*part) {
        const int sum = triangle[0].color.*part + triangle[1].color.*part + triangle[2].color.*part;
        value = static_cast<uint8_t>((value * sum + 3 * 127) / (3 * 255));
    };
    for (const auto part : {&Rgba::r, &Rgba::g, &Rgba::b}) scale(draw_state.tint.*part, part);
    scale(draw_state.amount, &Rgba::a);
    draw_state.colored = false;
    return draw_state;
}

/// Now and then, for a frame, a distorted model is stretched or jumps.
Transform distorted(Transform placement, const Actor& actor, float time) {
    constexpr uint32_t kOneIn = 50;
    if (actor.appearance.effect != kDistort && actor.appearance.effect != kHologram)
        return placement;
    Random random{scrambled(frame_number(time) + scrambled(~actor.entity))};
    const int axis = random.next() % 2 == 0 ? 0 : 2;
    if (random.next() % kOneIn == 0) {
        const float stretch = random.between(1, 1.484F);
        for (vec3* row : {&placement.forward, &placement.left, &placement.up})
            (*row)[axis] *= stretch;
    } else if (random.next() % kOneIn == 0) {
        placement.origin[axis] += random.between(-10, 10);
    }
    return placement;
}

}  // namespace

ActorPainter::ActorPainter(Frame& frame, Actors& actors, uint32_t index, FramePools& pools)
    : frame_(frame),
      level_(*frame.level),
      actors_(actors),
      index_(index),
      actor_(actors.all[index]),
      model_(level_.model(actor_.model)),
      pools_(pools) {}

void ActorPainter::paint() {
    if (model_.settings.kind == ModelKind::Sprite) return paint_sprite();
    const ActorLight light = light_at(frame_, actor_.origin, actors_.light_sources[index_]);
    const uint32_t first_polygon = pools_.unsorted.size();
    model_.settings.kind == ModelKind::Rigged ? paint_rig(light) : paint_model(light);
    // A model has no tree of its own, so its triangles go by their middles.
    std::ranges::sort(
        pools_.unsorted.used().subspan(first_polygon), {}, [&](const Polygon& triangle) {
            const vec3* points = &pools_.points[triangle.points.first];
            return std::pair(frame_.view.depth_of((points[0] + points[1] + points[2]) / 3.0F),
                             triangle.facet);
        });
}

void ActorPainter::paint_sprite() {
    const Appearance& appearance = actor_.appearance;
    const SpriteImage* image = image_at(model_, actor_.playback, frame_.time);
    const std::optional<SpriteAxes> axes = axes_of(model_.settings.facing, actor_, frame_.view);
    if (!image || !axes) return;
    const Glow glow =
        appearance.glow ? glow_of(level_, frame_.brushes, actor_, frame_.view) : Glow();
    if (glow.brightness == 0) return;

    const auto [last, faded] = actor_.playback.cross_fades && is_translucent(appearance.blend)
                                   ? cross_fade_at(model_, actor_.playback, frame_.time)
                                   : CrossFade{nullptr, 1};
    if (!last || last == image) return paint_image(*image, *axes, glow);
    paint_image(*image, *axes, {glow.scale, glow.brightness * faded});
    paint_image(*last, *axes, {glow.scale, glow.brightness * (1 - faded)});
}

void ActorPainter::paint_image(const SpriteImage& image, const SpriteAxes& axes, const Glow& glow) {
    const DrawState draw_state = sprite_draw_state(frame_, actor_, model_, image, glow.brightness,
                                                   actors_.light_sources[index_]);
    const auto corner = [&](float u, float v) {
        return MeshVertex{
            actor_.origin + sprite_point(level_, image, axes, {u, v}) * (actor_.scale * glow.scale),
            {u, v},
            1};
    };
    const Triangle upper{corner(0, 0), corner(1, 0), corner(1, 1)};
    const std::array quad{upper[0].position, upper[1].position, upper[2].position,
                          corner(0, 1).position};
    add_polygon(draw_state, upper, quad,
                is_translucent(draw_state.blend) ? pools_.unsorted : pools_.solid);
}

/// The simplest that strays by no more than a pixel: half of the frame's tolerance, since a model
/// does not morph.
const BodyShape& ActorPainter::shape_to_show(const BodyPart& part) const {
    constexpr float kMostPixels = 96;
    const BodyShape* shape = &model_.shape_of(part, actor_.body);
    if (shape->simpler == kNone) return *shape;
    const View& view = frame_.view;
    const Box& box = actors_.pvs_caches[index_].pvs_cache.box;
    const float range =
        view.parallel ? 1 : distance(clamp(view.eye.origin, box.min, box.max), view.eye.origin);
    const float pixel = range * frame_.tolerance / (2 * std::abs(actor_.scale));
    // A simpler shape's skin and shading are only near enough for a thing that is small.
    if (length(box.size()) > kMostPixels * pixel * std::abs(actor_.scale)) return *shape;
    while (shape->simpler != kNone && model_.shapes[shape->simpler].error <= pixel)
        shape = &model_.shapes[shape->simpler];
    return *shape;
}

void ActorPainter::paint_model(const ActorLight& light) {
    const Pose pose(model_, actor_.playback, frame_at(model_, actor_.playback, frame_.time),
                    distorted(placement_of(model_, actor_, frame_.time), actor_, frame_.time),
                    actors_.bones);
    for (const BodyPart& part : model_.parts) {
        const BodyShape& shape = shape_to_show(part);
        Pool<MeshPoint>& points = pools_.mesh_points;
        if (!points.has_room(shape.points.count)) {
            ++pools_.shortfall;
            continue;
        }
        const Shader shader(frame_, light);
        const vec3 to_light = -light.direction / actor_.scale;
        shader.is_quake() ? pose_points<&Shader::in_quake>(pose, shape.points, to_light, shader,
                                                           points.room().data())
                          : pose_points<&Shader::in_half_life>(pose, shape.points, to_light, shader,
                                                               points.room().data());
        points.resize(points.size() + shape.points.count);
        frame_.mesh_points = points.used();
        for (const ModelMesh& mesh :
             model_.meshes.subspan(shape.meshes.first, shape.meshes.count)) {
            const Mesh posed = mesh_of(mesh, shape, light);
            if (posed.placed_by_points) add_chrome(posed, shape, pose);
            add_mesh(posed);
        }
        if (actor_.appearance.effect == kGlowShell && !level_.shell_texture.empty())
            add_shell(shape, pose);
    }
}

[[gnu::noinline]] void ActorPainter::paint_rig(const ActorLight& light) {
    const RigView rig = level_.rig(actor_.model);
    const RigPose pose(model_, rig, actor_.playback, frame_at(model_, actor_.playback, frame_.time),
                       placement_of(model_, actor_, frame_.time), actors_.bones);
    const Shader shader(frame_, light);
    for (const BodyPart& part : model_.parts) {
        const BodyShape& shape = shape_to_show(part);
        if (!pools_.mesh_points.has_room(shape.points.count)) {
            ++pools_.shortfall;
            continue;
        }
        const auto meshes = model_.meshes.subspan(shape.meshes.first, shape.meshes.count);
        // A rig's part has one mesh.
        const bool is_cel =
            !meshes.empty() &&
            level_.materials[model_.skin_of(meshes[0], actor_.skin).material].kind ==
                MaterialKind::Cel;
        pose_rig(pose, shape.points, -light.direction, is_cel ? nullptr : &shader,
                 pools_.mesh_points.room().data());
        pools_.mesh_points.resize(pools_.mesh_points.size() + shape.points.count);
        frame_.mesh_points = pools_.mesh_points.used();
        for (const ModelMesh& source : meshes) {
            Mesh mesh = mesh_of(source, shape, light);
            mesh.texel = vec2(1);
            mesh.placed_by_points = mesh.draw_state.colored = true;
            if (is_cel && mesh.even_shade < 0)
                mesh.tones = {shader.at(kCelFacings[0]), shader.at(kCelFacings[1]),
                              shader.at(kCelFacings[2])};
            add_mesh(mesh);
        }
    }
}

/// The shape's points are the last in the pool.
Mesh ActorPainter::mesh_of(const ModelMesh& source, const BodyShape& shape,
                           const ActorLight& light) const {
    const Skin& skin = model_.skin_of(source, actor_.skin);
    const DrawState draw_state = skin_draw_state(frame_, actor_, skin, light);
    const Texture& texture = level_.textures[draw_state.texture];
    const auto* corners =
        reinterpret_cast<const std::byte*>(model_.corners.data() + source.corners.first);
    const bool unlit = skin.fullbright || !actor_.appearance.lit;
    return {draw_state,
            static_cast<uint32_t>(corners - level_.model_blocks.data()),
            source.corners.count,
            {pools_.mesh_points.size() - shape.points.count, shape.points.count},
            1.0F / vec2(texture.width, texture.height),
            to_texel_centre(model_),
            unlit       ? 1
            : skin.flat ? shade_of(frame_, light, nullptr)
                        : -1,
            skin.chrome};
}

void ActorPainter::add_mesh(const Mesh& mesh) {
    if (is_translucent(mesh.draw_state.blend)) {
        frame_.for_each_triangle(mesh, [&](const Triangle& triangle) {
            add_polygon(
                mesh.draw_state.colored ? with_mean_color(mesh.draw_state, triangle)
                                        : mesh.draw_state,
                triangle,
                std::array{triangle[0].position, triangle[1].position, triangle[2].position},
                pools_.unsorted);
        });
    } else if (pools_.meshes.has_room()) {
        pools_.meshes.add(mesh);
    } else {
        ++pools_.shortfall;
    }
}

void ActorPainter::add_chrome(const Mesh& mesh, const BodyShape& shape, const Pose& pose) {
    if (mesh.corner_count == 0) return;
    const Transform& eye = frame_.view.eye;
    // A mesh's points lie together, as a rule.
    const auto [first, last] = std::ranges::minmax(mesh.corners(level_), {}, &MeshCorner::point);
    uint32_t bone = kNone;
    ChromeAxes axes{};
    for (uint32_t i = first.point; i <= last.point; ++i) {
        if (const uint32_t own = model_.points[shape.points.first + i].bone; own != bone) {
            bone = own;
            axes = ChromeAxes::from(
                frame_.view.parallel ? eye.forward : pose.bone(bone).origin - eye.origin, eye.left);
        }
        pools_.mesh_points[mesh.points.first + i].place =
            axes.texel_of(pose.point(shape.points.first + i).normal / actor_.scale);
    }
}

/// The shape again, a little larger, as chrome that is seen from a point which circles the world.
[[gnu::noinline]] void ActorPainter::add_shell(const BodyShape& shape, const Pose& pose) {
    const float time = frame_.time;
    const vec3 seen_from =
        4000.0F * vec3(std::cos(2.2F * time), std::sin(2.2F * time), std::cos(0.726F * time));
    const ChromeAxes axes = ChromeAxes::from(actor_.origin - seen_from, frame_.view.eye.left);
    const float swell = std::max(static_cast<float>(actor_.appearance.amount), 1.0F) / 128;
    const DrawState draw_state{.texture = level_.shell_texture[0],
                               .tint = actor_.appearance.tint,
                               .blend = Blend::AlphaAdditive,
                               .shaded = true,
                               .depth_slot = 1,
                               .is_clear = true};
    for (const ModelMesh& mesh : model_.meshes.subspan(shape.meshes.first, shape.meshes.count)) {
        for (uint32_t first = mesh.corners.first; first < mesh.corners.end(); first += 3) {
            Triangle triangle;
            for (uint32_t i = 0; i < 3; ++i) {
                const PosedPoint point =
                    pose.point(shape.points.first + model_.corners[first + i].point);
                triangle[i] = {point.position + point.normal * swell,
                               axes.texel_of(point.normal / actor_.scale) / 64.0F, 1};
            }
            if (faces(triangle, frame_.view.source()))
                add_polygon(
                    draw_state, triangle,
                    std::array{triangle[0].position, triangle[1].position, triangle[2].position},
                    pools_.unsorted);
        }
    }
}

/// `triangle` lies in the polygon's plane, and says how it is painted.
void ActorPainter::add_polygon(const DrawState& draw_state, const Triangle& triangle,
                               std::span<const vec3> points, Pool<Polygon>& out) {
    if (!has_area(triangle)) return;
    Facet facet = facet_through(triangle, draw_state);
    facet.owner = static_cast<uint32_t>(frame_.brushes.size()) + index_;
    facet.is_of_model = model_.settings.kind != ModelKind::Sprite;
    pools_.add_polygon(facet, points, kNone, out);
}

}  // namespace leafcast
