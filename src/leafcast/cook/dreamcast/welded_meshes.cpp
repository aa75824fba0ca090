#include "leafcast/cook/dreamcast/welded_meshes.h"

#include <map>
#include <numeric>

#include "leafcast/base/bytes.h"
#include "leafcast/formats/model_file.h"
#include "leafcast/geometry/triangle.h"

namespace leafcast::dreamcast {
namespace {

vec3 texel_color(const Image& picture, glm::ivec2 place) {
    const glm::uvec2 inside =
        clamp(place, glm::ivec2(0), glm::ivec2(picture.width, picture.height) - 1);
    const Rgba texel = picture.at(inside.x, inside.y);
    return {texel.r, texel.g, texel.b};
}

}  // namespace

WeldedMeshes::WeldedMeshes(std::span<const SkinnedPoint> points, std::span<const vec3> posed,
                           std::vector<Source> sources)
    : sources_(std::move(sources)) {
    std::map<std::tuple<uint8_t, float, float, float>, uint32_t> numbers;
    for (uint32_t source = 0; source < sources_.size(); ++source) {
        for (const MeshCorner& corner : sources_[source].corners) {
            const SkinnedPoint& point = points[corner.point];
            const auto [entry, fresh] = numbers.try_emplace(
                {point.bone, point.position.x, point.position.y, point.position.z},
                size_of(welds_));
            if (fresh) {
                welds_.push_back({point, vec3(0), {}});
                posed_.push_back(posed[corner.point]);
            }
            welds_[entry->second].normal += widened(point.normal);
            welds_[entry->second].corners.push_back(size_of(indices_));
            indices_.push_back(entry->second);
            corners_.push_back(corner);
            corners_sources_.push_back(source);
        }
    }
    pieces_ = pieces_of(indices_, welds_.size());
}

vec3 WeldedMeshes::area_of(const uint32_t* triangle) const {
    return front_of({posed_[triangle[0]], posed_[triangle[1]], posed_[triangle[2]]});
}

/// For a simplified triangle, returns the corners of the original triangle that covers the most of
/// it, among those that share its points.
std::array<uint32_t, 3> WeldedMeshes::likest_corners(const uint32_t* triangle) const {
    const auto has = [&](uint32_t weld) { return std::count(triangle, triangle + 3, weld); };
    std::array<uint32_t, 3> likest{};
    std::pair<ptrdiff_t, float> best(0, 0);
    for (uint32_t own = 0; own < 3; ++own) {
        for (const uint32_t corner : welds_[triangle[own]].corners) {
            const uint32_t first = corner - corner % 3;
            const uint32_t* old = &indices_[first];
            const std::pair likeness(has(old[0]) + has(old[1]) + has(old[2]),
                                     dot(area_of(old), area_of(triangle)));
            if (likeness <= best) continue;
            best = likeness;
            for (uint32_t i = 0; i < 3; ++i) likest[(own + i) % 3] = first + (corner + i) % 3;
        }
    }
    return likest;
}

/// The mean colour of the original triangles that share its points, weighted by how much of it each
/// covers.
vec3 WeldedMeshes::color_round(const uint32_t* triangle) const {
    vec4 sum(0);
    for (uint32_t own = 0; own < 3; ++own) {
        for (const uint32_t corner : welds_[triangle[own]].corners) {
            const uint32_t first = corner - corner % 3;
            glm::ivec2 middle(0);
            for (const MeshCorner& each : std::span(corners_).subspan(first, 3))
                middle += glm::ivec2(each.s, each.t);
            const float weight = std::max(dot(area_of(&indices_[first]), area_of(triangle)), 1e-6F);
            sum += vec4(texel_color(*sources_[corners_sources_[first]].picture, middle / 3), 1) *
                   weight;
        }
    }
    return vec3(sum) / sum.w;
}

/// Chooses among a weld's texture coordinates on the skin of the corner `like`: the nearest to that
/// corner's, and so on its side of any seam.
MeshCorner WeldedMeshes::place_of(uint32_t weld, uint32_t like) const {
    MeshCorner place = corners_[like];
    int least = INT32_MAX;
    for (const uint32_t corner : welds_[weld].corners) {
        const int apart = std::abs(corners_[corner].s - corners_[like].s) +
                          std::abs(corners_[corner].t - corners_[like].t);
        if (corners_sources_[corner] != corners_sources_[like] || apart >= least) continue;
        least = apart;
        place = corners_[corner];
    }
    return place;
}

/// Of the sources that can stand in for others, returns those with the most area.
std::vector<uint32_t> WeldedMeshes::widest_skins(size_t most) const {
    std::vector<float> areas(sources_.size());
    for (size_t first = 0; first < indices_.size(); first += 3)
        areas[corners_sources_[first]] += length(area_of(&indices_[first]));
    std::vector<uint32_t> widest(sources_.size());
    std::iota(widest.begin(), widest.end(), 0U);
    std::erase_if(widest, [&](uint32_t source) { return !sources_[source].can_stand_in; });
    std::ranges::stable_sort(widest, std::greater(),
                             [&](uint32_t source) { return areas[source]; });
    widest.resize(std::min(widest.size(), most));
    return widest;
}

std::vector<WeldedMeshes::Swatch> WeldedMeshes::swatches_of(
    std::span<const uint32_t> sources) const {
    constexpr int kAcross = 32, kSide = 3;
    std::vector<Swatch> swatches;
    for (const uint32_t source : sources) {
        const Image& picture = *sources_[source].picture;
        for (int i = 0; i < kAcross * kAcross; ++i) {
            const glm::ivec2 middle = (2 * glm::ivec2(i % kAcross, i / kAcross) + 1) *
                                      glm::ivec2(picture.width, picture.height) / (2 * kAcross);
            vec3 mean(0), square(0);
            for (int near = 0; near < kSide * kSide; ++near) {
                const vec3 color = texel_color(
                    picture, middle + glm::ivec2(near % kSide, near / kSide) - kSide / 2);
                mean += color / float{kSide * kSide};
                square += color * color / float{kSide * kSide};
            }
            swatches.push_back({mean, dot(square - mean * mean, vec3(1)), source,
                                static_cast<int16_t>(middle.x), static_cast<int16_t>(middle.y)});
        }
    }
    return swatches;
}

WeldedMeshes::Simpler WeldedMeshes::simplified(float error, size_t most_skins) const {
    // A colour that the skins lack by more than this is worth a mesh of its own.
    constexpr float kMostMiss = 3 * 36 * 36;
    constexpr float kRoughFrom = 4;
    Triangles kept;
    for (const Triangles& piece : pieces_)
        std::ranges::copy(leafcast::simplified(piece, posed_, error), std::back_inserter(kept));
    if (error >= kRoughFrom && !kept.empty())
        kept = roughest(indices_, posed_, error, kept.size() / 4).value_or(kept);
    const std::vector<uint32_t> staying = widest_skins(most_skins);
    const std::vector<Swatch> swatches =
        sources_.size() > staying.size() ? swatches_of(staying) : std::vector<Swatch>();

    Simpler simpler;
    for (const Source& source : sources_) simpler.meshes.push_back({source.skin_slot, {}});
    std::vector<uint32_t> numbers(welds_.size(), kNone);
    for (size_t first = 0; first < kept.size(); first += 3) {
        const std::array<uint32_t, 3> like = likest_corners(&kept[first]);
        const uint32_t source = corners_sources_[like[0]];
        const Swatch* swatch = nullptr;
        if (!swatches.empty() && std::ranges::count(staying, source) == 0) {
            const auto miss_of = [color = color_round(&kept[first])](const Swatch& each) {
                return dot(each.color - color, each.color - color) + each.roughness;
            };
            swatch = &*std::ranges::min_element(swatches, {}, miss_of);
            if (miss_of(*swatch) > kMostMiss) swatch = nullptr;
        }
        for (size_t i = 0; i < 3; ++i) {
            const Weld& weld = welds_[kept[first + i]];
            uint32_t& number = numbers[kept[first + i]];
            if (number == kNone) {
                number = size_of(simpler.points);
                simpler.points.emplace_back(weld.point).normal = pack_normal(weld.normal);
                simpler.sources.push_back(corners_[weld.corners[0]].point);
            }
            const MeshCorner place =
                swatch ? MeshCorner{0, swatch->s, swatch->t} : place_of(kept[first + i], like[i]);
            simpler.meshes[swatch ? swatch->source : source].corners.push_back(
                {static_cast<uint16_t>(number), place.s, place.t});
        }
    }
    std::erase_if(simpler.meshes, [](const Simpler::Mesh& mesh) { return mesh.corners.empty(); });
    return simpler;
}

}  // namespace leafcast::dreamcast
