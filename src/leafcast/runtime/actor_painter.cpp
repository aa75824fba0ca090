#include "leafcast/runtime/actor_painter.h"

#include "leafcast/runtime/animation.h"
#include "leafcast/runtime/sprite.h"

namespace leafcast {
namespace {

Rgba as_color(vec3 unit) {
    const vec3 bytes = round(clamp(unit, 0.0F, 1.0F) * 255.0F);
    return {static_cast<uint8_t>(bytes.r), static_cast<uint8_t>(bytes.g),
            static_cast<uint8_t>(bytes.b), 255};
}

}  // namespace

ActorPainter::ActorPainter(const Frame& frame, Actors& actors, uint32_t index, FramePools& pools)
    : frame_(frame),
      level_(*frame.level),
      actors_(actors),
      index_(index),
      actor_(actors.all[index]),
      figure_(level_.figure(actor_.figure)),
      amount_(amount_at(actor_.appearance, actor_.entity, frame.time)),
      pools_(pools) {}

void ActorPainter::paint() {
    figure_.settings.kind == FigureKind::Sprite ? paint_sprite() : paint_model();
}

void ActorPainter::paint_sprite() {
    const Appearance& appearance = actor_.appearance;
    const SpriteImage* image = image_at(figure_, actor_.playback, frame_.time);
    const std::optional<SpriteAxes> axes = axes_of(figure_.settings.facing, actor_, frame_.view);
    if (!image || !axes) return;
    const Glow glow =
        appearance.glow ? glow_of(level_, frame_.brushes, actor_, frame_.view) : Glow();
    if (glow.brightness == 0) return;

    Paint paint{.texture = image->texture,
                .tint = appearance.tint,
                .blend = appearance.blend,
                .shaded = true};
    paint.depth_slot = appearance.glow ? Paint::kOverAll : Paint::kTopSlot;
    if (is_translucent(paint.blend))
        paint.amount = static_cast<uint8_t>(glow.brightness * static_cast<float>(amount_));
    if (level_.settings->game == Game::Quake) paint.alpha_cut = level_.settings->rules.alpha_cut;
    if (appearance.lit && figure_.settings.takes_light) {
        const vec3 light = floor_light_at(frame_, actor_.origin, actors_.light_sources[index_]);
        paint.tint = as_color(light * vec3(paint.tint.r, paint.tint.g, paint.tint.b) / 255.0F);
        paint.alpha_cut = 255 / 3;
    }

    const Texture& texture = level_.textures[image->texture];
    const auto corner = [&](float u, float v) {
        const vec2 offset = (image->corner + vec2(texture.width, texture.height) * vec2(u, -v)) *
                            (actor_.scale * glow.scale);
        return MeshVertex{actor_.origin + axes->right * offset.x + axes->up * offset.y, {u, v}, 1};
    };
    const Triangle upper{corner(0, 0), corner(1, 0), corner(1, 1)};
    const Triangle lower{upper[0], upper[2], corner(0, 1)};
    if (is_translucent(paint.blend)) {
        const std::array quad{upper[0].position, upper[1].position, upper[2].position,
                              lower[2].position};
        return add_polygon(paint, upper, quad, appearance.glow ? pools_.sorted : pools_.unsorted);
    }
    add_triangle(paint, upper);
    add_triangle(paint, lower);
}

void ActorPainter::paint_model() {
    const ActorLight light = light_at(frame_, actor_.origin, actors_.light_sources[index_]);
    const Pose pose(figure_, actor_.playback, frame_at(figure_, actor_.playback, frame_.time),
                    placement_of(figure_, actor_, frame_.time), actors_.bones);
    const uint32_t first_polygon = pools_.unsorted.size();
    for (const BodyPart& part : figure_.parts) {
        const BodyShape& shape = figure_.shape_of(part, actor_.body);
        for (uint32_t i = 0; i < shape.points.count; ++i) {
            const PosedPoint point = pose.point(shape.points.first + i);
            const vec3 normal = point.normal / actor_.scale;
            actors_.points[i] = {point.position, normal, shade_of(frame_, light, &normal)};
        }
        pools_.posed_points += shape.points.count;
        for (const FigureMesh& mesh :
             figure_.meshes.subspan(shape.meshes.first, shape.meshes.count)) {
            paint_mesh(mesh, shape, pose, light);
        }
    }
    // A model has no tree of its own, so its triangles go by their middles.
    std::ranges::sort(
        pools_.unsorted.used().subspan(first_polygon), {}, [&](const Polygon& triangle) {
            const vec3* points = &pools_.points[triangle.points.first];
            return std::pair(frame_.view.depth_of((points[0] + points[1] + points[2]) / 3.0F),
                             triangle.facet);
        });
}

Paint ActorPainter::paint_of(const Skin& skin, const ActorLight& light) const {
    const Material& material = level_.materials[skin.material];
    Paint paint{.texture = texture_at(level_, material, false, frame_.time),
                .blend = actor_.appearance.blend,
                .shaded = true};
    if (is_translucent(paint.blend)) paint.amount = amount_;
    if (skin.additive) {
        paint.blend = Blend::Additive;
    } else if (!is_translucent(paint.blend)) {
        paint.blend = material.cut_out ? Blend::Masked : Blend::Opaque;
    }
    if (material.cut_out) paint.alpha_cut = 255 / 2;
    if (actor_.appearance.lit && !skin.fullbright) paint.tint = as_color(light.tint);
    return paint;
}

/// The skin is a picture of a ball, turned to face the eye.
vec2 ActorPainter::chrome_texel(vec3 bone_origin, vec3 normal) const {
    const Transform& eye = frame_.view.eye;
    const auto unit = [](vec3 direction) { return direction / std::max(length(direction), 1e-6F); };
    const vec3 toward = frame_.view.parallel ? eye.forward : bone_origin - eye.origin;
    const vec3 up = unit(cross(toward, -eye.left));
    return 32.0F * (1.0F + vec2(dot(normal, unit(cross(up, toward))), dot(normal, up)));
}

void ActorPainter::paint_mesh(const FigureMesh& mesh, const BodyShape& shape, const Pose& pose,
                              const ActorLight& light) {
    const Skin& skin = figure_.skin_of(mesh, actor_.skin);
    const Paint paint = paint_of(skin, light);
    const vec2 texel_size =
        1.0F / vec2(level_.textures[paint.texture].width, level_.textures[paint.texture].height);
    // Quake's coordinates name a texel, and Half-Life's its corner.
    const float to_centre = figure_.settings.kind == FigureKind::Morphed ? 0.5F : 0;
    const bool unlit = skin.fullbright || !actor_.appearance.lit;
    const float even_shade = unlit ? 1 : shade_of(frame_, light, nullptr);
    const vec4 source = frame_.view.source();

    for (uint32_t first = mesh.corners.first; first < mesh.corners.end(); first += 3) {
        const MeshCorner* corners = &figure_.corners[first];
        const auto position = [&](size_t i) { return actors_.points[corners[i].point].position; };
        const vec3 normal = cross(position(2) - position(0), position(1) - position(0));
        if (!(dot(normal, vec3(source) - position(0) * source.w) > 0)) continue;

        Triangle triangle{};
        for (size_t i = 0; i < triangle.size(); ++i) {
            const LitPoint& point = actors_.points[corners[i].point];
            vec2 texel = vec2(corners[i].s, corners[i].t) + to_centre;
            if (skin.chrome) {
                texel = chrome_texel(
                    pose.bone(figure_.points[shape.points.first + corners[i].point].bone).origin,
                    point.normal);
            }
            triangle[i] = {point.position, texel * texel_size,
                           unlit || skin.flat ? even_shade : point.shade};
        }
        add_triangle(paint, triangle);
    }
}

void ActorPainter::add_triangle(const Paint& paint, const Triangle& triangle) {
    if (is_translucent(paint.blend)) {
        return add_polygon(
            paint, triangle,
            std::array{triangle[0].position, triangle[1].position, triangle[2].position},
            pools_.unsorted);
    }
    if (!has_area(triangle)) return;
    Pool<Mesh>& meshes = pools_.meshes;
    const bool continues = meshes.size() > 0 && meshes.used().back().paint == paint;
    if (!pools_.triangles.has_room() || (!continues && !meshes.has_room())) {
        ++pools_.shortfall;
        return;
    }
    if (!continues) meshes.add({paint, {pools_.triangles.size(), 0}});
    ++meshes.used().back().triangles.count;
    pools_.triangles.add(triangle);
}

/// `triangle` lies in the polygon's plane, and says how it is painted.
void ActorPainter::add_polygon(const Paint& paint, const Triangle& triangle,
                               std::span<const vec3> points, Pool<Polygon>& out) {
    if (!has_area(triangle)) return;
    Facet facet = facet_through(triangle, paint);
    facet.owner = static_cast<uint32_t>(frame_.brushes.size()) + index_;
    facet.is_of_model = figure_.settings.kind != FigureKind::Sprite;
    pools_.add_polygon(facet, points, {}, kNone, out);
}

}  // namespace leafcast
