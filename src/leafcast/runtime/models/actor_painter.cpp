#include "leafcast/runtime/models/actor_painter.h"

#include "leafcast/runtime/draw/animation.h"
#include "leafcast/runtime/draw/draw_states.h"
#include "leafcast/runtime/models/rig_pose.h"

namespace leafcast {
namespace {

/// Kept out of line, so that its loop has all the registers.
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

/// `triangle` lies in the polygon's plane, and says how it is painted.
void add_actors_polygon(const Frame& frame, uint32_t index, const DrawState& draw_state,
                        const Triangle& triangle, std::span<const vec3> points, FramePools& pools) {
    if (!has_area(triangle)) return;
    Facet facet = facet_through(triangle, draw_state);
    facet.owner = static_cast<uint32_t>(frame.brushes.size()) + index;
    facet.is_of_model = points.size() == 3;
    pools.add_polygon(facet, points, kNone,
                      is_translucent(draw_state.blend) ? pools.unsorted : pools.solid);
}

void add_actors_triangle(const Frame& frame, uint32_t index, const DrawState& draw_state,
                         const Triangle& triangle, FramePools& pools) {
    add_actors_polygon(frame, index, draw_state, triangle,
                       std::array{triangle[0].position, triangle[1].position, triangle[2].position},
                       pools);
}

/// A triangle that is cut into tones costs what some fifteen do. Not all are, so this is a mean.
uint32_t cel_weight(bool is_cel) {
    return is_cel ? 4 : 1;
}

void add_actors_mesh(const Frame& frame, uint32_t index, const Mesh& mesh, FramePools& pools) {
    Workload& work = pools.budget.work;
    work.add(Job::Mesh);
    work.add(Job::Triangle, mesh.corner_count / 3 * cel_weight(mesh.tones.has_value()));
    if (is_translucent(mesh.draw_state.blend)) {
        frame.for_each_triangle(mesh, [&](const Triangle& triangle) {
            add_actors_triangle(frame, index,
                                mesh.draw_state.colored ? with_mean_color(mesh.draw_state, triangle)
                                                        : mesh.draw_state,
                                triangle, pools);
        });
    } else if (pools.meshes.has_room()) {
        if (pools.meshes.size() == 0 ||
            pools.meshes.used().back().points.first != mesh.points.first)
            work.add(Job::Point, mesh.points.count);
        pools.meshes.add(mesh);
    } else {
        ++pools.shortfall;
    }
}

/// A model has no tree of its own, so its triangles go by their middles. Sums need no order.
void sort_triangles(const Frame& frame, uint32_t first, FramePools& pools) {
    const std::span<Polygon> triangles = pools.unsorted.used().subspan(first);
    if (std::ranges::all_of(triangles, [&](const Polygon& triangle) {
            return is_additive(pools.facets[triangle.facet].draw_state.blend);
        }))
        return;
    // Its order holds its depth meanwhile, in bits that sort as the float does.
    for (Polygon& triangle : triangles) {
        const vec3* points = &pools.points[triangle.points.first];
        const auto bits = std::bit_cast<uint32_t>(
            frame.view.depth_of((points[0] + points[1] + points[2]) / 3.0F));
        triangle.order = bits >> 31 == 0 ? bits | 1U << 31 : ~bits;
    }
    std::ranges::sort(triangles, {}, [](const Polygon& triangle) {
        return std::pair(triangle.order, triangle.facet);
    });
    for (Polygon& triangle : triangles) triangle.order = kNone;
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
    const View& view = frame_.view;
    const Box& box = actors_.pvs_caches[index_].pvs_cache.box;
    const float range = view.parallel ? 1 : box.distance_to(view.eye.origin);
    const float pixel = pixel_at(frame_, actor_, range);
    error_ =
        length(box.size()) > kMostSimplifiedPixels * pixel * std::abs(actor_.scale) ? 0 : pixel;
    pose_all();
}

bool ActorPainter::paint_to_keep(float error, bool rough) {
    if (model_.settings.kind == ModelKind::Sprite) {
        paint_sprite();
        return false;
    }
    uint32_t points = 0, meshes = 0;
    for (const BodyPart& part : model_.parts) {
        const BodyShape& shape = shape_to_show(part, error);
        points += shape.points.count;
        meshes += shape.meshes.count;
    }
    if (!actors_.kept.make_room(index_, points, meshes, pools_)) {
        pools_.shortfall += points > 0 ? 1 : 0;
        return false;
    }
    error_ = error;
    is_rough_ = rough;
    keeps_ = true;
    points_ = {actors_.kept[index_].points.first, 0};
    pose_all();
    actors_.kept.show(index_);
    return is_steady_ && actor_.appearance.effect == 0;
}

ActorCost ActorPainter::cost_at(float error) const {
    Workload draw, pose;
    if (model_.settings.kind == ModelKind::Sprite) {
        draw.add(Job::Polygon, 2);
        return {static_cast<int32_t>(draw.cycles()), 0, 0};
    }
    pose.add(Job::Pose);
    pose.add(Job::Bone,
             static_cast<uint32_t>(model_.bones.size() + level_.rig(actor_.model).joints.size()));
    for (const BodyPart& part : model_.parts) {
        const BodyShape& shape = shape_to_show(part, error);
        pose.add(Job::PosedPoint, shape.points.count);
        draw.add(Job::Point, shape.points.count);
        for (const ModelMesh& mesh :
             model_.meshes.subspan(shape.meshes.first, shape.meshes.count)) {
            draw.add(Job::Mesh);
            const Skin& skin = model_.skin_of(mesh, actor_.skin);
            draw.add(Job::Triangle,
                     mesh.corners.count / 3 *
                         cel_weight(level_.materials[skin.material].kind == MaterialKind::Cel));
            const bool blends = is_translucent(actor_.appearance.blend) || skin.additive ||
                                level_.materials[skin.material].amount < 255;
            // About half face the eye.
            draw.add(Job::Polygon,
                     mesh.corners.count / 5 *
                         (uint32_t{blends} + (actor_.appearance.effect == kGlowShell ? 2 : 0)));
        }
    }
    return {static_cast<int32_t>(draw.cycles()), static_cast<int32_t>(pose.cycles()),
            draw.count_of(Job::Triangle)};
}

void ActorPainter::add_meshes(Frame& frame, std::span<const Mesh> meshes, uint32_t index,
                              FramePools& pools) {
    const uint32_t first_polygon = pools.unsorted.size();
    frame.mesh_points = pools.mesh_points.used();
    for (const Mesh& mesh : meshes) add_actors_mesh(frame, index, mesh, pools);
    sort_triangles(frame, first_polygon, pools);
}

void ActorPainter::pose_all() {
    // Finding light takes five rays, which within a budget are not cast for every small step.
    constexpr float kStepUnseen = 12;
    LightSource& source = actors_.light_sources[index_];
    const bool is_near_enough =
        keeps_ && source.known && distance(source.origin, actor_.origin) < kStepUnseen;
    const vec3 origin = is_near_enough ? source.origin : actor_.origin;
    Workload& work = pools_.budget.work;
    work.add(Job::Pose);
    // Open land has no tree to cast them through.
    if (!level_.nodes.empty() && !(source.known && source.origin == origin))
        work.add(Job::LightSource);
    const ActorLight light = light_at(frame_, origin, source);
    const uint32_t first_polygon = pools_.unsorted.size();
    model_.settings.kind == ModelKind::Rigged ? paint_rig(light) : paint_model(light);
    sort_triangles(frame_, first_polygon, pools_);
}

float ActorPainter::frame_to_show() const {
    const float frame = frame_at(model_, actor_.playback, frame_.time);
    return is_rough_ ? floor_of(frame) : frame;
}

/// Makes `points_` the room for a shape's. Returns whether there was any.
bool ActorPainter::take_points(const BodyShape& shape) {
    Pool<MeshPoint>& pool = pools_.mesh_points;
    if (!keeps_ && !pool.has_room(shape.points.count)) {
        ++pools_.shortfall;
        return false;
    }
    points_ = {keeps_ ? points_.end() : pool.size(), shape.points.count};
    if (!keeps_) pool.resize(points_.end());
    frame_.mesh_points = pool.used();
    pools_.budget.work.add(Job::PosedPoint, points_.count);
    return true;
}

/// With any thrift, its ray is cast only in one frame of four.
bool ActorPainter::is_hidden_glow() {
    ActorPlan* plan = pools_.budget.is_on ? &actors_.plans[index_] : nullptr;
    if (plan && pools_.budget.thrift() > 0 && plan->frames_seen++ % 4 != index_ % 4)
        return plan->is_hidden;
    pools_.budget.work.add(Job::Glow);
    const bool is_hidden = is_glow_hidden(level_, frame_.brushes, actor_, frame_.view.eye.origin);
    if (plan) plan->is_hidden = is_hidden;
    return is_hidden;
}

void ActorPainter::paint_sprite() {
    const Appearance& appearance = actor_.appearance;
    const SpriteImage* image = image_at(model_, actor_.playback, frame_.time);
    const std::optional<SpriteAxes> axes = axes_of(model_.settings.facing, actor_, frame_.view);
    if (!image || !axes) return;

    const Glow glow = appearance.glow ? glow_of(actor_, frame_.view) : Glow();
    if (glow.brightness == 0 || (appearance.glow && is_hidden_glow())) return;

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
    add_actors_polygon(frame_, index_, draw_state, upper, quad, pools_);
}

/// The simplest that strays by no more than that.
const BodyShape& ActorPainter::shape_to_show(const BodyPart& part, float error) const {
    const BodyShape* shape = &model_.shape_of(part, actor_.body);
    while (error > 0 && shape->simpler != kNone && model_.shapes[shape->simpler].error <= error)
        shape = &model_.shapes[shape->simpler];
    return *shape;
}

void ActorPainter::paint_model(const ActorLight& light) {
    pools_.budget.work.add(Job::Bone, static_cast<uint32_t>(model_.bones.size()));
    const Pose pose(model_, actor_.playback, frame_to_show(),
                    distorted(placement_of(model_, actor_, frame_.time), actor_, frame_.time),
                    actors_.bones);
    for (const BodyPart& part : model_.parts) {
        const BodyShape& shape = shape_to_show(part, error_);
        if (!take_points(shape)) continue;
        MeshPoint* out = pools_.mesh_points.used().data() + points_.first;
        const Shader shader(frame_, light);
        const vec3 to_light = -light.direction / actor_.scale;
        shader.is_quake()
            ? pose_points<&Shader::in_quake>(pose, shape.points, to_light, shader, out)
            : pose_points<&Shader::in_half_life>(pose, shape.points, to_light, shader, out);
        for (const ModelMesh& mesh :
             model_.meshes.subspan(shape.meshes.first, shape.meshes.count)) {
            const Mesh posed = mesh_of(mesh, light);
            if (posed.placed_by_points) add_chrome(posed, shape, pose);
            add_mesh(posed);
        }
        if (actor_.appearance.effect == kGlowShell && !level_.shell_texture.empty())
            add_shell(shape, pose);
    }
}

[[gnu::noinline]] void ActorPainter::paint_rig(const ActorLight& light) {
    const RigView rig = level_.rig(actor_.model);
    pools_.budget.work.add(Job::Bone, static_cast<uint32_t>(rig.joints.size()));
    const RigPose pose(model_, rig, actor_.playback, frame_at(model_, actor_.playback, frame_.time),
                       placement_of(model_, actor_, frame_.time), actors_.bones);
    const Shader shader(frame_, light);
    for (const BodyPart& part : model_.parts) {
        const BodyShape& shape = shape_to_show(part, error_);
        if (!take_points(shape)) continue;
        const auto meshes = model_.meshes.subspan(shape.meshes.first, shape.meshes.count);
        // A rig's part has one mesh.
        const bool is_cel =
            !meshes.empty() &&
            level_.materials[model_.skin_of(meshes[0], actor_.skin).material].kind ==
                MaterialKind::Cel;
        pose_rig(pose, shape.points, -light.direction, is_cel ? nullptr : &shader,
                 pools_.mesh_points.used().data() + points_.first);
        for (const ModelMesh& source : meshes) {
            Mesh mesh = mesh_of(source, light);
            mesh.texel = vec2(1);
            mesh.placed_by_points = mesh.draw_state.colored = true;
            if (is_cel && mesh.even_shade < 0)
                mesh.tones = {shader.at(kCelFacings[0]), shader.at(kCelFacings[1]),
                              shader.at(kCelFacings[2])};
            add_mesh(mesh);
        }
    }
}

Mesh ActorPainter::mesh_of(const ModelMesh& source, const ActorLight& light) const {
    const Skin& skin = model_.skin_of(source, actor_.skin);
    const DrawState draw_state = skin_draw_state(frame_, actor_, skin, light);
    const Texture& texture = level_.textures[draw_state.texture];
    const bool unlit = skin.fullbright || !actor_.appearance.lit;
    return {draw_state,
            actor_.model,
            level_.byte_of(model_.corners.data() + source.corners.first),
            source.corners.count,
            points_,
            1.0F / vec2(texture.width, texture.height),
            to_texel_centre(model_),
            unlit       ? 1
            : skin.flat ? shade_of(frame_, light, nullptr)
                        : -1,
            skin.chrome};
}

void ActorPainter::add_mesh(const Mesh& mesh) {
    if (keeps_) actors_.kept.add(index_, mesh);
    add_actors_mesh(frame_, index_, mesh, pools_);
}

void ActorPainter::add_chrome(const Mesh& mesh, const BodyShape& shape, const Pose& pose) {
    is_steady_ = false;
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
                add_actors_triangle(frame_, index_, draw_state, triangle, pools_);
        }
    }
}

}  // namespace leafcast
