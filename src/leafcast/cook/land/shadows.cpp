#include "leafcast/cook/land/shadows.h"

#include <bit>

#include "leafcast/geometry/hemisphere.h"
#include "leafcast/rays/embree.h"
#include "leafcast/runtime/land/daylight.h"
#include "leafcast/runtime/models/cel.h"
#include "leafcast/system/parallel.h"

namespace leafcast::baker {

namespace {

/// A RaySet has the rays toward the sky from the front, then those from the back, then the sun's.
constexpr uint32_t kFirstBackRay = Shadows::kMostSkyRays, kFirstSunRay = 2 * kFirstBackRay;
static_assert(kFirstSunRay + kDayKeys <= 32);

/// How squarely a point is lit by a light at that cosine to its normal.
float facing_of(float cosine, bool has_back, bool is_cel) {
    if (has_back) cosine = std::abs(cosine);
    return is_cel ? kCelFacings[cel_tone_of(cosine)] : cosine;
}

/// A ray that slips between two triangles only lightens a point by a shade, so speed comes first.
embree::Scene new_scene(const embree::Device& device) {
    embree::Scene scene = embree::new_scene(device);
    rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_NONE);
    return scene;
}

/// A ray's start, lifted clear of the point's surface on the front (1) or the back (-1).
vec3 lifted(const SoupPoint& point, float side = 1) {
    return point.position +
           normalize(widened(point.normal)) * (side * (0.5F + 2e-5F * length(point.position)));
}

}  // namespace

struct Shadows::State {
    static constexpr float kFar = 1e8F;

    std::span<const CoatTraits> coats;
    std::array<Daylight, kDayKeys> keys{};
    embree::Device device = embree::new_device();
    embree::Scene scene = new_scene(device);
    /// For each count of rays, their directions round +z.
    std::array<std::vector<vec3>, kMostSkyRays + 1> skies;
    unsigned geometries = 1;  ///< the ground is number 0

    void add_casters(const embree::Scene& to, const Soup& soup) const {
        std::vector<vec3> points;
        for (const SoupPoint& point : soup.points) points.push_back(point.position);
        std::vector<TriangleCorners> casters;
        std::ranges::copy_if(soup.triangles, std::back_inserter(casters),
                             [&](const TriangleCorners& corners) {
                                 return coats[soup.coat_of(corners)].casts_shadow;
                             });
        if (!casters.empty())
            embree::attach(to, embree::new_triangles<TriangleCorners>(device, points, casters), 0);
    }

    [[nodiscard]] bool is_clear(vec3 from, vec3 direction) const {
        return embree::is_clear(scene, embree::ray_of(from, direction, kFar));
    }

    /// Casts the `wanted` ones of `count` rays round the normal, and returns those that are clear.
    [[nodiscard]] RaySet cast_at_sky(vec3 from, vec3 normal, uint32_t count, RaySet wanted) const {
        if (wanted % (1U << count) == 0) return 0;
        const auto [across, up] = tangents_of(normal);
        RaySet clear = 0;
        for (uint32_t i = 0; i < count; ++i) {
            const vec3 way = skies[count][i];
            if ((wanted >> i & 1) != 0 &&
                is_clear(from, way.x * across + way.y * up + way.z * normal))
                clear |= 1U << i;
        }
        return clear;
    }

    /// Whether the first thing that a ray meets is the back of the ground. Embree's normal is of
    /// the anticlockwise side, which is our back.
    [[nodiscard]] bool comes_out(vec3 from, vec3 way, float reach) const {
        const auto met = embree::first_hit(scene, embree::ray_of(from, way, reach));
        return met && met->hit.instID[0] == RTC_INVALID_GEOMETRY_ID &&
               dot(vec3(met->hit.Ng_x, met->hit.Ng_y, met->hit.Ng_z), way) < 0;
    }
};

Shadows::Shadows(const Soup& ground, std::span<const CoatTraits> coats)
    : state_(std::make_unique<State>()) {
    state_->coats = coats;
    for (uint32_t key = 0; key < kDayKeys; ++key) state_->keys[key] = Daylight::at_key(key);
    for (uint32_t rays = 1; rays <= kMostSkyRays; ++rays) {
        for (uint32_t i = 0; i < rays; ++i) {
            const vec2 place = point_in_disc(static_cast<int>(i), static_cast<int>(rays));
            state_->skies[rays].emplace_back(place, std::sqrt(1 - dot(place, place)));
        }
    }
    state_->add_casters(state_->scene, ground);
}

