#include "leafcast/runtime/draw/decals.h"

#include <functional>

#include "leafcast/geometry/polygon.h"
#include "leafcast/runtime/draw/capacities.h"
#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

/// A decal lands on planes this near its origin.
constexpr float kDecalDepth = 4;

uint32_t brush_at(const Level& level, std::span<const BrushEntity> brushes, vec3 origin) {
    uint32_t picked = kWorld;
    float nearest = 1;
    const auto try_brush = [&](uint32_t index, vec3 from, vec3 to) {
        if (!brushes[index].visible || brushes[index].contents != Contents::Solid) return;
        const SurfaceHit hit = first_surface(level, from, to, brushes[index].model);
        // An entity flush with the wall is the one that shows.
        if (hit.surface != kNone && hit.fraction <= nearest + 0.001F) {
            picked = index;
            nearest = hit.fraction;
        }
    };
    for_each_brush_along(level, brushes, origin - 5.0F, origin + 5.0F, try_brush);
    return picked;
}

template <class Visit>
void for_each_surface_near(const Level& level, Child child, vec3 point, float radius,
                           Visit& visit) {
    while (!is_leaf(child)) {
        const Node& node = level.nodes[node_of(child)];
        const float height = level.height_over(node.plane, vec4(point, 1));
        if (std::abs(height) < kDecalDepth) level.for_each_surface_on(node, visit);
        if (std::abs(height) < radius)
            for_each_surface_near(level, node.children[height > 0 ? 1 : 0], point, radius, visit);
        child = node.children[height > 0 ? 0 : 1];
    }
}

}  // namespace

Projection projection_of(const Level& level, const DecalPiece& piece) {
    const Projection& wall = level.mappings[level.surfaces[piece.surface].mapping].texture;
    const Texture& texture = level.textures[piece.texture];
    return decal_projection(wall, piece.origin, texture.width, texture.height);
}

std::span<const vec3> outline_of(const Level& level, const DecalPiece& piece,
                                 std::span<vec3, kOutlineRoom> room) {
    std::span<vec3> here = room.first(kOutlineRoom / 2);
    std::span<vec3> there = room.last(kOutlineRoom / 2);
    size_t count = level.points_of(piece.surface, here).size();
    const Projection picture = projection_of(level, piece);
    for (const vec4 axis : {picture.u, picture.v}) {
        for (const Plane& edge : {Plane{axis, -axis.w}, Plane{-axis, axis.w - 1}}) {
            count = clip_polygon(here.first(count), edge, there).size();
            std::swap(here, there);
        }
    }
    return here.first(count);
}

std::span<DecalPiece> place_decal(const Level& level, std::span<const BrushEntity> brushes,
                                  uint32_t texture, vec3 origin, std::span<DecalPiece> room) {
    const uint32_t brush = brush_at(level, brushes, origin);
    const vec3 point = brushes[brush].placement.to_model(origin);
    size_t count = 0;
    std::array<vec3, kOutlineRoom> scratch;
    auto land = [&](uint32_t surface) {
        const DecalPiece piece{surface, brush, texture, point};
        if (count < room.size() && level.material_of(surface).kind == MaterialKind::Plain &&
            !outline_of(level, piece, scratch).empty()) {
            room[count++] = piece;
        }
    };
    const float radius =
        kDecalDepth + length(vec2(level.textures[texture].width, level.textures[texture].height));
    for_each_surface_near(level, level.brush_models[brushes[brush].model].root, point, radius,
                          land);
    return room.first(count);
}

Decals::Decals(const Level& level, Arena& arena)
    : own_(level.decals),
      kept_(arena.take<KeptShape>(
          has_room_for_caches(level) ? std::min<size_t>(own_.size(), kMostKept) : 0)),
      marked_(arena, level.surface_count()) {
    if (arena.is_measuring()) return;
    std::ranges::fill(kept_, KeptShape());
    marked_.fill(false);
    for (const DecalPiece& piece : own_) marked_.set(piece.surface);
}

Decals::Shape Decals::shape_of(const Level& level, const DecalPiece& piece,
                               std::span<vec3, kOutlineRoom> room) const {
    const bool is_own =
        !std::less()(&piece, own_.data()) && std::less()(&piece, own_.data() + own_.size());
    const uint32_t number =
        is_own && !kept_.empty() ? static_cast<uint32_t>(&piece - own_.data()) : kNone;
    KeptShape* kept = number == kNone ? nullptr : &kept_[number % kMostKept];
    if (kept && kept->piece == number)
        return {kept->picture, std::span(kept->corners).first(kept->count)};

    const Shape shape{projection_of(level, piece), outline_of(level, piece, room)};
    if (kept && shape.outline.size() <= kept->corners.size()) {
        *kept = {number, shape.picture, static_cast<uint32_t>(shape.outline.size())};
        std::ranges::copy(shape.outline, kept->corners.begin());
    }
    return shape;
}

void Decals::follow(std::span<const DecalPiece> added, uint32_t count) {
    added_ = added;
    count_ = count;
    for (uint32_t i = oldest(); i < count_; ++i) marked_.set(added_[i % added_.size()].surface);
}

}  // namespace leafcast
