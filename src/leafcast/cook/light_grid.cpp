#include "leafcast/cook/light_grid.h"

#include <algorithm>
#include <utility>

#include "leafcast/cook/sun_rays.h"
#include "leafcast/core/limits.h"
#include "leafcast/runtime/draw/light.h"
#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

using Rgb = std::array<uint8_t, 3>;

Rgb to_bytes(vec3 color) {
    const vec3 held = clamp(color, 0.0F, 255.0F);
    return {static_cast<uint8_t>(held.r), static_cast<uint8_t>(held.g),
            static_cast<uint8_t>(held.b)};
}

Rgb sky_light(const Level& level) {
    return to_bytes(level.settings->sun.grid_color * 0.15F);
}

Rgb light_on(const Level& level, uint32_t surface, vec3 point) {
    const Surface& record = level.surfaces[surface];
    if (level.material_of(surface).kind == MaterialKind::Sky) return sky_light(level);
    if (!record.lit || styles_of(level, record).empty()) return {};
    return to_bytes(stored_luxel(level, record, 0, nearest_luxel(level, record, point)));
}

vec3 direction_of(size_t side) {
    return Plane::across(static_cast<int>(side / 2), 0).normal * (side % 2 == 0 ? 1.0F : -1.0F);
}

std::array<Rgb, 6> shares_of(const Sun& sun) {
    std::array<Rgb, 6> shares{};
    for (size_t side = 0; side < shares.size(); ++side)
        shares[side] = to_bytes(sun.grid_color * -dot(sun.direction, direction_of(side)));
    return shares;
}

class Baker {
public:
    Baker(const Level& level, LightGrid& grid)
        : level_(level),
          sun_(level.settings->sun),
          sky_(sky_light(level)),
          grid_(grid),
          strides_{1, grid.cells.x, size_t{grid.cells.x} * grid.cells.y},
          states_(grid.sides[0].size() / 3) {}

    void bake() {
        for (int axis = 0; axis < 3; ++axis) {
            // The inner loop runs along memory.
            const int inner = axis == 0 ? 1 : 0;
            const int outer = axis == 2 ? 1 : 2;
            glm::uvec3 cell(0);
            for (cell[outer] = 0; cell[outer] < grid_.cells[outer]; ++cell[outer]) {
                for (cell[inner] = 0; cell[inner] < grid_.cells[inner]; ++cell[inner])
                    trace_row(cell, axis);
            }
        }
        if (sun_.present) add_sun();
        fill_solid();
    }

private:
    /// A cell's state counts the rows, of its three, that found it open. Above this, it tells in
    /// which round a solid cell is filled.
    static constexpr uint8_t kOpen = 3;

    /// Where a row meets a face.
    struct Wall {
        uint32_t next_cell;  ///< the first past it
        Rgb light;
    };

    /// All the cells of a row share their two rays along it, so one walk serves them all.
    void trace_row(glm::uvec3 first, int axis) {
        const uint32_t count = grid_.cells[axis];
        const vec3 from = grid_.sample_point(first);
        const vec3 way =
            Plane::across(axis, 0).normal * (grid_.cell_size * static_cast<float>(count));
        const auto cell_after = [&](float fraction) {
            return std::min(static_cast<uint32_t>(std::ceil(fraction * static_cast<float>(count))),
                            count);
        };
        walls_.assign(1, {0, sky_});
        open_.clear();
        bool is_open = false;
        walk_ray(
            level_, level_.nodes, level_.brush_models[kWorld].root, from, from + way, 0, 1,
            [&](uint32_t leaf, float fraction) {
                if (is_open != (level_.leaves[leaf].contents() != Contents::Solid)) {
                    is_open = !is_open;
                    open_.push_back(cell_after(fraction));
                }
                return false;
            },
            [&](const Node& node, float fraction) {
                const vec3 point = from + way * fraction;
                if (const uint32_t surface = surface_at(level_, node, point, way);
                    surface != kNone) {
                    const Rgb light = light_on(level_, surface, point);
                    walls_.push_back({cell_after(fraction), light});
                }
                return false;
            });
        walls_.push_back({count, sky_});
        if (is_open) open_.push_back(count);
        write_row(grid_.index_of(first), static_cast<size_t>(axis));
    }

    void write_row(size_t first, size_t axis) {
        uint8_t* up = grid_.sides[2 * axis].data();
        uint8_t* down = grid_.sides[2 * axis + 1].data();
        const Wall* ahead = &walls_[1];
        for (size_t run = 0; run < open_.size(); run += 2) {
            for (uint32_t cell = open_[run]; cell < open_[run + 1]; ++cell) {
                while (ahead->next_cell <= cell) ++ahead;
                const size_t index = first + cell * strides_[axis];
                std::memcpy(up + 3 * index, ahead->light.data(), 3);
                std::memcpy(down + 3 * index, ahead[-1].light.data(), 3);
                ++states_[index];
            }
        }
    }

    void add_sun() {
        const std::array<Rgb, 6> shares = shares_of(sun_);
        for (size_t row = 0; row < states_.size(); row += strides_[1]) {
            for (size_t first = row; first < row + strides_[1]; first += kSunRays) {
                const SunRays sunlit =
                    sunlit_from(first, std::min(kSunRays, row + strides_[1] - first));
                for (size_t i = 0; i < kSunRays; ++i) {
                    if (sunlit[i]) brighten(first + i, shares);
                }
            }
        }
    }

