#include "leafcast/compile/plan.h"

#include <map>

#include "leafcast/compile/brush_kinds.h"
#include "leafcast/compile/clip_hulls.h"
#include "leafcast/compile/groups.h"
#include "leafcast/compile/lent_models.h"
#include "leafcast/compile/light/styles.h"
#include "leafcast/compile/plane_welds.h"
#include "leafcast/compile/unfollowed.h"
#include "leafcast/core/limits.h"
#include "leafcast/formats/map_sides.h"

namespace leafcast::compiler {
namespace {

/// The place of a value in a list, which gains it if it is new.
template <class Key, class Value>
uint32_t number_in(std::map<Key, uint32_t>& known, Key key, std::vector<Value>& list, Value value) {
    const auto [place, is_new] = known.try_emplace(std::move(key), size_of(list));
    if (is_new) list.push_back(std::move(value));
    return place->second;
}

/// Closes a brush. One with no volume is left out with a warning, and is not an error, since
/// released maps' sources have such brushes.
std::optional<Brush> shape_of(const MapBrush& source, Brush brush, Warnings& warnings) {
    const BrushFault fault = close_brush(brush);
    const bool is_lost =
        fault == BrushFault::Flat || (fault == BrushFault::Open && source.lost_side);
    if (source.lost_side) {
        warnings.push_back(
            diagnose(Code::BadBrush,
                     "{}: a brush's side has its three points in one line, so {} is left out",
                     source.lost_side->text(), is_lost ? "the brush" : "that side"));
    } else if (is_lost) {
        warnings.push_back(diagnose(
            Code::BadBrush, "{}: the brush has no volume, or is inside out, and is left out",
            source.place.text()));
    }
    if (is_lost) return std::nullopt;
    if (fault == BrushFault::Open)
        refuse(Code::BadBrush, "{}: the brush's sides do not close it", source.place.text());
    if (any(greaterThan(max(-brush.bounds.min, brush.bounds.max), vec3(limits::kBrushCoordinate))))
        refuse(Code::OverLimit, "{}: the brush is over {} units from the origin",
               source.place.text(), limits::kBrushCoordinate);
    return brush;
}

class Planner {
public:
    Planner(std::vector<MapEntity> entities, Game game, std::optional<ClipType> clip_type,
            Warnings& warnings)
        : sources_(std::move(entities)), warnings_(warnings) {
        plan_.game = game;
        plan_.rules = light_rules_of(sources_, game);
        for (const MapEntity& source : sources_) {
            if (source.class_name() == "info_compile_parameters" && !clip_type)
                clip_type = clip_type_named(source.text("cliptype"));
        }
        usual_.clip_type = clip_type.value_or(ClipType::Simple);
    }

