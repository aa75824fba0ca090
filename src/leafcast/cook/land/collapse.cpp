#include "leafcast/cook/land/collapse.h"

#include <bit>

#include "leafcast/cook/land/fan.h"
#include "leafcast/cook/land/halves.h"
#include "leafcast/geometry/triangle.h"
#include "leafcast/system/parallel.h"

namespace leafcast::baker {
namespace {

constexpr float kNever = std::numeric_limits<float>::infinity();

/// As much of a point's colours as tells one from another: noon's, and the green of the other hours
/// of daylight.
struct Hues {
    vec4 noon, others;

    static Hues of(const DayColors& colors) {
        const auto green = [&](size_t key) { return rgba_of(colors[key]).g; };
        const Rgba noon = rgba_of(colors[4]);
        return {vec4(noon.r, noon.g, noon.b, 0) / 255.0F,
                vec4(green(2), green(3), green(5), green(6)) / 255.0F};
    }
    Hues operator*(float weight) const { return {noon * weight, others * weight}; }
    Hues operator+(const Hues& other) const { return {noon + other.noon, others + other.others}; }
    [[nodiscard]] float gap_to(const Hues& other) const {
        const vec4 gaps = max(abs(noon - other.noon), abs(others - other.others));
        return std::max({gaps.x, gaps.y, gaps.z, gaps.w});
    }
};

/// The points in one place, which differ in coat, colour, normal or texture, and collapse as one.
struct Site {
    Range points;
    std::vector<uint32_t> fan{};  ///< its triangles
    float error = 0;              ///< the worst of what has collapsed onto it
    uint32_t target = kNone;      ///< the neighbour that it is cheapest to collapse onto
};

/// What collapsing a site would cost. Every round looks through these, so they lie apart from the
/// sites, where they stay in the processor's caches.
struct Price {
    float cost = kNever;
    uint16_t changed_in = 0;  ///< the last round that changed the site's fan
    bool is_stale = true;     ///< the fan has changed since the cost and the target were worked out
    bool has_gone = false;
};

class Collapser {
public:
    Collapser(Soup& soup, std::span<const DayColors> colors, std::span<const CoatTraits> coats)
        : soup_(soup),
          points_(soup.points),
          coats_(coats),
          triangles_(soup.triangles),
          live_(triangles_.size()) {
        hues_.reserve(points_.size());
        sites_.reserve(points_.size());
        for (uint32_t i = 0; i < points_.size(); ++i) {
            hues_.push_back(Hues::of(colors[i]));
            if (points_[i].site == sites_.size()) sites_.push_back({{i, 0}});
            ++sites_.back().points.count;
        }
        // In the order of their sites, as most of the time goes on waiting for memory.
        std::ranges::stable_sort(triangles_, {},
                                 [](const TriangleCorners& corners) { return corners[0]; });
        constexpr size_t kUsualFan = 10;
        for (Site& site : sites_) site.fan.reserve(kUsualFan);
        for (uint32_t i = 0; i < triangles_.size(); ++i) {
            for (const uint32_t point : triangles_[i]) sites_[points_[point].site].fan.push_back(i);
        }
        prices_.resize(sites_.size());
        for (uint32_t site = 0; site < sites_.size(); ++site) {
            if (is_surrounded(site)) free_sites_.push_back(site);
        }
    }

