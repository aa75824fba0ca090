#include "leafcast/runtime/collision.h"

#include "leafcast/runtime/land/land_trace.h"
#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

/// No hull's box reaches farther from its origin, however it is turned.
constexpr float kLongestReach = 82;

/// The origins from which a hull's box can touch the model. The hull is tested only in this region:
/// compilers let the sharp corners of hulls run far out, and the games find brushes by their
/// bounds.
Box reach_of(const Level& level, const BrushModel& model, Hull hull) {
    const Box box = box_of(hull, level.settings->game);
    return Box{model.solid_bounds.min - box.max, model.solid_bounds.max - box.min}.grown(1);
}

/// Where a segment goes into solid, in the model's space.
struct Entry {
    float fraction;
    vec3 normal;  ///< 0 if the segment starts in solid
};

std::optional<Entry> first_entry(const Level& level, const BrushModel& model, Hull hull, vec3 from,
                                 vec3 to, Box::Passage passage) {
    std::optional<Entry> entry;
    vec3 normal = passage.normal;
    const auto walk = [&](auto nodes, Child root, auto contents_of) {
        walk_ray(
            level, nodes, root, from, to, passage.enters, passage.leaves,
            [&](uint32_t leaf, float fraction) {
                if (stops_rays(contents_of(leaf))) entry = {fraction, normal};
                return entry.has_value();
            },
            [&](const auto& node, float /*fraction*/) {
                normal = level.plane(node.plane).normal;
                if (dot(normal, to - from) > 0) normal = -normal;
                return false;
            });
    };
    if (hull == Hull::Point) {
        walk(level.nodes, model.root, [&](uint32_t leaf) { return level.leaves[leaf].contents(); });
    } else {
        walk(level.clip_nodes, model.root_of(hull),
             [](uint32_t leaf) { return static_cast<Contents>(leaf); });
    }
    return entry;
}

}  // namespace

template <class Test>
uint32_t Collision::find(Test test) const {
    const size_t count = chosen_.empty() ? brushes_.size() : chosen_.size();
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t index = chosen_.empty() ? i : chosen_[i];
        if (index != ignored_ && test(index, brushes_[index])) return index;
    }
    return kNone;
}

template <class Test>
uint32_t Collision::find_near(const Box& region, Test test) const {
    const Box wide = region.grown(kLongestReach);
    const BrushModel* models = level_->brush_models.data();
    return find([&](uint32_t index, const BrushEntity& brush) {
        const bool matters = brush.blocks || brush.contents != Contents::Solid;
        return (index == kWorld ||
                (matters &&
                 reaches_into(brush.placement, models[brush.model].solid_bounds, wide))) &&
               test(index, brush);
    });
}

Collision Collision::within(const Box& region, std::span<uint32_t> room) const {
    size_t count = 0;
    const uint32_t one_too_many = find_near(region, [&](uint32_t index, const BrushEntity& brush) {
        if (index != kWorld && !brush.blocks && !is_liquid(brush.contents) &&
            brush.contents != Contents::Ladder)
            return false;
        if (count == room.size()) return true;
        room[count++] = index;
        return false;
    });
    if (one_too_many != kNone) return *this;
    Collision narrowed = *this;
    narrowed.chosen_ = room.first(count);
    return narrowed;
}

Collision Collision::without(uint32_t brush) const {
    Collision rest = *this;
    rest.ignored_ = brush;
    return rest;
}

Collision Collision::with(const Obstacles* obstacles) const {
    Collision more = *this;
    more.obstacles_ = obstacles;
    return more;
}

Sweep Collision::sweep_at(uint32_t brush, Hull hull, vec3 from, vec3 to) const {
    const Transform& placement = brushes_[brush].placement;
    const BrushModel& model = level_->brush_models[brushes_[brush].model];
    const vec3 start = placement.to_model(from);
    const vec3 end = placement.to_model(to);
    const std::optional<Box::Passage> passage =
        brush == kWorld ? Box::Passage() : reach_of(*level_, model, hull).passage(start, end);
    const std::optional<Entry> entry =
        passage ? first_entry(*level_, model, hull, start, end, *passage) : std::nullopt;
    if (!entry) return {.end = to};

    const float approach = dot(entry->normal, start - end);
    const float fraction = approach > 0 ? std::max(entry->fraction - kGap / approach, 0.0F) : 0;
    return {fraction, from + (to - from) * fraction, placement.turn(entry->normal), brush,
            entry->normal == vec3(0)};
}

