#include "leafcast/runtime/actor_painter.h"

#include "leafcast/runtime/paints.h"
#include "leafcast/runtime/sprite.h"

namespace leafcast {

ActorPainter::ActorPainter(const Frame& frame, Actors& actors, uint32_t index, FramePools& pools)
    : frame_(frame),
      level_(*frame.level),
      actors_(actors),
      index_(index),
      actor_(actors.all[index]),
      figure_(level_.figure(actor_.figure)),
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

    const Paint paint = sprite_paint(frame_, actor_, figure_, *image, glow.brightness,
                                     actors_.light_sources[index_]);
    const auto corner = [&](float u, float v) {
        return MeshVertex{actor_.origin + sprite_point(level_, *image, *axes, {u, v}) *
                                              (actor_.scale * glow.scale),
                          {u, v},
                          1};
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

void ActorPainter::paint_mesh(const FigureMesh& mesh, const BodyShape& shape, const Pose& pose,
                              const ActorLight& light) {
    const Skin& skin = figure_.skin_of(mesh, actor_.skin);
    const Paint paint = skin_paint(frame_, actor_, skin, light);
    const Texture& texture = level_.textures[paint.texture];
    const Transform& eye = frame_.view.eye;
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
            vec2 place = skin_place(figure_, texture, corners[i]);
            if (skin.chrome) {
                const vec3 joint =
                    pose.bone(figure_.points[shape.points.first + corners[i].point].bone).origin;
                place =
                    chrome_place(texture, frame_.view.parallel ? eye.forward : joint - eye.origin,
                                 eye.left, point.normal);
            }
            triangle[i] = {point.position, place, unlit || skin.flat ? even_shade : point.shade};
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