    /// Collapses sites until a quarter of the triangles are left, or each would cost over
    /// `most_error`. The points that go get that detail. Returns the worst error.
    float thin_out(uint8_t detail, float most_error) {
        const size_t wanted = live_ / 4;
        float worst = 0;
        while (live_ > wanted) {
            const std::vector<uint32_t> offers =
                cheapest_offers(most_error, (live_ - wanted + 1) / 2);
            if (offers.empty()) break;
            float dearest = 0;
            for (const uint32_t offer : offers) dearest = std::max(dearest, prices_[offer].cost);
            ++round_;
            for (size_t i = 0; i < offers.size(); ++i) {
                const uint32_t offer = offers[i];
                prefetch(std::span(offers).subspan(i));
                // Neighbours take turns, so that the mesh thins out evenly.
                if (prices_[offer].changed_in == round_) continue;
                refresh(offer);
                if (prices_[offer].cost > dearest) continue;
                worst = std::max(worst, prices_[offer].cost);
                collapse(offer, detail);
            }
        }
        for (SoupPoint& point : points_) {
            while (point.detail == detail && points_[point.parent].detail == detail)
                point.parent = points_[point.parent].parent;
        }
        return worst;
    }

private:
    /// Returns 3 if the triangle has no corner there. It has no branch, as none could be predicted.
    [[nodiscard]] size_t corner_at(uint32_t triangle, uint32_t site) const {
        unsigned matches = 1U << 3;
        for (size_t i = 0; i < 3; ++i)
            matches |= (points_[triangles_[triangle][i]].site == site ? 1U : 0U) << i;
        return static_cast<size_t>(std::countr_zero(matches));
    }

    [[nodiscard]] uint32_t site_after(uint32_t triangle, uint32_t site, size_t steps) const {
        return points_[triangles_[triangle][(corner_at(triangle, site) + steps) % 3]].site;
    }

    /// Whether each of its edges has one triangle on either side, and they are few enough for a
    /// Fan.
    [[nodiscard]] bool is_surrounded(uint32_t site) const {
        const std::vector<uint32_t>& fan = sites_[site].fan;
        if (fan.size() > kLargestFan) return false;
        std::array<std::array<uint32_t, kLargestFan>, 2> room;
        const std::array ends{std::span(room[0]).first(fan.size()),
                              std::span(room[1]).first(fan.size())};
        for (size_t side = 0; side < ends.size(); ++side) {
            for (size_t i = 0; i < fan.size(); ++i)
                ends[side][i] = site_after(fan[i], site, 1 + side);
            std::ranges::sort(ends[side]);
        }
        return std::ranges::equal(ends[0], ends[1]) &&
               std::ranges::adjacent_find(ends[0]) == ends[0].end();
    }

    /// The point of the target that one would become: that along the edge, on its own side of any
    /// seam; or else, where no texture would be smeared, the likest.
    [[nodiscard]] uint32_t partner_of(uint32_t point, uint32_t target, bool must) const {
        const SoupPoint& own = points_[point];
        for (const uint32_t triangle : sites_[own.site].fan) {
            if (std::ranges::count(triangles_[triangle], point) == 0) continue;
            if (const size_t corner = corner_at(triangle, target); corner < 3)
                return triangles_[triangle][corner];
        }
        uint32_t likest = must ? sites_[target].points.first : kNone;
        if (coats_[own.coat].is_textured && !must) return likest;
        float least = kNever;
        for (uint32_t i = sites_[target].points.first; i < sites_[target].points.end(); ++i) {
            const float gap = hues_[i].gap_to(hues_[point]) + distance(points_[i].uv, own.uv);
            if (points_[i].coat != own.coat || gap >= least) continue;
            least = gap;
            likest = i;
        }
        return likest;
    }

    /// How far the place in a triangle that has those `weights` is from showing a point as it was,
    /// in units; or anything from `enough` up, if it is that far.
    [[nodiscard]] float error_of(uint32_t point, const TriangleCorners& corners, vec3 weights,
                                 float edge, float enough) const {
        // A change of colour counts as a part of the edge: all of it from a third of white.
        constexpr float kContrast = 3;
        constexpr float kUnseen = 0.012F;
        const SoupPoint& own = points_[point];
        const auto [a, b, c] = corners;
        const TrianglePoints places = soup_.points_of(corners);
        const float off = distance(own.position, weighted(places, weights));
        if (off >= enough) return off;
        const float gap =
            hues_[point].gap_to(weighted<Hues>({hues_[a], hues_[b], hues_[c]}, weights));
        float error = std::max(off, std::min(kContrast * (gap - kUnseen), 1.0F) * edge);
        if (error >= enough || !coats_[own.coat].is_textured) return error;
        const std::array uvs{points_[a].uv, points_[b].uv, points_[c].uv};
        const float repeats = distance(uvs[0], uvs[1]) + distance(uvs[1], uvs[2]);
        const float units = distance(places[0], places[1]) + distance(places[1], places[2]);
        return std::max(
            error, distance(own.uv, weighted(uvs, weights)) * units / std::max(repeats, 1e-9F));
    }