    Plan make() && {
        put_borrowers_after_lenders(sources_);
        const auto world = std::ranges::find(sources_, "worldspawn", &Entity::class_name);
        if (world == sources_.end()) refuse(Code::BadMapText, "it has no worldspawn entity");
        plan_.models.emplace_back();
        plan_.entities.push_back(without_editor_keys(*world));
        number_switched_lights(sources_, plan_.rules);
        shadows_ = styles_by_target(sources_, "light_shadow");
        bounces_ = styles_by_target(sources_, "light_bounce");
        for (const MapEntity& source : sources_) {
            if (source.has("targetname"))
                plan_.places.try_emplace(std::string(source.text("targetname")),
                                         source.vector("origin"));
            if (source.class_name() == "info_hullshape") add_hull_shape(source);
        }
        for (const MapEntity& source : sources_) {
            if (source.class_name() == "info_hullshape") continue;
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
    void warn(const SourcePlace& place, std::string_view text) {
        warnings_.push_back(diagnose(Code::BadBrush, "{}: {}", place.text(), text));
    }

    void add_seed(const MapEntity& source) {
        // Editors leave at the very origin the entities that need no place.
        const vec3 origin = source.vector("origin");
        if (origin == vec3(0) || source.integer("_nofill") != 0) return;
        plan_.seeds.push_back({origin, source.class_name().starts_with("monster"),
                               size_of(plan_.entities) - 1, source.place});
    }

    ReadBrush read(const MapBrush& source) {
        ReadBrush brush{source, {}};
        for (const MapSide& side : source.sides) {
            const auto [known, is_new] = meanings_.try_emplace(side.texture);
            if (is_new)
                known->second = meaning_of(stored_name(side.texture), plan_.game,
                                           plan_.rules == LightRules::HalfLife);
            brush.meanings.push_back(known->second);
        }
        return brush;
    }

    std::optional<Brush> bare_shape_of(const MapBrush& source, dvec3 pivot = {}) {
        Brush shape;
        for (const MapSide& side : source.sides)
            shape.sides.push_back({{side.plane.normal, -side.plane.height_of(pivot)}});
        return shape_of(source, std::move(shape), warnings_);
    }

    /// The bounds of an entity's first brush that wears that tool texture.
    std::optional<Box> box_of(const MapEntity& source, Tool tool) {
        for (const MapBrush& brush : source.brushes) {
            if (!read(brush).has(tool)) continue;
            if (const std::optional<Brush> closed = bare_shape_of(brush)) return closed->bounds;
        }
        return std::nullopt;
    }

    void add_hull_shape(const MapEntity& source) {
        Brush shape;
        const vec3 pivot = pivot_of(source).value_or(source.vector("origin"));
        for (const MapBrush& brush : source.brushes) {
            if (read(brush).has(Tool::Origin)) continue;
            if (!shape.sides.empty())
                refuse(Code::BadBrush, "{}: an info_hullshape has only one brush, and its origin",
                       brush.place.text());
            shape = bare_shape_of(brush, pivot).value_or(Brush());
        }
        const auto mover =
            source.integer("disabled") == 0 ? std::make_shared<const Mover>(shape) : nullptr;
        movers_[source.text("targetname")] = mover;
        for (size_t hull = 0; hull < kClipHulls; ++hull) {
            if ((source.integer("defaulthulls") & (2 << hull)) != 0) usual_.movers[hull] = mover;
        }
    }

    std::optional<vec3> pivot_of(const MapEntity& source) {
        if (const std::optional<Box> box = box_of(source, Tool::Origin)) return box->center();
        // Quake's turning brushes name an entity for their pivot.
        return source.class_name().starts_with("rotate_") ? plan_.place_of(source.text("target"))
                                                          : std::nullopt;
    }

    void add_model(const MapEntity& source) {
        Entity& entity = plan_.entities.back();
        const std::optional<vec3> pivot = pivot_of(source);
        if (pivot) entity.set("origin", formatted("{} {} {}", pivot->x, pivot->y, pivot->z));
        if (source.has("zhlt_usemodel")) return;
        entity.set("model", formatted("*{}", plan_.models.size()));
        PlannedModel& model = plan_.models.emplace_back();
        model.entity = size_of(plan_.entities) - 1;
        model.origin = entity.vector("origin");
        add_brushes(source, BrushContents::Solid, model, pivot.value_or(vec3(0)));
        if (model.brushes.empty())
            warn(source.place, "the entity has no brush that gives it a shape");
        if (const std::optional<Box> box = box_of(source, Tool::Bounds)) {
            model.stated_bounds = box->moved(-pivot.value_or(vec3(0)));
            entity.set("zhlt_minsmaxs", formatted("{} {} {} {} {} {}", box->min.x, box->min.y,
                                                  box->min.z, box->max.x, box->max.y, box->max.z));
        }
        const std::optional<vec3> lit_at = plan_.place_of(source.text("light_origin"));
        model.lit_origin =
            lit_at && !model.brushes.empty() ? *lit_at - model.bounds().center() : model.origin;
        if (source.has("light_origin") && !lit_at)
            warn(source.place, "its light_origin names no entity, so it is lit where it stands");
    }

    Brush solid_of(const MapEntity& owner, BrushContents contents) {
        Brush brush = usual_;
        brush.contents = contents;
        brush.detail = detail_level_of(owner, contents);
        brush.hides_its_like = owner.integer("_noclipfaces") == 0;
        if (owner.integer("zhlt_noclip") != 0) brush.in_hull = {true};
        for (size_t hull = 0; hull < kClipHulls; ++hull) {
            const std::string_view name = owner.text(formatted("zhlt_hull{}", hull + 1));
            if (name.empty()) continue;
            if (!movers_.contains(name))
                refuse(Code::BadMapText, "{}: no info_hullshape is named {:.64}",
                       owner.place.text(), name);
            brush.movers[hull] = movers_[name];
        }
        return brush;
    }

    void add_sides(const ReadBrush& source, Brush& brush, bool is_seen, bool is_world,
                   uint32_t lighting, dvec3 pivot) {
        const bool is_all_bevels =
            std::ranges::count(source.meanings, Bevels::Brush, &TextureMeaning::bevels) > 0;
        for (size_t i = 0; i < source.meanings.size(); ++i) {
            const MapSide& side = source.source.sides[i];
            const TextureMeaning& meaning = source.meanings[i];
            // The games draw all of an entity's faces, whatever its leaves list.
            const bool is_drawn = is_seen && meaning.is_drawn() && (is_world || !meaning.is_hidden);
            brush.sides.push_back(
                {{side.plane.normal, -side.plane.height_of(pivot)},
                 {is_drawn ? texinfo_of(side, meaning, lighting, pivot) : kNone, lighting},
                 meaning.tool == Tool::Hint,
                 is_all_bevels || meaning.bevels == Bevels::Side});
        }
    }

    void add_brushes(const MapEntity& entity, BrushContents solid, PlannedModel& model,
                     dvec3 pivot = {}) {
        const bool is_world = &model == plan_.models.data();
        const BrushOwner owner{entity, is_world, plan_.game, plan_.rules, solid_of(entity, solid)};
        FaceLighting lighting =
            face_lighting_of(entity, plan_.rules, is_world && solid != BrushContents::Illusion);
        if (!is_world) switch_shadow(lighting, entity, shadows_);
        if (const auto found = bounces_.find(entity.text("targetname"));
            !is_world && found != bounces_.end())
            lighting.bounce_style = found->second;
        const uint32_t lighting_number =
            number_in(lightings_, std::bit_cast<LightingBits>(lighting), plan_.lightings, lighting);
        const bool is_invisible = entity.integer("zhlt_invisible") != 0;
        bool takes_origin = !is_world;
        for (const MapBrush& each : entity.brushes) {
            const ReadBrush source = read(each);
            if (source.has(Tool::Origin) && !std::exchange(takes_origin, false))
                warn(each.place,
                     "this origin brush is left out: only an entity has one, and only one");
            if (is_world && source.has(Tool::Bounds))
                warn(each.place, "this bounding box is left out: only an entity has one");
            if (source.has(Tool::Origin) || source.has(Tool::Bounds)) continue;
            for (Brush& brush : kinds_of(source, owner)) {
                add_sides(source, brush,
                          brush.in_hull[0] && brush.contents != BrushContents::Air && !is_invisible,
                          is_world, lighting_number, pivot);
                std::optional<Brush> closed = shape_of(each, std::move(brush), warnings_);
                if (!closed) break;
                model.brushes.push_back(std::move(*closed));
                for (const BrushSide& side : model.brushes.back().sides)
                    check_scale(side, each.place);
            }
        }
    }

    /// A face spans 240 texels or so, and a slip of the hand in a scale can ask for millions.
    void check_scale(const BrushSide& side, const SourcePlace& place) const {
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
                   "{}: at a scale of {:.3g}, a side of {} would be cut into too many faces",
                   place.text(), 1 / finest, plan_.textures[info.texture]);
        }
    }

