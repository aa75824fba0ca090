#include "leafcast/render/atlas_layout.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "leafcast/base/diagnostics.h"

#define STBRP_STATIC
#ifndef __clang_analyzer__
#define STB_RECT_PACK_IMPLEMENTATION
#endif
#include <stb/stb_rect_pack.h>

namespace leafcast {

AtlasLayout::AtlasLayout(const Level& level, int largest)
    : level_(level), corners_(level.surface_count()) {
    // Most lightmaps are of a few small sizes, and the packer is slow: it gets rows of like ones.
    constexpr int kRowWidth = 64;
    std::map<std::pair<int, int>, size_t> open_rows;
    std::vector<size_t> rows(level.surface_count());
    std::vector<stbrp_rect> rects;
    double area = 0;
    int widest = 1;
    for (uint32_t i = 0; i < level.surface_count(); ++i) {
        if (!level.surfaces[i].lit) continue;
        const glm::ivec2 size(static_cast<int>(level.surfaces[i].light_width),
                              static_cast<int>(level.surfaces[i].light_height));
        const auto [row, fresh] = open_rows.try_emplace({size.x, size.y});
        if (fresh || rects[row->second].w + size.x > kRowWidth) {
            row->second = rects.size();
            rects.emplace_back().h = size.y;
        }
        stbrp_rect& rect = rects[rows[i] = row->second];
        corners_[i] = {rect.w, 0};
        rect.w += size.x;
        area += size.x * size.y;
        widest = std::max(widest, rect.w);
    }

    const auto square = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::sqrt(area))));
    size_.x = std::min(std::max(square, widest), largest);
    std::vector<stbrp_node> skyline(static_cast<size_t>(size_.x));
    stbrp_context packer{};
    stbrp_init_target(&packer, size_.x, largest, skyline.data(), size_.x);
    if (!rects.empty() &&
        stbrp_pack_rects(&packer, rects.data(), static_cast<int>(rects.size())) == 0) {
        refuse(Code::OverLimit, "{} luxels do not fit an atlas of {} a side", area, largest);
    }
    for (const stbrp_rect& rect : rects) size_.y = std::max(size_.y, rect.y + rect.h);
    for (uint32_t i = 0; i < level.surface_count(); ++i) {
        if (level.surfaces[i].lit) corners_[i] += glm::ivec2(rects[rows[i]].x, rects[rows[i]].y);
    }
}

vec2 AtlasLayout::place(uint32_t surface, vec2 luxel) const {
    const Surface& record = level_.surfaces[surface];
    const vec2 last = vec2(record.light_width, record.light_height) - 1.0F;
    return vec2(corners_[surface]) + max(min(luxel, last), 0.0F) + 0.5F;
}

}  // namespace leafcast