    [[nodiscard]] Fan fan_of(uint32_t site) const {
        Fan fan;
        for (const uint32_t triangle : sites_[site].fan) {
            const TriangleCorners& corners = triangles_[triangle];
            const size_t own = corner_at(triangle, site);
            const SoupPoint& hub = points_[corners[own]];
            const uint32_t next = corners[(own + 1) % 3];
            const uint32_t last = corners[(own + 2) % 3];
            fan.add({corners[own], next, last}, {points_[next].site, points_[last].site},
                    points_[next].position - hub.position, points_[last].position - hub.position);
        }
        return fan;
    }

    /// The cost of moving the fan's hub along the first edge of one wedge. kNever if it may not, or
    /// if it costs `enough` or more.
    [[nodiscard]] float cost_of(const Fan& fan, size_t along, bool has_seam, float enough) const {
        Fan::Places places;
        if (!fan.try_move(along, places)) return kNever;
        const std::span depths = std::span(places.depths).first(fan.count);
        const uint32_t target = fan.sites[along][0];
        const float edge = length(fan.next_of(along));
        // Where all else is equal the shorter edge goes, which keeps triangles plump.
        const float surcharge = 1e-3F * edge;
        const auto error_in = [&](size_t wedge, uint32_t point, uint32_t partner) {
            return error_of(point, {partner, fan.corners[wedge][1], fan.corners[wedge][2]},
                            places.within(wedge), edge, enough - surcharge);
        };
        if (!has_seam) {
            const auto under = std::ranges::max_element(depths);
            return error_in(static_cast<size_t>(under - depths.begin()), fan.corners[0][0],
                            fan.corners[along][1]) +
                   surcharge;
        }
        float worst = 0;
        for (size_t i = 0; i < fan.count && worst < enough; ++i) {
            const uint32_t point = fan.corners[i][0];
            if (i > 0 && point == fan.corners[i - 1][0]) continue;
            if (partner_of(point, target, false) == kNone) return kNever;
            size_t under = i;
            for (size_t j = 0; j < fan.count; ++j) {
                if (points_[fan.corners[j][0]].coat == points_[point].coat &&
                    depths[j] > depths[under])
                    under = j;
            }
            const uint32_t partner = partner_of(fan.corners[under][0], target, false);
            if (partner == kNone) return kNever;
            worst = std::max(worst, error_in(under, point, partner));
        }
        return worst + surcharge;
    }

    /// The least cost of collapsing the site. It sets the target that goes with it.
    float appraise(uint32_t number) {
        Site& site = sites_[number];
        if (site.fan.size() > kLargestFan) return kNever;
        const Fan fan = fan_of(number);
        float least = kNever;
        for (size_t i = 0; i < fan.count; ++i) {
            const uint32_t target = fan.sites[i][0];
            if (fan.count + sites_[target].fan.size() > kLargestFan) continue;
            if (const float cost = cost_of(fan, i, site.points.count > 1, least); cost < least) {
                least = cost;
                site.target = target;
            }
        }
        return std::sqrt(least * least + site.error * site.error);
    }

    void refresh(uint32_t site) {
        if (std::exchange(prices_[site].is_stale, false)) prices_[site].cost = appraise(site);
    }

