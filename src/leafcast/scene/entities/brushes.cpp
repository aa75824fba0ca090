#include "leafcast/scene/entities/brushes.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "leafcast/core/limits.h"
#include "leafcast/scene/entities/appearance.h"
#include "leafcast/scene/entities/brush_placement.h"
#include "leafcast/scene/entities/switches.h"
#include "leafcast/scene/map/floor.h"

namespace leafcast {
namespace {

/// The game sends a speed to its renderer as a colour, in sixteenths.
float scroll_speed(const Entity& entity, const EntityClass& row) {
    if (row.acts_as(make_conveyor)) {
        const float speed = entity.number("speed");
        return speed == 0 ? 100 : std::trunc(speed * 16) / 16;
    }
    const Rgba color = color_in_key(entity, "rendercolor");
    const float speed = static_cast<float>(256 * color.g + color.b) / 16;
    return color.r != 0 ? -speed : speed;
}

vec3 conveyor_velocity_of(const Entity& entity, const EntityClass& row) {
    constexpr int kOnlyLooksIt = 1;
    if (!row.acts_as(make_conveyor) || entity.has_flag(kOnlyLooksIt)) return vec3(0);
    return heading_of(entity) * scroll_speed(entity, row);
}

Contents contents_of(const Entity& entity, Game game) {
    if (game == Game::Quake) return Contents::Solid;
    if (entity.class_name() == "func_illusionary" && entity.integer("skin") >= -1)
        return Contents::Empty;
    switch (entity.integer("skin")) {
    case -3: return Contents::Water;
    case -4: return Contents::Slime;
    case -5: return Contents::Lava;
    case -16: return Contents::Ladder;
    default: return Contents::Solid;
    }
}

/// Drops pushables to the floor, the lowest first, so that a stack stays a stack.
void drop_pushables(Scene& scene) {
    std::multimap<float, BrushEntity*> by_height;
    const auto box_of = [&](const BrushEntity& brush) {
        return brush.placement.to_world(scene.brush_models[brush.model].bounds);
    };
    for (BrushEntity& brush : scene.brushes) {
        if (class_of(scene.entities[brush.entity], scene.game).start == BrushStart::Pushable) {
            by_height.emplace(box_of(brush).min.z, &brush);
        }
    }
    Floors floors(scene);
    for (const auto& [height, brush] : by_height) {
        brush->placement.origin.z -=
            floors.fall_of(box_of(*brush), scene.brush_models[0].bounds.size().z).value_or(0);
    }
}

}  // namespace

std::optional<uint32_t> model_number(const Entity& entity) {
    const std::string_view name = entity.text("model");
    if (!name.starts_with('*')) return std::nullopt;
    uint32_t number = kNone;
    std::from_chars(name.data() + 1, name.data() + name.size(), number);
    return number;
}

bool is_in_play(const Entity& entity, Game game) {
    constexpr int kNotAtNormalSkill = 512;
    return game != Game::Quake || !entity.has_flag(kNotAtNormalSkill);
}

void build_brushes(Scene& scene, Warnings& warnings) {
    const EntityIndex named(scene.entities);
    uint64_t faces = 0;
    std::vector<uint32_t> lost;
    for (uint32_t index = 0; index < scene.entities.size(); ++index) {
        const Entity& entity = scene.entities[index];
        const std::optional<uint32_t> number = model_number(entity);
        if (!number || *number == 0 || !is_in_play(entity, scene.game)) continue;
        if (*number >= scene.brush_models.size()) {
            lost.push_back(index);
            continue;
        }
        const BspModel& model = scene.brush_models[*number];
        faces += model.faces.count;
        check_limit(faces, limits::kRecords, "faces on entities");

        const EntityClass& row = class_of(entity, scene.game);
        BrushEntity& brush = scene.brushes.emplace_back();
        brush.entity = index;
        brush.model = *number;
        brush.placement =
            travel_of(entity, scene.game, model.game_bounds(), named).start().placement();
        brush.visible = row.start != BrushStart::Hidden && !entity.has_flag(row.hidden_flag);
        brush.toggled = entity.number("frame") != 0;
        brush.appearance = brush_appearance(entity, scene.game);
        brush.contents = row.contents.value_or(contents_of(entity, scene.game));
        // To the game, a door with any `skin` is a kind of water.
        const bool is_fluid = row.start == BrushStart::SlidingDoor &&
                              scene.game == Game::HalfLife && entity.integer("skin") != 0;
        brush.blocks =
            brush.contents == Contents::Solid && !is_fluid && row.starts_blocking(entity);
        if (scene.game == Game::Quake) continue;
        brush.conveyor_velocity = conveyor_velocity_of(entity, row);
        brush.scroll_speed = scroll_speed(entity, row);
        brush.wave_height = entity.number("WaveHeight") / 8;
    }
    drop_pushables(scene);
    if (!lost.empty()) {
        warnings.push_back(
            diagnose(Code::MissingModel,
                     "{} entities, the first number {}, name a brush model that the map lacks",
                     lost.size(), lost[0]));
    }
}

}  // namespace leafcast
