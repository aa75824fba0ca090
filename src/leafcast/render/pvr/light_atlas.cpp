#include "leafcast/render/pvr/light_atlas.h"

#include <utility>

#include "leafcast/runtime/draw/lightmap.h"

namespace leafcast::pvr {
namespace {

constexpr uint32_t kStyleBits = 31;
/// In Place::watched: it must be looked at, whatever the styles do.
constexpr uint32_t kAlways = 1U << kStyleBits;
/// Stands in for the styles, where a dynamic light may touch what has none.
constexpr uint32_t kAnyStyle = 1;

uint32_t luxels_in(const Surface& surface) {
    return uint32_t{surface.light_width} * surface.light_height;
}

/// The luxels that a lightmap takes in its page. Its last row and column come twice, since MAME
/// filters half a luxel off.
glm::uvec2 room_for(const Surface& surface) {
    return size_of_light(surface) + 1U;
}

template <class Measure>
uint32_t most_over_surfaces(const Level& level, Measure measure) {
    uint32_t most = 1;
    for (const Surface& surface : level.surfaces) most = std::max(most, measure(surface));
    return most;
}

uint32_t mean_color(std::span<const Rgba> luxels, float gain) {
    glm::ivec3 sum(0);
    for (const Rgba& luxel : luxels) sum += glm::ivec3(luxel.r, luxel.g, luxel.b);
    const glm::ivec3 mean = vec3(sum) * (gain / static_cast<float>(std::ssize(luxels))) + 0.5F;
    return (mean.r | mean.g | mean.b) > 255
               ? 0
               : 0xff000000U | static_cast<uint32_t>(mean.r << 16 | mean.g << 8 | mean.b);
}

ChipLayout page_for(const Level& level) {
    constexpr uint32_t kUsualSide = 256;
    const uint32_t side = most_over_surfaces(level, [](const Surface& surface) {
        return std::max({kUsualSide, room_for(surface).x, room_for(surface).y});
    });
    return {.side_bits = static_cast<uint8_t>(std::bit_width(side - 1))};
}

}  // namespace

LightAtlas::LightAtlas(const Level& level, Arena& arena)
    : level_(level),
      largest_(most_over_surfaces(level, luxels_in)),
      layout_(page_for(level)),
      places_(arena.take<Place>(level.surface_count())),
      spread_(arena.take<uint32_t>(layout_.side())),
      luxels_(arena.take<Rgba>(largest_)),
      waiting_(arena, kMostRelitLuxels),
      waiting_luxels_(arena, kMostRelitLuxels + largest_) {
    for (uint32_t i = 0; i < spread_.size(); ++i) spread_[i] = spread_bits(i);
    pack();
}

// Lightmaps of one height go side by side on a shelf. Neighbours in the map end up on one page.
void LightAtlas::pack() {
    struct Shelf {
        uint16_t page, y, room;
    };
    std::array<Shelf, kMostChipSide + 1> shelves{};
    const auto side = static_cast<uint16_t>(layout_.side());
    uint32_t filled = side;  // of the last page
    for (uint32_t i = 0; i < level_.surface_count(); ++i) {
        const Surface& surface = level_.surfaces[i];
        if (!surface.lit || luxels_in(surface) == 0) continue;
        const glm::uvec2 size = room_for(surface);
        Shelf& shelf = shelves[size.y];
        if (shelf.room < size.x) {
            if (filled + size.y > side) {
                ++pages_;
                filled = 0;
            }
            shelf = {static_cast<uint16_t>(pages_ - 1), static_cast<uint16_t>(filled), side};
            filled += size.y;
        }
        if (!places_.empty())
            places_[i] = {kAlways,       shelf.page, 0,
                          false,         false,      static_cast<uint16_t>(side - shelf.room),
                          shelf.y,       0,          0,
                          {kNone, kNone}};
        shelf.room = static_cast<uint16_t>(shelf.room - size.x);
    }
}

void LightAtlas::load(const Frame& frame, TextureMemory memory) {
    memory_ = memory;
    std::copy_n(frame.styles->begin(), first_styles_.size(), first_styles_.begin());
    last_styles_ = first_styles_;
    had_lights_ = !frame.lights.empty();
    for (uint32_t i = 0; i < level_.surface_count(); ++i) {
        if (!level_.surfaces[i].lit || luxels_in(level_.surfaces[i]) == 0) continue;
        most_cycles_ = UINT32_MAX;
        rebuild(frame, i, kWorld);
        upload();
    }
}

void LightAtlas::begin(const Frame& frame) {
    bool has_changed = std::exchange(had_lights_, !frame.lights.empty()) || had_lights_;
    for (uint32_t style = 0; style < kLightStyles; ++style) {
        const uint16_t value = (*frame.styles)[style];
        if (std::exchange(last_styles_[style], value) == value) continue;
        has_changed = true;
        if (value != first_styles_[style]) changed_ |= 1U << style % kStyleBits;
    }
    edition_ += has_changed ? 1 : 0;
    restless_ = frame.lights.empty() ? changed_ | kAlways : UINT32_MAX;
    // Some lightmaps are always rebuilt, however full the frame.
    constexpr uint32_t kLeastCycles = 40'000, kMostCycles = 600'000;
    work_ = frame.workload;
    most_cycles_ = work_.cycles() + std::clamp(frame.spare_cycles, kLeastCycles, kMostCycles);
    serves_only_late_ = has_unserved_;
    has_unserved_ = false;
    relit_ = late_ = 0;
}

void LightAtlas::rebuild(const Frame& frame, uint32_t surface, uint32_t brush) {
    Place& place = places_[surface];
    const bool is_busy =
        work_.cycles() >= most_cycles_ || waiting_luxels_.size() >= kMostRelitLuxels;
    if (is_busy && place.is_late) {
        ++late_;
        has_unserved_ = true;
        return;
    }
    work_.add(Job::Lightmap);
    const auto key = std::bit_cast<std::array<uint32_t, 2>>(light_key(frame, surface, brush));
    const bool was_late = place.is_late;
    place.is_late = false;
    if (key[0] == place.key[0] && key[1] == place.key[1]) {
        place.edition = edition_;
        return;
    }
    if (is_busy || (serves_only_late_ && !was_late)) {
        ++late_;
        // Those of one round are all served before the next round starts.
        place.is_late = !serves_only_late_;
        has_unserved_ |= place.is_late;
        return;
    }
    const Surface& record = level_.surfaces[surface];
    place.key = key;
    place.edition = edition_;
    // It will have to be put back when the dynamic lights have gone.
    place.watched = frame.lights.empty() ? 0 : kAlways;
    for (const uint8_t style : styles_of(level_, record)) place.watched |= 1U << style % kStyleBits;
    if (place.watched == 0) place.watched = kAnyStyle;

    const std::span<Rgba> luxels = luxels_.first(luxels_in(record));
    work_.add(Job::Sample, compose_exact_light(frame, surface, brush, luxels));
    const Exposure exposure(luxels, frame.look->gain);
    place.exposure = exposure.level();
    place.mean = mean_color(luxels, frame.look->gain);
    place.is_even = place.mean != 0 && std::ranges::all_of(luxels, [&](const Rgba& luxel) {
                        return luxel == luxels[0];
                    });
    std::ranges::transform(luxels, waiting_luxels_.room().begin(),
                           [exposure](const Rgba& luxel) { return exposure.stored(luxel); });
    waiting_luxels_.resize(waiting_luxels_.size() + luxels.size());
    waiting_.add(surface);
    relit_ += luxels_in(record);
}

void LightAtlas::upload() {
    const uint16_t* luxel = waiting_luxels_.used().data();
    for (const uint32_t surface : waiting_.used()) {
        const Place& place = places_[surface];
        const glm::uvec2 size = size_of_light(level_.surfaces[surface]);
        volatile uint16_t* page = memory_.after(place.page * layout_.bytes()).words;
        for (uint32_t y = 0; y <= size.y; ++y) {
            if (y == size.y) luxel -= size.x;
            volatile uint16_t* row = page + spread_[place.y + y];
            for (const uint32_t column : spread_.subspan(place.x, size.x))
                row[column << 1] = *luxel++;
            row[spread_[place.x + size.x] << 1] = luxel[-1];
        }
    }
    waiting_.clear();
    waiting_luxels_.clear();
}

vec2 LightAtlas::uv_of(uint32_t surface, vec2 luxel) const {
    const Place& place = places_[surface];
    const vec2 last = vec2(glm::ivec2(size_of_light(level_.surfaces[surface]))) - 1.0F;
    return (vec2(place.x, place.y) + max(min(luxel, last), 0.0F) + 0.5F) /
           static_cast<float>(static_cast<int>(layout_.side()));
}

uint32_t LightAtlas::color_at(const Place& place, vec2 uv) const {
    const auto side = static_cast<int>(layout_.side());
    const glm::uvec2 at = glm::ivec2(uv * static_cast<float>(side)) & (side - 1);
    const Rgba luxel = unpacked(
        memory_.after(place.page * layout_.bytes()).words[spread_[at.x] << 1 | spread_[at.y]],
        ChipPixel::Rgb565);
    const auto lit = [&](uint32_t channel) {
        return std::min(channel * place.exposure >> 7, 255U);
    };
    return lit(luxel.r) << 16 | lit(luxel.g) << 8 | lit(luxel.b);
}

}  // namespace leafcast::pvr
