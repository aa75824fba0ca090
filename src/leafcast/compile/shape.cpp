#include "leafcast/compile/shape.h"

#include "leafcast/compile/assembly.h"
#include "leafcast/system/parallel.h"

namespace leafcast::compiler {
namespace {

void tell_of(const LeakPath& leak, const Plan& plan, const CompileOptions& options,
             Warnings& warnings) {
    if (options.on_leak) options.on_leak(leak.points);
    const Seed& seed = plan.seeds[leak.seed];
    const Entity& entity = plan.entities[seed.entity];
    const Diagnostic fault =
        diagnose(Code::Leak, "{}: the map leaks: {} at {} can reach the outside", seed.place.text(),
                 entity.class_name(), entity.text("origin"));
    options.allow_leaks ? warnings.push_back(fault) : throw fault;
}

}  // namespace

void add_plan_to(Bsp& bsp, const Plan& plan, std::optional<BspFormat> format) {
    bsp.format = format.value_or(plan.game == Game::Quake ? BspFormat::Bsp29 : BspFormat::Bsp30);
    bsp.entities = plan.entities;
    bsp.texinfos = plan.texinfos;
    for (const std::string& name : plan.textures) bsp.textures.push_back({name, 0, 0, {}, {}});
}

BuiltShape build_shape(const Plan& plan, const ThinWalls& thin_walls, const CompileOptions& options,
                       Warnings& warnings) {
    std::vector<BuiltHulls> built(plan.models.size());
    StageMeter meter(options.progress, "trees", built.size());
    parallel_for(built.size(), [&](size_t i) {
        built[i] = build_hulls(plan.models[i].brushes,
                               i == 0 ? plan.seeds : std::span<const Seed>(), plan.game);
        meter.step();
    });
    const BuiltHull& world = *built[0][0];
    if (world.leak) {
        tell_of(*world.leak, plan, options, warnings);
    } else if (!world.is_filled) {
        warnings.push_back(
            diagnose(Code::Leak,
                     "no entity is in the open, so the outside is not filled and there is no vis"));
    }

    BuiltShape result;
    Shape& shape = result.shape;
    add_plan_to(shape.bsp, plan, options.format);
    Assembly assembly(shape.bsp, thin_walls);
    for (uint32_t i = 0; i < built.size(); ++i) {
        assembly.add_model(built[i],
                           plan.models[i].stated_bounds.value_or(plan.models[i].bounds()));
        // Quake's mappers use `skip` for walls and roofs that let light in; and VHLT's, `null` for
        // the backs of fences.
        if ((i == 0) == (plan.rules == LightRules::Quake)) continue;
        for (Facet& facet : built[i][0]->facets) {
            if (!facet.finish.is_drawn() && facet.finish.lighting != kNone &&
                is_opaque(facet.contents))
                shape.blanks.push_back({std::move(facet.winding), i, facet.finish.lighting});
        }
    }
    for (const Finish& finish : assembly.finishes) shape.face_lightings.push_back(finish.lighting);
    if (world.is_filled) result.graph = vis_graph_of(world.space, world.box, assembly.leaf_cells);
    return result;
}

}  // namespace leafcast::compiler
