#include "leafcast/compile/light/rays.h"

#include "leafcast/compile/bsp_queries.h"
#include "leafcast/formats/miptex.h"

namespace leafcast::compiler {
namespace {

constexpr float kLift = 0.25F;

}  // namespace

struct Triangles {
    std::vector<vec3> points;
    std::vector<glm::uvec3> corners;
    std::vector<uint32_t> faces;  ///< of each
    // Only for those with holes.
    std::vector<vec2> texels;                   ///< of each point
    std::vector<const SceneTexture*> pictures;  ///< of each triangle

    void add(std::span<const vec3> polygon, uint32_t face) {
        const uint32_t first = size_of(points);
        points.insert(points.end(), polygon.begin(), polygon.end());
        for (uint32_t i = 2; i < polygon.size(); ++i) {
            if (length(cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0])) == 0) continue;
            corners.emplace_back(first, first + i - 1, first + i);
            faces.push_back(face);
        }
    }

    void add(std::span<const vec3> polygon, uint32_t face, std::span<const vec2> its_texels,
             const SceneTexture& picture) {
        add(polygon, face);
        texels.insert(texels.end(), its_texels.begin(), its_texels.end());
        pictures.resize(faces.size(), &picture);
    }

    [[nodiscard]] bool has_hole_at(uint32_t triangle, float u, float v) const {
        const glm::uvec3 corner = corners[triangle];
        const vec2 point =
            texels[corner.x] * (1 - u - v) + texels[corner.y] * u + texels[corner.z] * v;
        const SceneTexture& picture = *pictures[triangle];
        const vec2 size(picture.width, picture.height);
        const glm::uvec2 texel = clamp(mod(floor(point), size), vec2(0), size - 1.0F);
        const size_t place = size_t{texel.y} * picture.width + texel.x;
        return (picture.palette.empty() ? picture.texels[4 * place + 3]
                                        : picture.palette[picture.texels[place]].a) < 128;
    }
};

static void pass_holes(const RTCFilterFunctionNArguments* arguments) {
    const auto& triangles = *static_cast<const Triangles*>(arguments->geometryUserPtr);
    const RTCHit hit = rtcGetHitFromHitN(arguments->hit, arguments->N, 0);
    if (triangles.has_hole_at(hit.primID, hit.u, hit.v)) arguments->valid[0] = 0;
}

struct Rays::Embree {
    explicit Embree(const embree::Device& its_device) : device(its_device) {}

    const embree::Device& device;
    embree::Scene scene = embree::new_scene(device);
    std::array<Triangles, 2> kinds;  ///< whole ones, and those with holes

    void commit() {
        for (unsigned kind = 0; kind < kinds.size(); ++kind) {
            Triangles& triangles = kinds[kind];
            if (triangles.corners.empty()) continue;
            RTCGeometry geometry =
                embree::new_triangles<glm::uvec3>(device, triangles.points, triangles.corners);
            if (kind == 1) {
                rtcSetGeometryUserData(geometry, &triangles);
                rtcSetGeometryIntersectFilterFunction(geometry, pass_holes);
                rtcSetGeometryOccludedFilterFunction(geometry, pass_holes);
            }
            embree::attach(scene, geometry, kind);
        }
        rtcCommitScene(scene.get());
    }
};

Rays::Rays(const Bsp& bsp, const LightStage& stage, std::span<const LuxelGrid> luxel_grids)
    : bsp_(bsp),
      stage_(stage),
      luxel_grids_(luxel_grids),
      embree_(std::make_unique<Embree>(device_)) {
    auto& [whole, holed] = embree_->kinds;

    for (uint32_t face = 0; face < luxel_grids.size(); ++face) {
        const LuxelGrid& luxel_grid = luxel_grids[face];
        const SceneTexture& picture = stage.pictures[luxel_grid.texture];
        is_sky_.push_back(!luxel_grid.is_lit && is_sky_texture(picture.name) ? 1 : 0);
        add_if_a_veil(luxel_grid.corners, face, *luxel_grid.lighting);
        if (!luxel_grid.lighting->has(FaceLighting::CastsShadow) ||
            (!luxel_grid.is_lit && !is_sky(face)))
            continue;
        // Half-Life draws the holes of a texture only on an entity.
        const bool has_holes =
            picture.traits.masked && (luxel_grid.model != 0 || bsp.game() == Game::Quake);
        std::vector<vec2> texels;
        for (size_t i = 0; has_holes && i < luxel_grid.corners.size(); ++i)
            texels.push_back(luxel_grid.texels.at(luxel_grid.corners[i]));
        has_holes ? holed.add(luxel_grid.corners, face, texels, picture)
                  : whole.add(luxel_grid.corners, face);
    }
    for (const LightStage::Blank& blank : stage.blanks) {
        const FaceLighting& lighting = stage.lightings[blank.lighting];
        std::vector<vec3> corners;
        for (const dvec3& point : blank.winding)
            corners.push_back(vec3(point) + stage.origins[blank.model]);
        add_if_a_veil(corners, kNone, lighting);
        if (lighting.has(FaceLighting::CastsShadow)) whole.add(corners, kNone);
    }
    for (const LightStage::Caster& caster : stage.casters)
        caster.picture == kNone
            ? whole.add(caster.corners, kNone)
            : holed.add(caster.corners, kNone, caster.texels, stage.skins[caster.picture]);
    embree_->commit();
    if (veils_) veils_->commit();
}

