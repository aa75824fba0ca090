#include "leafcast/cook/dreamcast/light.h"

#include "leafcast/runtime/draw/light.h"
#include "leafcast/system/parallel.h"

namespace leafcast::dreamcast {
namespace {

/// Each style of each lit surface in turn.
std::vector<Lightmap> lightmaps_of(const Level& level) {
    std::vector<Lightmap> maps;
    for (const Surface& surface : level.surfaces) {
        if (!surface.lit) continue;
        const glm::uvec2 size = size_of_light(surface);
        const std::span<const uint8_t> styles = styles_of(level, surface);
        const size_t bytes = size_t{3} * size.x * size.y;
        for (size_t i = 0; i < styles.size(); ++i)
            maps.push_back({size, {styles.data() + styles.size() + i * bytes, bytes}});
    }
    return maps;
}

template <class Encode>
auto encode_all(std::span<const Lightmap> maps, Encode encode) {
    std::vector<decltype(encode(maps[0]))> coded(maps.size());
    parallel_for(maps.size(), [&](size_t i) { coded[i] = encode(maps[i]); });
    return coded;
}

Lt2 lt2_in(const Level& level, LightCodec codec, int bound, LightTally& tally) {
    const std::vector<Lightmap> maps = lightmaps_of(level);
    const auto coded =
        encode_all(maps, [&](const Lightmap& map) { return encode_light(map, codec, bound); });
    Lt2 light{codec, {}, {}};
    size_t next = 0;
    for (const Surface& surface : level.surfaces.first(level.surface_count())) {
        const size_t styles = surface.lit ? styles_of(level, surface).size() : 0;
        light.offsets.push_back(styles == 0 ? kNone : size_of(light.payload));
        for (const size_t end = next + styles; next < end; ++next) {
            if (!coded[next]) {
                refuse(Code::OverLimit, "{} cannot keep the {}x{} lightmap of face {} within {}",
                       codec == LightCodec::Grid ? "a grid" : "rows", maps[next].size.x,
                       maps[next].size.y, light.offsets.size() - 1, bound);
            }
            tally.add(maps[next], *coded[next]);
            std::ranges::copy(coded[next]->bytes, std::back_inserter(light.payload));
        }
    }
    return light;
}

}  // namespace

CookedLight cook_light(const Level& level, const LightOptions& options) {
    const std::vector<Lightmap> maps = lightmaps_of(level);
    const auto coded = encode_all(maps, [&](const Lightmap& map) {
        if (!options.codec) return encode_light(map, options.bound);
        return encode_light(map, *options.codec, options.bound)
            .value_or(*encode_light(map, LightCodec::Raw, 0));
    });
    CookedLight cooked{{level.surfaces.begin(), level.surfaces.end()}, {}, {}};
    size_t next = 0;
    for (Surface& surface : cooked.surfaces) {
        if (!surface.lit) continue;
        const std::span<const uint8_t> styles = styles_of(level, surface);
        surface.light_offset = size_of(cooked.light);
        cooked.light.push_back(static_cast<uint8_t>(styles.size()));
        std::ranges::copy(styles, std::back_inserter(cooked.light));
        for (const size_t end = next + styles.size(); next < end; ++next) {
            append(cooked.light, coded[next].codec);
            std::ranges::copy(coded[next].bytes, std::back_inserter(cooked.light));
            cooked.tally.add(maps[next], coded[next]);
            cooked.tally.coded_bytes += sizeof(LightCodec);
        }
    }
    return cooked;
}

Result<Lt2> cook_lt2(const Level& level, const LightOptions& options, LightTally& tally) {
    const auto in = [&](LightCodec codec, LightTally& own) {
        return attempt([&] { return lt2_in(level, codec, options.bound, own); });
    };
    if (options.codec) return in(*options.codec, tally);
    LightTally of_grids;
    Result<Lt2> grids = in(LightCodec::Grid, of_grids);
    Result<Lt2> rows = in(LightCodec::Rows, tally);
    if (!grids || (rows && rows->payload.size() <= grids->payload.size())) return rows;
    tally = of_grids;
    return grids;
}

}  // namespace leafcast::dreamcast
