#include "leafcast/compile/plan.h"

#include <map>

#include "leafcast/compile/groups.h"
#include "leafcast/compile/lent_models.h"
#include "leafcast/compile/light/styles.h"
#include "leafcast/compile/plane_welds.h"
#include "leafcast/compile/tool_textures.h"
#include "leafcast/compile/unfollowed.h"
#include "leafcast/core/limits.h"

namespace leafcast::compiler {
namespace {

/// The place of a value in a list, which gains it if it is new.
template <class Key, class Value>
uint32_t number_in(std::map<Key, uint32_t>& known, Key key, std::vector<Value>& list, Value value) {
    const auto [place, is_new] = known.try_emplace(std::move(key), size_of(list));
    if (is_new) list.push_back(std::move(value));
    return place->second;
}

/// None, with a warning, for one that holds nothing: released maps' sources have such brushes.
std::optional<Brush> shape_of(const MapBrush& source, Brush brush, Warnings& warnings) {
    const BrushFault fault = close_brush(brush);
    const bool is_lost =
        fault == BrushFault::Flat || (fault == BrushFault::Open && source.lost_side_line != 0);
    if (source.lost_side_line != 0) {
        warnings.push_back(
            diagnose(Code::BadBrush,
                     "line {}: a brush's side has its three points in one line, so {} is left out",
                     source.lost_side_line, is_lost ? "the brush" : "that side"));
    } else if (is_lost) {
        warnings.push_back(diagnose(
            Code::BadBrush, "line {}: the brush has no volume, or is inside out, and is left out",
            source.line));
    }
    if (is_lost) return std::nullopt;
    if (fault == BrushFault::Open)
        refuse(Code::BadBrush, "line {}: the brush's sides do not close it", source.line);
    if (any(greaterThan(max(-brush.bounds.min, brush.bounds.max), vec3(limits::kBrushCoordinate))))
        refuse(Code::OverLimit, "line {}: the brush is over {} units from the origin", source.line,
               limits::kBrushCoordinate);
    return brush;
}

class Planner {
public:
    Planner(std::vector<MapEntity> entities, Game game, Warnings& warnings)
        : sources_(std::move(entities)), warnings_(warnings) {
        plan_.game = game;
        plan_.rules = light_rules_of(sources_, game);
    }

    Plan make() && {
        put_borrowers_after_lenders(sources_);
        const auto world = std::ranges::find(sources_, "worldspawn", &Entity::class_name);
        if (world == sources_.end()) refuse(Code::BadMapText, "it has no worldspawn entity");
        plan_.models.emplace_back();
        plan_.entities.push_back(without_editor_keys(*world));
        number_switched_lights(sources_, plan_.rules);
        shadows_ = switched_shadows_in(sources_);
        for (const MapEntity& source : sources_) {
            if (source.has("targetname"))
                places_.try_emplace(source.text("targetname"), source.vector("origin"));
        }
        for (const MapEntity& source : sources_) {
            if (const std::optional<BrushContents> contents = contents_in_world(source)) {
                add_brushes(source, *contents, plan_.models[0]);
                continue;
            }
            plan_.entities.push_back(without_editor_keys(source));
            source.brushes.empty() ? add_seed(source) : add_model(source);
        }
        if (std::ranges::all_of(plan_.models, &std::vector<Brush>::empty, &PlannedModel::brushes))
            refuse(Code::BadMapText, "it has no brushes");
        lend_models(plan_.entities);
        for (PlannedModel& model : plan_.models) weld_planes(model.brushes);
        return std::move(plan_);
    }

private:
    void warn(uint32_t line, std::string_view text) {
        warnings_.push_back(diagnose(Code::BadBrush, "line {}: {}", line, text));
    }

    void add_seed(const MapEntity& source) {
        // Editors leave at the very origin the entities that need no place.
        const vec3 origin = source.vector("origin");
        if (origin == vec3(0) || source.integer("_nofill") != 0) return;
        plan_.seeds.push_back({origin, source.class_name().starts_with("monster"),
                               size_of(plan_.entities) - 1, source.line});
    }