Shadows::~Shadows() = default;

void Shadows::add_copies(const Soup& prototype, std::span<const Transform> placements) {
    const embree::Scene own = new_scene(state_->device);
    state_->add_casters(own, prototype);
    rtcCommitScene(own.get());
    for (const Transform& placement : placements) {
        RTCGeometry copy = rtcNewGeometry(state_->device.get(), RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(copy, own.get());
        rtcSetGeometryTransform(copy, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &placement);
        embree::attach(state_->scene, copy, state_->geometries++);
    }
}

void Shadows::commit() {
    rtcCommitScene(state_->scene.get());
}

Buffer Shadows::just_buried(const Soup& ground) const {
    Buffer is_under(ground.points.size());
    parallel_for(is_under.size(), [&](size_t i) {
        is_under[i] = state_->comes_out(lifted(ground.points[i]), {0, 0, 1}, State::kFar) ? 1 : 0;
    });
    Buffer buried(is_under.size());
    for (const TriangleCorners& corners : ground.triangles) {
        for (const uint32_t from : corners) {
            for (const uint32_t to : corners) {
                if (is_under[from] == 0 || buried[from] != 0 || to == from) continue;
                const vec3 start = lifted(ground.points[from]);
                buried[from] =
                    state_->comes_out(start, lifted(ground.points[to]) - start, 1) ? 1 : 0;
            }
        }
    }
    return buried;
}

RaySet Shadows::cast(const SoupPoint& point, uint32_t sky_rays, RaySet rays) const {
    const CoatTraits& coat = state_->coats[point.coat];
    if (!coat.is_lit || rays == 0) return 0;
    const vec3 normal = normalize(widened(point.normal));
    const std::array sides{lifted(point), lifted(point, -1)};
    RaySet clear = state_->cast_at_sky(sides[0], normal, sky_rays, rays);
    // A sheet takes light on either side.
    if (coat.is_sheet && normal.z < 0.5F)
        clear |= state_->cast_at_sky(sides[1], -normal, sky_rays, rays >> kFirstBackRay)
                 << kFirstBackRay;
    for (uint32_t key = 0; key < kDayKeys; ++key) {
        const Daylight& day = state_->keys[key];
        const RaySet ray = 1U << (kFirstSunRay + key);
        if ((rays & ray) == 0 || day.direct == vec3(0)) continue;
        const float cosine = dot(normal, day.to_light);
        if (facing_of(cosine, coat.is_sheet, coat.is_cel) > 0 &&
            state_->is_clear(sides[cosine < 0 ? 1 : 0], day.to_light))
            clear |= ray;
    }
    return clear;
}

DayColors Shadows::colors_of(const SoupPoint& point, uint32_t sky_rays, RaySet clear) const {
    // The share of the sky's light that reaches a point which sees no sky, by bouncing.
    constexpr float kBounced = 0.55F;
    const CoatTraits& coat = state_->coats[point.coat];
    const vec3 albedo = widened(point.color) / 255.0F;
    DayColors colors;
    if (!coat.is_lit) {
        colors.fill(argb_of(albedo));
        return colors;
    }

    const vec3 normal = normalize(widened(point.normal));
    const bool is_shaded = sky_rays > 0;
    constexpr RaySet kOneSide = (1U << kMostSkyRays) - 1;
    const int open_rays =
        std::max(std::popcount(clear & kOneSide), std::popcount(clear >> kFirstBackRay & kOneSide));
    const float open = is_shaded ? static_cast<float>(open_rays) / static_cast<float>(sky_rays)
                                 : 0.5F + 0.5F * normal.z;
    for (uint32_t key = 0; key < kDayKeys; ++key) {
        const Daylight& day = state_->keys[key];
        const float facing =
            facing_of(dot(normal, day.to_light), coat.is_sheet && is_shaded, coat.is_cel);
        const bool is_sunlit =
            facing > 0 && (!is_shaded || (clear >> (kFirstSunRay + key) & 1) != 0);
        // Colours are as they are shown, so the cosine takes their curve.
        const float direct = is_sunlit ? std::pow(facing, 0.7F) : 0;
        colors[key] =
            argb_of(albedo * (day.ambient * glm::mix(kBounced, 1.0F, open) + day.direct * direct));
    }
    return colors;
}

}  // namespace leafcast::baker
