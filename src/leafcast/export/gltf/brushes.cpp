#include "leafcast/export/gltf/brushes.h"

#include "leafcast/export/gltf/tessellation.h"
#include "leafcast/runtime/draw/animation.h"
#include "leafcast/runtime/draw/decals.h"
#include "leafcast/runtime/draw/draw_states.h"

namespace leafcast::gltf {
namespace {

// In units. A viewer has no depth bias, and its near plane is nearer than the game's.
constexpr float kSeeThroughLift = 0.1F;
constexpr float kOverlayLift = 0.25F;

}  // namespace

BrushMeshes::BrushMeshes(Document& document, Materials& materials, const Frame& frame, bool plain)
    : document_(document), materials_(materials), frame_(frame), level_(*frame.level) {
    if (plain) {
        make_atlas();
    } else {
        exposures_ = exposures_of(frame, materials);
    }
}

/// Makes the lightmap atlas. Its last row is the neutral light of faces that have no lightmap.
void BrushMeshes::make_atlas() {
    const glm::uvec2 size =
        layout_.emplace(level_, limits::kPictureSide - 1).size() + glm::ivec2(0, 1);
    const auto neutral = static_cast<uint8_t>(std::lround(255 / frame_.look->gain));
    Image atlas(size.x, size.y, {neutral, neutral, neutral, 255});
    for (uint32_t i = 0; i < level_.surface_count(); ++i) {
        const Surface& surface = level_.surfaces[i];
        if (!surface.lit) continue;
        const std::vector<Rgba> luxels = luxels_of(frame_, 0, i);
        const glm::uvec2 corner = layout_->corner_of(i);
        for (uint32_t n = 0; n < luxels.size(); ++n)
            atlas.at(corner.x + n % surface.light_width, corner.y + n / surface.light_width) =
                luxels[n];
    }
    atlas_size_ = size;
    atlas_ = document_.texture("lightmap", atlas, false, {.clamped = true, .mipped = false});
}

Finish BrushMeshes::finish_of(const Piece& piece) const {
    const bool is_exposed = !layout_ && piece.draw_state.lit && piece.draw_state.texture != kNone;
    return {.unlit = !layout_ || is_additive(piece.draw_state.blend),
            .two_sided = level_.surfaces[piece.surface].two_sided != 0,
            .gain = is_exposed ? exposures_[piece.draw_state.texture].gain : 1,
            .lightmap = piece.draw_state.lit ? atlas_ : -1};
}

Vertex BrushMeshes::vertex_of(const Piece& piece, const Lightmap* light, vec3 point) const {
    const Surface& surface = level_.surfaces[piece.surface];
    const vec3 normal = unit(level_.plane_of(surface).normal);
    Vertex vertex{.position = point + normal * piece.lift, .place = piece.texture.at(point)};
    if (light)
        vertex.color =
            (piece.draw_state.texture == kNone ? Exposure() : exposures_[piece.draw_state.texture])
                .color_for(light->at(point));
    if (!layout_) return vertex;
    vertex.normal = normal;
    vertex.light_place =
        (piece.draw_state.lit
             ? layout_->place(piece.surface, level_.light_projection(surface).at(point))
             : atlas_size_ - 0.5F) /
        atlas_size_;
    return vertex;
}

int BrushMeshes::mesh_of(uint32_t brush, std::span<const Piece> pieces, std::string_view name) {
    std::vector<std::optional<Lightmap>> lights(pieces.size());
    Tessellation tessellation;
    for (size_t i = 0; i < pieces.size(); ++i) {
        if (pieces[i].draw_state.lit && !layout_)
            lights[i].emplace(frame_, brush, pieces[i].surface);
        tessellation.add(pieces[i].corners, lights[i] ? &*lights[i] : nullptr);
    }
    std::map<std::pair<int, bool>, Primitive> groups;  // by material, and whether they have colours
    for (size_t i = 0; i < pieces.size(); ++i) {
        const Piece& piece = pieces[i];
        const Lightmap* light = lights[i] ? &*lights[i] : nullptr;
        Primitive& group =
            groups[{materials_.of(piece.draw_state, finish_of(piece)), light != nullptr}];
        tessellation.for_each_triangle(i, [&](vec3 a, vec3 b, vec3 c) {
            group.add(vertex_of(piece, light, a), vertex_of(piece, light, b),
                      vertex_of(piece, light, c));
        });
        if (!light || is_translucent(piece.draw_state.blend) ||
            !level_.textures[piece.draw_state.texture].traits.fullbright)
            continue;

        // An unlit material has no emission, so the texels that glow are a layer of their own.
        Piece glow = piece;
        glow.lift += kOverlayLift;
        Primitive& layer = groups[{materials_.of(piece.draw_state, {.only_glow = true}), false}];
        const auto corner = [&](size_t n) { return vertex_of(glow, nullptr, glow.corners[n]); };
        for (size_t n = 2; n < glow.corners.size(); ++n)
            layer.add(corner(0), corner(n - 1), corner(n));
    }
    std::vector<tinygltf::Primitive> primitives;
    for (const auto& [key, group] : groups) {
        if (!group.empty())
            primitives.push_back(group.store(document_, key.first,
                                             {.normal = layout_.has_value(),
                                              .light_place = layout_.has_value(),
                                              .color = key.second}));
    }
    return add_mesh(document_, name, std::move(primitives));
}

int BrushMeshes::faces_of(uint32_t brush, std::string_view name) {
    const BrushEntity& record = frame_.brushes[brush];
    const uint8_t amount =
        amount_at(record.appearance, frame_.level->edict_of(record.entity), frame_.time);
    if (!record.visible || amount == 0) return -1;
    const auto [known, fresh] = meshes_.try_emplace(
        {record.model, record.appearance.blend, amount,
         std::bit_cast<uint32_t>(record.appearance.tint), record.toggled, record.scroll_speed});
    if (!fresh) return known->second;

    std::vector<Piece> pieces;
    const Range surfaces = level_.brush_models[record.model].surfaces;
    for (uint32_t i = surfaces.first; i < surfaces.end(); ++i) {
        const Batch batch = batch_of(frame_, brush, amount, i);
        std::vector<vec3> corners(level_.corners_of(i).size());
        if (batch.draw_state.is_sky() || level_.points_of(i, corners).empty()) continue;
        const bool is_see_through = brush != 0 && batch.draw_state.blend != Blend::Opaque;
        pieces.push_back(
            {i, std::move(corners),
             level_.mappings[level_.surfaces[i].mapping].texture.shifted({batch.scroll, 0}),
             batch.draw_state, is_see_through ? kSeeThroughLift : 0});
    }
    return known->second = mesh_of(brush, pieces, name);
}

int BrushMeshes::decals_on(uint32_t brush, std::string_view name) {
    std::vector<Piece> pieces;
    std::array<vec3, kOutlineRoom> room;
    for (const DecalPiece& decal : level_.decals) {
        if (decal.brush != brush) continue;
        const std::span<const vec3> outline = outline_of(level_, decal, room);
        pieces.push_back(
            {decal.surface,
             {outline.begin(), outline.end()},
             projection_of(level_, decal),
             decal_draw_state(decal, batch_of(frame_, brush, 255, decal.surface).draw_state),
             kOverlayLift});
    }
    return mesh_of(brush, pieces, name);
}

}  // namespace leafcast::gltf
