#include "leafcast/render/pvr/painter.h"

#include "leafcast/render/pvr/fog_table.h"
#include "leafcast/runtime/draw/capacities.h"
#include "leafcast/runtime/draw/frame_budget.h"

namespace leafcast::pvr {
namespace {

/// What multiplies 1/w. A slot is well above the rounding of the reciprocal and of the chip.
float nearness_of(uint8_t depth_slot) {
    constexpr float kSlot = 1.0F / 8192;
    return 1 + kSlot * static_cast<float>(depth_slot);
}

}  // namespace

Painter::Painter(const Level& level, Arena& arena, Stage& stage, LightAtlas& atlas)
    : level_(level),
      stage_(stage),
      atlas_(atlas),
      strips_(level, arena),
      corners_(arena.take_aligned<Corner>(level.corners.size())),
      patterns_(arena.take<Pattern>(level.surface_count())),
      loose_(arena.take_aligned<Corner>(Stage::kMostCorners)),
      points_(arena.take<vec4>(capacities_of(level).mesh_points)),
      ready_(arena.take_aligned<Vertex>(Fragment::kMostPoints)),
      pages_(arena.take<uint16_t>(size_t{2} * atlas.pages())) {}

void Painter::load(uint32_t textures) {
    textures_[0] = textures;
    strips_.load();
    std::ranges::fill(ready_, Vertex{kVertex, 0, 0, 0, {}, {}});
    for (uint32_t i = 0; i < level_.surface_count(); ++i) {
        const Surface& surface = level_.surfaces[i];
        const std::span<const uint32_t> corners = level_.corners_of(i);
        if (corners.empty()) continue;
        // The chip loses precision on large coordinates, and whole repeats make no difference.
        Projection texture = level_.mappings[surface.mapping].texture;
        texture = texture.shifted(-floor(texture.at(level_.vertices[corners[0]])));
        const Projection light = level_.light_projection(surface);
        const auto count = static_cast<uint32_t>(corners.size());
        Box box;
        for (uint32_t place = 0; place < count; ++place) {
            const vec3 point = level_.vertices[corners[zigzag(place, count)]];
            corners_[surface.first_corner + place] = {
                vec4(point, 1), texture.at(point),
                surface.lit ? atlas_.uv_of(i, light.at(point)) : vec2(0)};
            box.add(point);
        }
        Sphere sphere{box.center(), 0};
        for (const uint32_t corner : corners)
            sphere.radius =
                std::max(sphere.radius, distance(sphere.centre, level_.vertices[corner]));
        patterns_[i] = {sphere, surface.first_corner, count};
    }
}

State Painter::textured(const State& state, uint32_t texture) const {
    const Texture& record = level_.textures[texture];
    return state.textured(*textures_[0] + record.first_texel, record.chip, record.traits.clamped,
                          record.chip_palette);
}

Draw Painter::draw_for(const DrawState& draw_state, bool shaded, const Level& level,
                       uint32_t textures) const {
    const bool translucent = is_translucent(draw_state.blend);
    const bool opaque = draw_state.blend == Blend::Opaque;
    const Texture* texture =
        draw_state.texture == kNone ? nullptr : &level.textures[draw_state.texture];
    Draw draw{
        .state = {},
        .glow = {},
        .color = argb({draw_state.tint.r, draw_state.tint.g, draw_state.tint.b, draw_state.amount}),
        .shaded = shaded,
        // What is blended has no pass of its own to light it, and takes light by its vertices.
        .lit = draw_state.lit && !translucent,
        .glows = texture && texture->traits.fullbright && !translucent &&
                 (draw_state.lit || draw_state.shaded)};
    // This takes no heed of a texel's alpha, so its amount has to be in its colour.
    const bool adds_whole = draw_state.blend == Blend::Additive && !draw_state.cuts();
    if (adds_whole) draw.color = dimmed(draw.color, draw_state.amount + 1U) | 0xff000000U;
    const bool foggy =
        frame_->fog.present() && draw_state.takes_fog() && !is_additive(draw_state.blend);
    draw.fogged_late = foggy && (draw.lit || draw.glows);
    draw.state = {translucent ? List::Translucent
                  : opaque    ? List::Opaque
                              : List::PunchThrough,
                  opaque || adds_whole ? Factor::One : Factor::Alpha,
                  opaque                          ? Factor::Zero
                  : is_additive(draw_state.blend) ? Factor::One
                                                  : Factor::InverseAlpha,
                  draw_state.is_over_all() ? DepthTest::Always : DepthTest::NearerOrEqual,
                  foggy && !draw.fogged_late ? Fogging::ByTable : Fogging::None};
    if (!texture) return draw;
    draw.state = draw.state.textured(textures + texture->first_texel, texture->chip,
                                     texture->traits.clamped, texture->chip_palette);
    if (draw.glows) {
        draw.glow = State(List::Translucent, Factor::Alpha, Factor::InverseAlpha, DepthTest::Equal,
                          Fogging::None)
                        .textured(textures + texture->first_glow_texel(), texture->glow_chip(),
                                  texture->traits.clamped);
    }
    return draw;
}

void Painter::light(Projected strip, const LightAtlas::Place& place, bool masked) {
    // Where one colour will do, the first pass takes it and there is no second.
    if (place.is_even || (strip.is_speck && place.mean != 0)) {
        stage_.add_lit(strip.count, LitStrip::kEnd, 0, place.mean);
        return;
    }
    // MAME draws punch-through after its light. With the surface's overall brightness in the first
    // pass that is nearly right, and on the chip the product is the same.
    constexpr uint8_t kEvenLight = 170;
    const bool shares = masked && place.exposure < kEvenLight;
    uint16_t& first = pages_[masked ? atlas_.pages() + place.page : place.page];
    first = stage_.add_lit(strip.count, first, grey(shares ? kEvenLight : place.exposure),
                           grey(shares ? (3U * place.exposure + 1) / 2 : 255));
}

void Painter::paint(const Frame& frame) {
    frame_ = &frame;
    over_all_ = 0;
    std::ranges::fill(pages_, LitStrip::kEnd);
    projector_.set_speck_size(FrameBudget::flat_lit_size(frame.thrift));
    const Transform world;
    projector_.aim(frame.view, world);
    if (std::ranges::any_of(frame.batches,
                            [](const Batch& batch) { return batch.draw_state.is_sky(); }))
        paint_sky();
    paint_polygons(frame.solid_polygons);
    paint_meshes();
    for (const LandFrame& land : frame.lands) paint_land(land, land.solid);
    for (const LandFrame& land : frame.lands) paint_land(land, land.translucent);
    paint_polygons(frame.translucent_polygons);

    const Batch* aimed = nullptr;
    for (const Batch& batch : frame.batches) {
        if (batch.draw_state.is_sky()) continue;
        if (!aimed || aimed->brush != batch.brush ||
            aimed->draw_state.depth_slot != batch.draw_state.depth_slot)
            projector_.aim(frame.view, frame.brushes[batch.brush].placement,
                           nearness_of(batch.draw_state.depth_slot));
        aimed = &batch;
        const bool is_plain =
            batch.draw_state.lit && batch.draw_state.blend == Blend::Opaque && batch.scroll == 0;
        is_plain ? paint_batch<true>(batch) : paint_batch<false>(batch);
    }
}

/// `kPlain` if it is lit, opaque and still.
template <bool kPlain>
[[gnu::noinline]] void Painter::paint_batch(const Batch& batch) {
    stage_.use(draw_for(batch.draw_state, false));
    // With local copies, the compiler knows that writing a vertex cannot change them.
    const Projector projector = projector_;
    const Pattern* patterns = patterns_.data();
    const Corner* corners = corners_.data();
    Stage& stage = stage_;
    for (const uint32_t index :
         frame_->chains.subspan(batch.surfaces.first, batch.surfaces.count)) {
        const Pattern& pattern = patterns[index];
        Vertex* vertices = stage.room();
        projector.project(
            corners + pattern.first_corner, pattern.corners, pattern.sphere,
            vertices, [&](Projected strip) __attribute__((always_inline)) {
                if (!stage.add(strip.count, strip.tiles)) return;
                if (!kPlain && batch.scroll != 0) {
                    for (Vertex& vertex : std::span(vertices, strip.count))
                        vertex.uv.x += batch.scroll;
                }
                if (kPlain || batch.draw_state.lit)
                    light(strip, atlas_.refreshed(*frame_, index, batch.brush),
                          !kPlain && batch.draw_state.blend == Blend::Masked);
            });
    }
}

void Painter::paint_polygons(std::span<const Polygon> polygons) {
    const Facet* last = nullptr;
    Draw draw{};
    for (const Polygon& polygon : polygons) {
        const Facet& facet = frame_->facets[polygon.facet];
        const DrawState& draw_state = facet.draw_state;
        if (!last || last->draw_state != draw_state) {
            const bool fades = is_additive(draw_state.blend) && frame_->fog.present();
            draw = draw_for(draw_state, draw_state.shaded || fades ||
                                            (draw_state.lit && is_translucent(draw_state.blend)));
            stage_.use(draw, draw_state.depth_slot == DrawState::kOverlay);
            last = &facet;
        }
        if (polygon.points.count >= 3) paint_polygon(polygon, facet, draw);
    }
}

[[gnu::noinline]] void Painter::paint_polygon(const Polygon& polygon, const Facet& facet,
                                              const Draw& draw) {
    const DrawState& draw_state = facet.draw_state;
    const uint32_t total = std::min(polygon.points.count, Stage::kMostCorners);
    const std::span<Corner> corners = loose_.first(total);
    const vec3* front = frame_->points.data() + polygon.points.first;
    const vec3* back = front + total;
    Projection texture = facet.texture;
    if (!draw_state.shaded && draw_state.texture != kNone &&
        !level_.textures[draw_state.texture].traits.clamped) {
        const vec2 first = texture.at(*front);
        texture = texture.shifted(-vec2(floor_of(first.x), floor_of(first.y)));
    }
    for (uint32_t place = 0; place < total; ++place) {
        const vec3 point = place % 2 == 1 || place == 0 ? *front++ : *--back;  // as zigzag() goes
        corners[place].position = vec4(point, 1);
        corners[place].uv = {dot_add(texture.u, point, texture.u.w),
                             dot_add(texture.v, point, texture.v.w)};
    }
    if (draw_state.lit || draw_state.shaded) {
        for (Corner& corner : corners) {
            corner.light = facet.light.at(corner.position);
            if (draw_state.lit) corner.light = atlas_.uv_of(facet.surface, corner.light);
        }
    }
    Vertex* vertices = stage_.room();
    const auto [count, tiles, is_speck] = projector_.project(corners.data(), total, vertices);
    if (tiles == 0 || !stage_.add(count, tiles)) return;

    const std::span strip(vertices, count);
    if (draw.lit)
        light({count, tiles, is_speck}, atlas_.refreshed(*frame_, facet.surface, facet.owner),
              draw_state.blend == Blend::Masked);
    if (draw.shaded) shade(strip, facet, draw);
    if (draw_state.is_over_all()) {
        // MAME tests depth whatever it is told, so each of these lies before all that came before
        // it. They face the eye, and so need no perspective.
        const float z = 1 + static_cast<float>(static_cast<int>(++over_all_)) / 64;
        for (Vertex& vertex : strip) vertex.z = z;
    } else if (draw_state.depth_slot != 0) {
        const float nearness = nearness_of(draw_state.depth_slot);
        for (Vertex& vertex : strip) vertex.z *= nearness;
    }
}

/// Gives each vertex its colour, from its shade or its light, and from the fog if it is added.
[[gnu::noinline]] void Painter::shade(std::span<Vertex> strip, const Facet& facet,
                                      const Draw& draw) {
    const DrawState& draw_state = facet.draw_state;
    const LightAtlas::Place* place =
        draw_state.lit ? &atlas_.refreshed(*frame_, facet.surface, facet.owner) : nullptr;
    const bool fades = is_additive(draw_state.blend) && frame_->fog.present();
    for (Vertex& vertex : strip) {
        uint32_t color =
            draw_state.shaded ? shaded(draw.color, std::max(vertex.light.x, 0.0F)) : draw.color;
        if (place) color = modulated(color, atlas_.color_at(*place, vertex.light));
        vertex.set_color(fades ? shaded(color, clearness(frame_->fog, 1 / vertex.z)) : color);
    }
}

}  // namespace leafcast::pvr