    [[nodiscard]] SunRays sunlit_from(size_t first, size_t count) const {
        SunRays open{};
        for (size_t i = 0; i < count; ++i) open[i] = states_[first + i] == kOpen;
        if (open == SunRays{}) return open;
        return rays_reach_sky(level_, grid_.sample_point(cell_at(first)), {grid_.cell_size, 0, 0},
                              -sun_.direction, open);
    }

    void brighten(size_t index, const std::array<Rgb, 6>& shares) {
        for (size_t side = 0; side < shares.size(); ++side) {
            if (shares[side] == Rgb{}) continue;
            uint8_t* color = &grid_.sides[side][3 * index];
            for (size_t i = 0; i < 3; ++i)
                color[i] = static_cast<uint8_t>(std::min(color[i] + shares[side][i], 255));
        }
    }

    [[nodiscard]] glm::uvec3 cell_at(size_t index) const {
        return {index % strides_[1], index % strides_[2] / strides_[1], index / strides_[2]};
    }

    template <class Visit>
    void for_each_neighbour(size_t index, Visit visit) const {
        const glm::uvec3 cell = cell_at(index);
        for (int axis = 0; axis < 3; ++axis) {
            if (cell[axis] > 0) visit(index - strides_[static_cast<size_t>(axis)]);
            if (cell[axis] + 1 < grid_.cells[axis])
                visit(index + strides_[static_cast<size_t>(axis)]);
        }
    }

    /// The solid cells beside an open one.
    [[nodiscard]] std::vector<size_t> first_shell() {
        std::vector<size_t> shell;
        const auto meet = [&](size_t a, size_t b) {
            if ((states_[a] == kOpen) == (states_[b] == kOpen)) return;
            const size_t solid = states_[a] == kOpen ? b : a;
            if (std::exchange(states_[solid], kOpen + 1) != kOpen + 1) shell.push_back(solid);
        };
        for (size_t row = 0; row < states_.size(); row += strides_[1]) {
            const glm::uvec3 cell = cell_at(row);
            for (int axis = 0; axis < 3; ++axis) {
                const size_t step = strides_[static_cast<size_t>(axis)];
                const size_t count = axis == 0 ? strides_[1] - 1 : strides_[1];
                if (cell[axis] + 1 == grid_.cells[axis] ||
                    std::memcmp(&states_[row], &states_[row + step], count) == 0)
                    continue;
                for (size_t index = row; index < row + count; ++index) meet(index, index + step);
            }
        }
        return shell;
    }

    /// Fills the solid cells in rounds, each from the cells of the rounds before, so that no
    /// direction is favoured.
    void fill_solid() {
        constexpr uint8_t kLastRound = kOpen + 4;
        std::vector<size_t> shell = first_shell();
        for (uint8_t round = kOpen + 1; round <= kLastRound; ++round) {
            std::vector<size_t> next;
            for (const size_t index : shell) {
                std::array<size_t, 6> sources{};
                uint32_t count = 0;
                for_each_neighbour(index, [&](size_t neighbour) {
                    uint8_t& state = states_[neighbour];
                    if (state >= kOpen && state < round) sources[count++] = neighbour;
                    if (state >= kOpen || round == kLastRound) return;
                    state = round + 1;
                    next.push_back(neighbour);
                });
                fill(index, std::span(sources).first(count));
            }
            shell = std::move(next);
        }
    }

    void fill(size_t index, std::span<const size_t> sources) {
        const auto share = static_cast<uint32_t>((65536 + sources.size() - 1) / sources.size());
        for (Buffer& side : grid_.sides) {
            glm::uvec3 sum(0);
            for (const size_t source : sources)
                sum += glm::uvec3(side[3 * source], side[3 * source + 1], side[3 * source + 2]);
            for (int i = 0; i < 3; ++i)
                side[3 * index + static_cast<size_t>(i)] =
                    static_cast<uint8_t>(sum[i] * share >> 16);
        }
    }

    const Level& level_;
    const Sun& sun_;
    Rgb sky_;
    LightGrid& grid_;
    std::array<size_t, 3> strides_;
    Buffer states_;
    // Of the row being traced.
    std::vector<Wall> walls_;
    std::vector<uint32_t> open_;  ///< the first cell of each open run, and the one after its last
};

}  // namespace

Result<LightGrid> bake_light_grid(const Level& level, float cell_size) {
    return attempt([&] {
        if (!(cell_size >= 1 && cell_size <= limits::kCoordinate)) {
            refuse(Code::BadValue, "a light grid's cells cannot be {} units wide", cell_size);
        }
        LightGrid grid;
        if (level.light.empty()) return grid;
        const Box bounds = level.brush_models[kWorld].bounds.grown(cell_size);
        grid.origin = bounds.min;
        grid.cell_size = cell_size;
        grid.cells = max(ceil(bounds.size() / cell_size), 1.0F);
        const double cells = static_cast<double>(grid.cells.x) * grid.cells.y * grid.cells.z;
        check_limit(static_cast<uint64_t>(std::min(cells, 1e18)), limits::kGridCells,
                    "cells in the light grid");
        for (Buffer& side : grid.sides) side.resize(3 * static_cast<size_t>(cells));
        Baker(level, grid).bake();
        return grid;
    });
}

}  // namespace leafcast
