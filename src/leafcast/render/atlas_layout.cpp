#include "leafcast/render/atlas_layout.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "leafcast/base/diagnostics.h"

#define STBRP_STATIC
#ifndef __clang_analyzer__
#define STB_RECT_PACK_IMPLEMENTATION
#endif
#include <stb/stb_rect_pack.h>

namespace leafcast {

AtlasLayout::AtlasLayout(const Level& level, int largest)
    : level_(level), corners_(level.surface_count()) {
    std::vector<stbrp_rect> rects;
    double area = 0;
    int widest = 1;
    for (uint32_t i = 0; i < level.surface_count(); ++i) {
        const Surface& surface = level.surfaces[i];
        if (!surface.lit) continue;
        stbrp_rect& rect = rects.emplace_back();
        rect.id = static_cast<int>(i);
        rect.w = static_cast<int>(surface.light_width);
        rect.h = static_cast<int>(surface.light_height);
        area += rect.w * rect.h;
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
    for (const stbrp_rect& rect : rects) {
        corners_[static_cast<size_t>(rect.id)] = {rect.x, rect.y};
        size_.y = std::max(size_.y, rect.y + rect.h);
    }
}

vec2 AtlasLayout::place(uint32_t surface, vec2 luxel) const {
    const Surface& record = level_.surfaces[surface];
    const vec2 last = vec2(record.light_width, record.light_height) - 1.0F;
    return vec2(corners_[surface]) + max(min(luxel, last), 0.0F) + 0.5F;
}

}  // namespace leafcast