    [[nodiscard]] TextureMeaning meaning_on(const MapSide& side) const {
        return meaning_of(stored_name(side.texture), plan_.game);
    }

    [[nodiscard]] bool has_tool(const MapBrush& brush, Tool tool) const {
        return std::ranges::any_of(
            brush.sides, [&](const MapSide& side) { return meaning_on(side).tool == tool; });
    }

    /// Of an entity's first brush of that tool.
    [[nodiscard]] std::optional<Box> box_of(const MapEntity& source, Tool tool) const {
        for (const MapBrush& brush : source.brushes) {
            if (!has_tool(brush, tool)) continue;
            Brush shape;
            for (const MapSide& side : brush.sides) shape.sides.push_back({side.plane});
            if (const std::optional<Brush> closed = shape_of(brush, std::move(shape), warnings_))
                return closed->bounds;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<vec3> place_of(std::string_view name) const {
        const auto found = places_.find(name);
        return found == places_.end() ? std::nullopt : std::optional(found->second);
    }

    [[nodiscard]] std::optional<vec3> pivot_of(const MapEntity& source) const {
        if (const std::optional<Box> box = box_of(source, Tool::Origin)) return box->center();
        // Quake's turning brushes name an entity for their pivot.
        return source.class_name().starts_with("rotate_") ? place_of(source.text("target"))
                                                          : std::nullopt;
    }

    void add_model(const MapEntity& source) {
        Entity& entity = plan_.entities.back();
        const std::optional<vec3> pivot = pivot_of(source);
        if (pivot) entity.set("origin", formatted("{} {} {}", pivot->x, pivot->y, pivot->z));
        if (source.has("zhlt_usemodel")) return;
        entity.set("model", formatted("*{}", plan_.models.size()));
        PlannedModel& model = plan_.models.emplace_back();
        model.origin = entity.vector("origin");
        add_brushes(source, BrushContents::Solid, model, pivot.value_or(vec3(0)));
        if (model.brushes.empty())
            warn(source.line, "the entity has no brush that gives it a shape");
        if (const std::optional<Box> box = box_of(source, Tool::Bounds)) {
            model.stated_bounds = box->moved(-pivot.value_or(vec3(0)));
            entity.set("zhlt_minsmaxs", formatted("{} {} {} {} {} {}", box->min.x, box->min.y,
                                                  box->min.z, box->max.x, box->max.y, box->max.z));
        }
        const std::optional<vec3> lit_at = place_of(source.text("light_origin"));
        model.lit_origin =
            lit_at && !model.brushes.empty() ? *lit_at - model.bounds().center() : model.origin;
        if (source.has("light_origin") && !lit_at)
            warn(source.line, "its light_origin names no entity, so it is lit where it stands");
    }

    void warn_of_tools(const MapBrush& source, bool is_world) {
        if (has_tool(source, Tool::Clip) && has_tool(source, Tool::None))
            warn(source.line, "the brush has a side of clip, so none of it is drawn");
        if (is_world && has_tool(source, Tool::Bounds))
            warn(source.line, "this bounding box is left out: only an entity has one");
    }

    void add_brushes(const MapEntity& owner, BrushContents solid, PlannedModel& model,
                     dvec3 pivot = {}) {
        const bool is_world = &model == plan_.models.data();
        FaceLighting lighting =
            face_lighting_of(owner, plan_.rules, is_world && solid != BrushContents::Illusion);
        if (!is_world) switch_shadow(lighting, owner, shadows_);
        const uint32_t lighting_number =
            number_in(lightings_, std::bit_cast<LightingBits>(lighting), plan_.lightings, lighting);
        bool takes_origin = !is_world;
        for (const MapBrush& source : owner.brushes) {
            if (has_tool(source, Tool::Origin) && !std::exchange(takes_origin, false))
                warn(source.line,
                     "this origin brush is left out: only an entity has one, and only one");
            warn_of_tools(source, is_world);
            if (has_tool(source, Tool::Origin) || has_tool(source, Tool::Bounds)) continue;
            const bool is_all_bevels = std::ranges::any_of(source.sides, [&](const MapSide& side) {
                return meaning_on(side).bevels == Bevels::Brush;
            });
            Brush brush = kind_of(source, owner, solid, is_world);
            const bool is_seen = brush.in_hull[0] && brush.contents != BrushContents::Air &&
                                 owner.integer("zhlt_invisible") == 0;
            for (const MapSide& side : source.sides) {
                const TextureMeaning meaning = meaning_on(side);
                brush.sides.push_back(
                    {{side.plane.normal, -side.plane.height_of(pivot)},
                     {is_seen && meaning.is_drawn() ? texinfo_of(side, meaning, pivot) : kNone,
                      lighting_number},
                     meaning.tool == Tool::Hint,
                     is_all_bevels || meaning.bevels == Bevels::Side});
            }
            std::optional<Brush> closed = shape_of(source, std::move(brush), warnings_);
            if (!closed) continue;
            model.brushes.push_back(std::move(*closed));
            for (const BrushSide& side : model.brushes.back().sides) check_scale(side, source.line);
        }
    }

    /// A face spans 240 texels or so, and a slip of the hand in a scale can ask for millions.
    void check_scale(const BrushSide& side, uint32_t line) const {
        constexpr double kMostTexelsAUnit = 1000;
        constexpr double kFineTexelsAUnit = 8;
        constexpr double kMostFineFaces = 4096;
        if (!side.finish.is_drawn() || plan_.texinfos[side.finish.texinfo].special) return;
        const BspTexinfo& info = plan_.texinfos[side.finish.texinfo];
        const dvec2 density(length(vec3(info.texels.u)), length(vec3(info.texels.v)));
        const double finest = std::max(density.x, density.y);
        const double faces = area_of(side.winding) * density.x * density.y / (240 * 240);
        if (finest > kMostTexelsAUnit || (finest > kFineTexelsAUnit && faces > kMostFineFaces)) {
            refuse(Code::OverLimit,
                   "line {}: at a scale of {:.3g}, a side of {} would be cut into too many faces",
                   line, 1 / finest, plan_.textures[info.texture]);
        }
    }

    /// The first side says what fills a brush; but plain undrawn sides do not make a liquid solid.
    [[nodiscard]] BrushContents contents_of(const MapBrush& source) const {
        std::optional<BrushContents> first;
        for (const MapSide& side : source.sides) {
            const TextureMeaning meaning = meaning_on(side);
            if (meaning.tool == Tool::Hint) return BrushContents::Air;
            if (!meaning.is_drawn() && is_open(meaning.contents)) return meaning.contents;
            if (!first) first = meaning.contents;
        }
        for (const MapSide& side : source.sides) {
            const TextureMeaning meaning = meaning_on(side);
            if (!meaning.is_drawn()) continue;
            if (is_fluid(meaning.contents)) return meaning.contents;
            break;
        }
        return first.value_or(BrushContents::Solid);
    }

    /// All of a brush but its sides.
    [[nodiscard]] Brush kind_of(const MapBrush& source, const Entity& owner, BrushContents solid,
                                bool is_world) const {
        Brush brush;
        brush.contents = contents_of(source);
        brush.two_sided = owner.has("_mirrorinside") ? owner.integer("_mirrorinside") != 0
                                                     : is_fluid(brush.contents);
        // Quake's entities are solid, whatever they wear.
        const bool keeps_contents =
            is_world ? brush.contents != BrushContents::Solid
                     : brush.contents <= BrushContents::Illusion ||
                           (plan_.game == Game::HalfLife && is_open(brush.contents));
        if (!keeps_contents) brush.contents = solid;
        // Half-Life itself draws both sides of an entity's liquid.
        const bool needs_one_side =
            !is_open(brush.contents) || brush.contents >= BrushContents::Water;
        if (!is_world && needs_one_side && !owner.has("_mirrorinside")) brush.two_sided = false;
        brush.is_detail =
            !seals(brush.contents) && brush.contents != BrushContents::Air &&
            (solid != BrushContents::Solid || brush.contents == BrushContents::Illusion);
        brush.hides_its_like = owner.integer("_noclipfaces") == 0;
        if (has_tool(source, Tool::Passable) || owner.integer("zhlt_noclip") != 0)
            brush.in_hull = {true};
        if (!has_tool(source, Tool::Clip)) return brush;
        brush.contents = BrushContents::Solid;
        brush.in_hull = {};
        for (const MapSide& side : source.sides) {
            const TextureMeaning meaning = meaning_on(side);
            for (size_t hull = 1; hull <= kClipHulls && meaning.tool == Tool::Clip; ++hull)
                brush.in_hull[hull] |=
                    !meaning.only_hull || meaning.only_hull == static_cast<Hull>(hull);
        }
        return brush;
    }

    uint32_t texinfo_of(const MapSide& side, const TextureMeaning& meaning, dvec3 pivot) {
        std::array<dvec4, 2> texels = side.texels;
        // A texture that is seen edge on would leave the lightmap nowhere to lie.
        const dvec3 across = cross(dvec3(texels[0]), dvec3(texels[1]));
        if (!(std::abs(dot(across, side.plane.normal)) > 1e-4 * length(across)) ||
            length(across) < 1e-12)
            texels = upright_texels(side.plane.normal);
        for (dvec4& axis : texels) {
            axis.w += dot(dvec3(axis), pivot);
            // Editors' rounding would keep like faces from being joined.
            const dvec4 round_ones = round(axis * 64.0) / 64.0 + 0.0;
            axis = mix(axis, round_ones,
                       lessThan(abs(axis - round_ones), dvec4(1e-9, 1e-9, 1e-9, 1e-4)));
        }
        const std::string name = name_for_engines(stored_name(side.texture));
        const uint32_t texture = number_in(textures_, lower_case(name), plan_.textures, name);
        const Projection projection{texels[0], texels[1]};
        // Quake's GL engines make a lightmap for all but sky and liquids, so a trigger must be cut
        // up too.
        const bool is_special =
            meaning.tool == Tool::Unlit &&
            (plan_.game == Game::HalfLife || meaning.contents != BrushContents::Solid);
        return number_in(texinfos_, {texture, std::bit_cast<std::array<uint32_t, 8>>(projection)},
                         plan_.texinfos, {projection, texture, is_special, projection, 16});
    }

    using LightingBits = std::array<uint32_t, sizeof(FaceLighting) / 4>;

    std::vector<MapEntity> sources_;
    Warnings& warnings_;
    Plan plan_;
    std::map<std::string_view, vec3> places_;  ///< by targetname
    SwitchedShadows shadows_;
    std::map<std::string, uint32_t> textures_;
    std::map<std::pair<uint32_t, std::array<uint32_t, 8>>, uint32_t> texinfos_;
    std::map<LightingBits, uint32_t> lightings_;
};

}  // namespace

Box PlannedModel::bounds() const {
    Box box;
    for (const Brush& brush : brushes) {
        if (brush.contents != BrushContents::Air) box.add(brush.bounds);
    }
    return box;
}

Plan plan_of(MapSource source, Game game, Warnings& warnings) {
    drop_unexported(source.entities);
    Warnings own = std::move(source.warnings);
    warn_of_unfollowed(source.entities, own);
    Result<Plan> plan =
        attempt([&] { return Planner(std::move(source.entities), game, own).make(); });
    add_gathered(own, warnings);
    return require(std::move(plan));
}

}  // namespace leafcast::compiler
