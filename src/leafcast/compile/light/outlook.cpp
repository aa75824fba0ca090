#include "leafcast/compile/light/outlook.h"

#include "leafcast/geometry/hemisphere.h"

namespace leafcast::compiler {
namespace {

/// Counts the rays of one place by their patches.
class LinkCounter {
public:
    explicit LinkCounter(std::vector<uint32_t>& links) : links_(links), first_(links.size()) {}

    void add(uint32_t patch) {
        for (size_t slot = patch * 2654435761U >> 23;; slot = (slot + 1) % slots_.size()) {
            if (slots_[slot] == 0) {
                links_.push_back(patch << 8);
                slots_[slot] = static_cast<uint8_t>(links_.size() - first_);
            }
            if (uint32_t& link = links_[first_ + slots_[slot] - 1]; link >> 8 == patch)
                return void(++link);
        }
    }

private:
    std::vector<uint32_t>& links_;
    size_t first_;
    std::array<uint8_t, 512> slots_{};  ///< a hash table of links, counted from 1
};

}  // namespace

Lattice::Lattice(const LuxelGrid& luxel_grid, int spacing)
    : low(std::numeric_limits<float>::max()) {
    vec2 high = -low;
    for (const vec3& corner : luxel_grid.corners) {
        low = min(low, luxel_grid.luxel_at(corner));
        high = max(high, luxel_grid.luxel_at(corner));
    }
    const vec2 luxel(length(luxel_grid.from_luxels[0]), length(luxel_grid.from_luxels[1]));
    const vec2 steps = (high - low) * min(luxel, 16.0F) / static_cast<float>(spacing);
    // A narrow face has one row, down its middle.
    constexpr float kNarrow = 0.5F;
    size = ivec2(ceil(steps - kNarrow)) + 1;
    per_luxel = vec2(size - 1) / max(high - low, 1e-3F);
    low = mix(low, (low + high) / 2.0F, equal(size, ivec2(1)));
    const vec2 apart = (high - low) * luxel / vec2(max(size - 1, 1));
    step = std::max(apart.x, apart.y);
}

Lookout::Lookout(std::span<const LuxelGrid> luxel_grids, const Rays& rays,
                 const LightSettings& settings, const Effort& effort)
    : luxel_grids_(luxel_grids), rays_(rays), settings_(settings) {
    for (int i = 0; i < effort.rays; ++i) {
        const vec2 place = point_in_disc(i, effort.rays);
        directions_.emplace_back(place, std::sqrt(1 - dot(place, place)));
    }
    for (const LuxelGrid& face : luxel_grids) {
        Lattice lattice = face.is_lit ? Lattice(face, effort.spacing) : Lattice();
        lattice.first_patch = patches_;
        for (ivec2 size = lattice.size; area_in(size) > 1; size = halved(size))
            patches_ += area_in(size);
        check_limit(++patches_, (1U << 24) - 1, "patches of bounced light");
        targets_.push_back({lattice, face.texels, face.is_lit ? face.plane.normal : vec3(0),
                            face.lighting->bounce_style});
    }
}

uint32_t Lookout::patch_at(const Target& target, vec3 point, float distance) const {
    const Lattice& lattice = target.lattice;
    ivec2 size = lattice.size;
    ivec2 place = lattice.place_of(target.texels.at(point) / 16.0F) + 0.5F;
    // A patch should be a few times as wide as the gap between two rays.
    const float wanted = 4 * distance / std::sqrt(rays_a_place());
    uint32_t patch = lattice.first_patch;
    for (float step = lattice.step; step < wanted && size != ivec2(1); step *= 2) {
        patch += area_in(size);
        size = halved(size);
        place >>= 1;
    }
    return patch + static_cast<uint32_t>(place.y * size.x + place.x);
}

/// Casts a ray. A veil that gives light back stops it. One with a switched shadow lets it pass, and
/// sets `style`.
std::optional<Rays::Hit> Lookout::hit_past_veils(vec3 from, vec3 direction, uint32_t& style) const {
    const std::optional<Rays::Hit> hit = rays_.first_hit(from, direction);
    const std::optional<Rays::Veil> veil =
        rays_.has_veils() ? rays_.first_veil(from, direction, hit ? hit->distance : Rays::kFar)
                          : std::nullopt;
    if (!veil) return hit;
    if (veil->lighting->bounce_style != 0) return *veil;
    style = veil->lighting->shadow_style;
    return hit;
}

Outlook::Place Lookout::look_from(const Spot& spot, Outlook& outlook) const {
    const auto [across, up] = tangents_of(spot.normal);
    const uint32_t number = size_of(outlook.places);
    Outlook::Place place{.is_open = 1};
    LinkCounter counter(outlook.links);
    float closeness = 0;
    for (const vec3& local : directions_) {
        const vec3 direction = local.x * across + local.y * up + local.z * spot.normal;
        uint32_t style = 0;
        const std::optional<Rays::Hit> hit = hit_past_veils(spot.point, direction, style);
        if (!hit) continue;
        if (rays_.is_sky(hit->face) && style != 0) {
            outlook.styled_links.push_back({number, Outlook::kSkyPatch, style});
        } else if (rays_.is_sky(hit->face)) {
            // Quake's sky is brighter overhead, and is not wholly dimmed by slant.
            const float weight =
                settings_.rules == LightRules::HalfLife
                    ? 1
                    : (0.6F + 0.8F * std::abs(direction.z)) *
                          ((1 - settings_.sky_slant) / local.z + settings_.sky_slant) / 2;
            (direction.z >= 0 ? place.sky_above : place.sky_below) += weight / rays_a_place();
            place.skyward += direction / rays_a_place();
        } else {
            closeness += std::max(1 - hit->distance / settings_.dirt_depth, 0.0F);
            if (hit->face == kNone || settings_.bounces == 0) continue;
            const Target& target = targets_[hit->face];
            if (dot(direction, target.normal) >= 0) continue;
            const vec3 point = spot.point + direction * hit->distance;
            const uint32_t patch = patch_at(target, point, hit->distance);
            outlook.reach.add(point);
            style = std::max(style, target.bounce_style);
            style == 0 ? counter.add(patch)
                       : outlook.styled_links.push_back({number, patch, style});
        }
    }
    place.dirt =
        std::clamp(settings_.dirt_scale * std::pow(closeness / rays_a_place(), settings_.dirt_gain),
                   0.0F, 1.0F);
    return place;
}

/// Finds a spot in the open near a point of a face. It keeps off the face's edge, where a wall
/// would fill half the view. If the point is under detail, it tries other parts of the face.
std::optional<Spot> Lookout::open_spot_near(vec3 point, const LuxelGrid& face) const {
    constexpr float kInset = 2, kNear = 32;
    const vec3 inwards = face.center - point;
    const float inset = std::min(kInset / std::max(length(inwards), 1.0F), 0.5F);
    const auto spot_at = [&](vec3 place) {
        return rays_.spot_at(face, face.luxel_at(place), face.luxel_size);
    };
    std::optional<Spot> spot = spot_at(point + inwards * inset);
    if (spot || length(inwards) > kNear) return spot;
    spot = spot_at(face.center);
    for (size_t i = 0; !spot && i < face.corners.size(); ++i)
        spot = spot_at(mix(face.corners[i], face.center, 0.1F));
    return spot;
}

Outlook Lookout::from(uint32_t face) const {
    const LuxelGrid& luxel_grid = luxel_grids_[face];
    const Lattice& lattice = lattice_of(face);
    Outlook outlook;
    for_each_place(lattice.size, [&](ivec2 place) {
        const vec3 point = luxel_grid.nearest_to(
            luxel_grid.point_at(lattice.low + vec2(place) / max(lattice.per_luxel, 1e-6F)));
        const std::optional<Spot> spot = open_spot_near(point, luxel_grid);
        Outlook::Place seen = spot ? look_from(*spot, outlook) : Outlook::Place();
        seen.links_end = size_of(outlook.links);
        outlook.places.push_back(seen);
    });
    outlook.links.shrink_to_fit();
    return outlook;
}

}  // namespace leafcast::compiler