    /// Asks for the memory of the sites that come next. Each link of the chain from a site to its
    /// neighbours is followed a few sites after the one before it, by when that has arrived. GCC
    /// drops the call unless it is inlined, since it changes nothing.
    [[gnu::always_inline]] void prefetch(std::span<const uint32_t> coming) const {
        if (coming.size() <= 12) return;
        __builtin_prefetch(&sites_[coming[12]]);
        __builtin_prefetch(sites_[coming[9]].fan.data());
        for (const uint32_t triangle : sites_[coming[6]].fan)
            __builtin_prefetch(&triangles_[triangle]);
        for (const uint32_t triangle : sites_[coming[4]].fan) {
            for (const uint32_t point : triangles_[triangle]) {
                __builtin_prefetch(&points_[point].position);
                __builtin_prefetch(&points_[point].site);
                __builtin_prefetch(&hues_[point]);
            }
        }
        for (const uint32_t triangle : sites_[coming[2]].fan) {
            for (const uint32_t point : triangles_[triangle])
                __builtin_prefetch(&sites_[points_[point].site].fan);
        }
    }

    /// The cheapest third of the sites that may collapse, since what those leave may be cheaper
    /// than the rest; but at most `most`. They are in the order of memory. A cost seldom falls, so
    /// a stale one stands until its site is among them, unless it would rule the site out.
    std::vector<uint32_t> cheapest_offers(float most_error, size_t most) {
        std::erase_if(free_sites_, [&](uint32_t site) { return prices_[site].has_gone; });
        parallel_for(free_sites_.size(), [&](size_t i) {
            if (!(prices_[free_sites_[i]].cost <= most_error)) refresh(free_sites_[i]);
        });
        std::vector<uint32_t> offers;
        std::ranges::copy_if(free_sites_, std::back_inserter(offers),
                             [&](uint32_t site) { return prices_[site].cost <= most_error; });
        const size_t count = std::min((offers.size() + 2) / 3, most);
        put_least_first(std::span(offers), count,
                        [&](uint32_t site) { return prices_[site].cost; });
        offers.resize(count);
        return offers;
    }

    void collapse(uint32_t number, uint8_t detail) {
        Site& site = sites_[number];
        Site& target = sites_[site.target];
        for (uint32_t i = site.points.first; i < site.points.end(); ++i) {
            points_[i].parent = partner_of(i, site.target, true);
            points_[i].detail = detail;
        }
        target.error = std::max(target.error, prices_[number].cost);
        prices_[number].has_gone = true;
        for (const uint32_t triangle : std::exchange(site.fan, {})) {
            TriangleCorners& corners = triangles_[triangle];
            const bool goes = corner_at(triangle, site.target) < 3;
            for (const uint32_t point : corners) {
                const uint32_t touched = points_[point].site;
                prices_[touched].is_stale = true;
                prices_[touched].changed_in = round_;
                if (goes) std::erase(sites_[touched].fan, triangle);
            }
            uint32_t& corner = corners[corner_at(triangle, number)];
            corner = points_[corner].parent;
            goes ? void(--live_) : target.fan.push_back(triangle);
        }
    }

    const Soup& soup_;
    std::vector<SoupPoint>& points_;
    std::span<const CoatTraits> coats_;
    std::vector<Hues> hues_;
    std::vector<Site> sites_;
    std::vector<Price> prices_;         ///< beside the sites
    uint16_t round_ = 0;                ///< it may wrap, which only makes a site wait one round
    std::vector<uint32_t> free_sites_;  ///< those that are on no open edge, and have not gone
    std::vector<TriangleCorners> triangles_;  ///< as they now are
    size_t live_;
};

}  // namespace

std::array<float, kDetails - 1> nest_details(Soup& soup, std::span<const DayColors> colors,
                                             std::span<const CoatTraits> coats,
                                             std::array<float, kDetails - 1> most_errors) {
    Collapser collapser(soup, colors, coats);
    std::array<float, kDetails - 1> errors{};
    for (uint8_t detail = kDetails - 1; detail > 0; --detail)
        errors[detail - 1U] = collapser.thin_out(detail, most_errors[detail - 1U]);
    return errors;
}

}  // namespace leafcast::baker