Sweep Collision::sweep(Hull hull, vec3 from, vec3 to) const {
    Sweep nearest{.end = to};
    find_near({min(from, to), max(from, to)}, [&](uint32_t index, const BrushEntity& brush) {
        if (!brush.blocks) return false;
        const Sweep one = sweep_at(index, hull, from, to);
        if (one.starts_solid || one.fraction < nearest.fraction || (one.hit() && !nearest.hit())) {
            nearest = one;
        }
        return nearest.starts_solid;
    });
    if (hull != Hull::Point && !level_->land.empty() && nearest.fraction > 0) {
        const Sweep other =
            sweep_land(level_->land, box_of(hull, level_->settings->game), from, to);
        if (other.fraction < nearest.fraction) nearest = other;
    }
    if (obstacles_ && nearest.fraction > 0) {
        const Sweep other = obstacles_->sweep(box_of(hull, level_->settings->game), from, to);
        if (other.fraction < nearest.fraction) nearest = other;
    }
    // Along a wall that it barely clears, the end can still be rounded into that wall.
    constexpr float kNotWorthHalving = 1.0F / 64;
    while (nearest.hit() && nearest.fraction > 0 && !fits(hull, nearest.end)) {
        nearest.fraction = nearest.fraction > kNotWorthHalving ? nearest.fraction / 2 : 0;
        nearest.end = from + (to - from) * nearest.fraction;
    }
    return nearest;
}

bool Collision::overlaps(uint32_t brush, Hull hull, vec3 origin) const {
    return sweep_at(brush, hull, origin, origin).hit();
}

bool Collision::overlaps(uint32_t brush, const Box& box) const {
    const BrushEntity& own = brushes_[brush];
    const Box local = box.moved(own.placement.to_model(box.center()) - box.center());
    if (brush == kWorld) return box_reaches(*level_, box, kWorld, stops_rays);
    return local.overlaps(level_->brush_models[own.model].solid_bounds) &&
           box_reaches(*level_, local, own.model,
                       [](Contents contents) { return contents != Contents::Empty; });
}

bool Collision::fits(const Box& box) const {
    return find([&](uint32_t index, const BrushEntity& brush) {
               return brush.blocks && overlaps(index, box);
           }) == kNone;
}

bool Collision::fits(Hull hull, vec3 origin) const {
    return find_near({origin, origin}, [&](uint32_t index, const BrushEntity& brush) {
               return brush.blocks && overlaps(index, hull, origin);
           }) == kNone;
}

std::optional<vec3> Collision::room_near(Hull hull, vec3 origin, float reach) const {
    if (fits(hull, origin)) return origin;
    std::array<uint32_t, 128> brushes;
    const Collision near = within(Box{origin, origin}.grown(reach), brushes);
    // Up before down, and along one axis before two or three.
    constexpr std::array<int, 3> kTurns{0, 1, -1};
    float step = kGap;
    while (step <= reach) {
        for (int axes = 1; axes <= 3; ++axes) {
            for (size_t i = 1; i < 27; ++i) {
                const vec3 way(kTurns[i / 9], kTurns[i / 3 % 3], kTurns[i % 3]);
                if (static_cast<int>(dot(way, way)) == axes && near.fits(hull, origin + way * step))
                    return origin + way * step;
            }
        }
        step += std::min(step, 8.0F);
    }
    return std::nullopt;
}

std::optional<Contents> Collision::liquid_at(vec3 point) const {
    const auto wets = [&](uint32_t, const BrushEntity& brush) {
        return is_in_liquid_of(*level_, brush, point);
    };
    if (const Contents own = contents_at(*level_, point); is_liquid(own)) return own;
    const uint32_t brush = find(wets);
    return brush == kNone ? std::nullopt : std::optional(brushes_[brush].contents);
}

uint32_t Collision::ladder_at(Hull hull, vec3 origin) const {
    return find([&](uint32_t index, const BrushEntity& brush) {
        return brush.contents == Contents::Ladder && overlaps(index, hull, origin);
    });
}

}  // namespace leafcast