Rays::~Rays() = default;

void Rays::add_if_a_veil(std::span<const vec3> corners, uint32_t face,
                         const FaceLighting& lighting) {
    if (!lighting.is_a_veil()) return;
    if (!veils_) veils_ = std::make_unique<Embree>(device_);
    veils_->kinds[0].add(corners, size_of(veil_faces_));
    veil_faces_.push_back({{0, face}, &lighting});
}

std::optional<Rays::Hit> Rays::first_hit(vec3 from, vec3 direction, float reach) const {
    const auto met = embree::first_hit(embree_->scene, embree::ray_of(from, direction, reach));
    if (!met) return std::nullopt;
    return Hit{met->ray.tfar, embree_->kinds[met->hit.geomID].faces[met->hit.primID]};
}

std::optional<Rays::Veil> Rays::first_veil(vec3 from, vec3 direction, float reach) const {
    const auto met = embree::first_hit(veils_->scene, embree::ray_of(from, direction, reach));
    if (!met) return std::nullopt;
    Veil veil = veil_faces_[veils_->kinds[0].faces[met->hit.primID]];
    veil.distance = met->ray.tfar;
    return veil;
}

bool Rays::is_clear(vec3 from, vec3 direction, float reach) const {
    return embree::is_clear(embree_->scene, embree::ray_of(from, direction, reach));
}

std::optional<Spot> Rays::spot_at(const LuxelGrid& luxel_grid, vec2 luxel, float margin) const {
    const vec3 wanted = luxel_grid.point_at(luxel);
    const vec3 nearest = luxel_grid.nearest_to(wanted);
    if (distance(wanted, nearest) > margin) return std::nullopt;
    const vec3 lift = kLift * luxel_grid.plane.normal;
    const vec3 normal = luxel_grid.normal_at(wanted);

    // A place on the face that is surely on its own side of any wall at its edge.
    std::optional<vec3> anchor;
    for (const float inset : {kLift, 8 * kLift}) {
        const vec3 inwards = luxel_grid.center - nearest;
        const vec3 place = nearest + lift + inwards * (inset / std::max(length(inwards), inset));
        if (!anchor && (luxel_grid.is_bare ||
                        (!is_solid_at(bsp_, 0, place) && !stage_.thin_walls->hold(place, true))))
            anchor = place;
    }
    if (!anchor) return std::nullopt;
    if (wanted == nearest) return Spot{*anchor, normal};

    // Past a sharp corner there is only air, whose light is not the face's.
    const vec3 below = wanted - stage_.origins[luxel_grid.model] - 0.1F * luxel_grid.plane.normal;
    if (luxel_grid.has_solid_behind && luxel_grid.normals.empty() &&
        !is_solid_at(bsp_, luxel_grid.model, below))
        return Spot{*anchor, normal};
    return Spot{slid(luxel_grid, *anchor, wanted + lift - *anchor), normal};
}

vec3 Rays::slid(const LuxelGrid& luxel_grid, vec3 from, vec3 way) const {
    constexpr int kMostBends = 3;
    float rest = length(way);
    for (int bends = 0; bends < kMostBends && length(way) > 1e-3F && rest > 1e-3F; ++bends) {
        const vec3 direction = normalize(way);
        const std::optional<Hit> wall = first_hit(from, direction, rest + kLift);
        if (!wall) return from + direction * rest;
        const float gone = std::max(wall->distance - 2 * kLift, 0.0F);
        from += direction * gone;
        rest -= gone;
        if (wall->face == kNone) break;
        const vec3 normal = luxel_grids_[wall->face].plane.normal;
        if (dot(normal, luxel_grid.plane.normal) < std::max(luxel_grid.smooth_cosine, 0.1F)) break;
        way = direction - normal * dot(direction, normal);
    }
    return from;
}

}  // namespace leafcast::compiler
