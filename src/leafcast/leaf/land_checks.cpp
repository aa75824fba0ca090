#include "leafcast/leaf/level_checks.h"

namespace leafcast {
namespace {

void check_fragments(const Land& land) {
    uint64_t steps = limits::kReuse * (land.corners.size() + land.points.size());
    check_each(land.fragments, "fragment", [&](const RecordCheck& check, const Fragment& fragment) {
        check.numbers(fragment.origin, fragment.grain, fragment.uv_origin, fragment.uv_grain);
        check.index(fragment.coat, land.coats, "coat");
        check.that(std::ranges::is_sorted(fragment.points) &&
                       fragment.points.back() <= Fragment::kMostPoints,
                   "count of points");
        check.range({fragment.first_point, fragment.points.back()}, land.points, "point");
        check.index(fragment.first_corner, land.corners, "corner");
        for (uint32_t detail = 0; detail < kDetails; ++detail) {
            const Range corners = fragment.corners_of(detail);
            check.range(corners, land.corners, "corner");
            for (const uint16_t corner : land.corners.subspan(corners.first, corners.count))
                check.that(corner < fragment.points[detail] && steps-- > 0, "corner");
        }
        for (uint32_t i = 0; i < fragment.points.back(); ++i) {
            const FragmentPoint& point = land.points[fragment.first_point + i];
            check.that(point.parent <= i && point.color < land.palette.size() && steps-- > 0,
                       "point");
        }
    });
}

void check_instances(const Land& land) {
    std::vector<uint32_t> points;
    uint64_t steps = limits::kReuse * land.fragments.size();
    check_each(
        land.prototypes, "prototype", [&](const RecordCheck& check, const Prototype& prototype) {
            check.numbers(prototype.errors);
            check.range(prototype.fragments, land.fragments, "fragment");
            points.push_back(0);
            for (const Fragment& fragment :
                 land.fragments.subspan(prototype.fragments.first, prototype.fragments.count))
                check.that((points.back() += fragment.points.back()) <= limits::kInstancePoints &&
                               steps-- > 0,
                           "fragment");
        });
    check_each(land.instances, "instance", [&](const RecordCheck& check, const Instance& instance) {
        check.numbers(instance.origin, instance.scale);
        check.index(instance.prototype, land.prototypes, "prototype");
        check.range({instance.first_color, points[instance.prototype]}, land.instance_colors,
                    "colour");
    });
    check_each(land.instance_colors, "instance's colour",
               [&](const RecordCheck& check, uint16_t color) {
                   check.index(color, land.palette, "number");
               });
}

void check_drawable_trees(const Level& level) {
    const Land& land = level.land;
    uint64_t actors = 0;
    uint64_t spheres = 0;
    check_each(land.trees, "drawable tree",
               [&](const RecordCheck& check, const DrawableTree& tree) {
                   check.that(tree.kind <= TreeKind::Actors &&
                                  (&tree == land.trees.data() || (&tree - 1)->kind <= tree.kind),
                              "kind");
                   check.that(tree.items.count - 1 < DrawableTree::kMostItems &&
                                  (spheres += tree.sphere_count()) <= land.spheres.size(),
                              "size");
                   check.range({tree.first_sphere, tree.sphere_count()}, land.spheres, "ball");
                   if (tree.kind == TreeKind::Actors) {
                       check.range(tree.items, land.actor_order, "actor");
                       check.that((actors += tree.items.count) <= level.actors.size(), "actor");
                   } else {
                       tree.kind == TreeKind::Instances
                           ? check.range(tree.items, land.instances, "instance")
                           : check.range(tree.items, land.fragments, "fragment");
                   }
               });
    check_each(land.spheres, "ball",
               [](const RecordCheck& check, const Sphere& sphere) { check.numbers(sphere); });
    check_each(land.actor_order, "tree's actor", [&](const RecordCheck& check, uint32_t actor) {
        check.index(actor, level.actors, "number");
    });
}

void check_solids(const Land& land) {
    check_each(land.solid_nodes, "solid node", [](const RecordCheck& check, const SolidNode& node) {
        check.that(node.axis < 3, "axis");
        check.numbers(node.distance);
    });
    check_each(land.solid_leaves, "solid leaf", [&](const RecordCheck& check, Range leaf) {
        check.range(leaf, land.solid_triangles, "triangle");
    });
    check_each(
        land.solid_triangles, "solid triangle", [&](const RecordCheck& check, SolidTriangle each) {
            check.index(each.fragment, land.fragments, "fragment");
            check.that(each.triangle < land.fragments[each.fragment].triangles.back(), "number");
        });
    TreeCheck trees(land.solid_nodes, land.solid_leaves.size(), false);
    trees.levels_of({"land", 0}, land.settings.solid_root);
    check_each(land.prototypes, "prototype",
               [&](const RecordCheck& check, const Prototype& prototype) {
                   trees.levels_of(check, prototype.root);
               });
}

}  // namespace

void check_land(const Level& level) {
    if (level.land_block.empty()) return;
    const Land& land = level.land;
    const RecordCheck whole("land", 0);
    whole.numbers(land.settings.errors, land.settings.view_distance, land.settings.hour,
                  land.settings.bounds);
    whole.that(land.settings.view_distance == 0 || land.settings.view_distance >= 1,
               "view distance");
    whole.index(land.settings.plain_texture, level.textures, "texture");
    check_each(land.coats, "coat", [&](const RecordCheck& check, const LandCoat& coat) {
        check.index(coat.material, level.materials, "material");
        check.flags(coat.two_sided, coat.is_solid);
    });
    check_fragments(land);
    check_instances(land);
    check_drawable_trees(level);
    check_solids(land);
}

}  // namespace leafcast