    uint32_t texinfo_of(const MapSide& side, const TextureMeaning& meaning, uint32_t lighting,
                        dvec3 pivot) {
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
        const auto [spelling, is_new] = spellings_.try_emplace(side.texture);
        if (is_new) {
            const std::string name = name_for_engines(stored_name(side.texture));
            spelling->second = number_in(textures_, lower_case(name), plan_.textures, name);
        }
        const uint32_t texture = spelling->second;
        const Projection projection{texels[0], texels[1]};
        // Quake's GL engines make a lightmap for all but sky and liquids, so a trigger must be cut
        // up too.
        const bool needs_light =
            plan_.lightings[lighting].embedded_step != 0 && is_fluid(meaning.contents);
        const bool is_special =
            meaning.tool == Tool::Unlit && !needs_light &&
            (plan_.game == Game::HalfLife || meaning.contents != BrushContents::Solid);
        return number_in(texinfos_,
                         {2 * texture + (is_special ? 1 : 0),
                          std::bit_cast<std::array<uint32_t, 8>>(projection)},
                         plan_.texinfos, {projection, texture, is_special, projection, 16});
    }

    using LightingBits = std::array<uint32_t, sizeof(FaceLighting) / 4>;

    std::vector<MapEntity> sources_;
    Warnings& warnings_;
    Plan plan_;
    Brush usual_;  ///< the defaults of a brush, before its entity's keys are applied
    std::map<std::string_view, std::shared_ptr<const Mover>> movers_;  ///< by name
    std::unordered_map<std::string_view, TextureMeaning> meanings_;
    /// Each texture's number, by its name as the source spells it.
    std::unordered_map<std::string_view, uint32_t> spellings_;
    StylesByName shadows_, bounces_;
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

std::optional<vec3> Plan::place_of(std::string_view name) const {
    const auto found = places.find(name);
    return found == places.end() ? std::nullopt : std::optional(found->second);
}

Plan plan_of(MapSource source, Game game, Warnings& warnings, std::optional<ClipType> clip_type) {
    Warnings own = std::move(source.warnings);
    warn_of_unfollowed(source.entities, own);
    Result<Plan> plan =
        attempt([&] { return Planner(std::move(source.entities), game, clip_type, own).make(); });
    add_gathered(own, warnings);
    return require(std::move(plan));
}

}  // namespace leafcast::compiler
