#include "leafcast/compile/moved_brushes.h"

#include <glm/matrix.hpp>

#include "leafcast/compile/groups.h"
#include "leafcast/core/limits.h"
#include "leafcast/formats/editor_files.h"
#include "leafcast/geometry/transform.h"

namespace leafcast::compiler {
namespace {

/// Each point p goes to linear * p + shift.
void transform(MapEntity& entity, const glm::dmat3& linear, dvec3 shift) {
    if (!(std::abs(determinant(linear)) > 1e-9))
        refuse(Code::BadBrush, "{}: at that scale the brushes have no volume", entity.place.text());
    const glm::dmat3 across = transpose(inverse(linear));
    for (MapBrush& brush : entity.brushes) {
        for (MapSide& side : brush.sides) {
            const dvec3 normal = across * side.plane.normal;
            const dvec3 unit = normalize(
                mix(normal, dvec3(0), lessThan(abs(normal), dvec3(1e-6 * length(normal)))));
            side.plane = {unit,
                          dot(unit, linear * (side.plane.normal * side.plane.distance) + shift)};
            for (dvec4& axis : side.texels) {
                const dvec3 direction = across * dvec3(axis);
                axis = {direction, axis.w - dot(direction, shift)};
            }
            scale_texels(side.texels, dvec2(1), entity.place);
        }
    }
}

/// A scale about its origin, a shift, or a scale and a shift.
void follow_transform_key(MapEntity& entity) {
    const size_t count = split(entity.text("zhlt_transform"), " \t").size();
    const dvec4 numbers = entity.numbers("zhlt_transform");
    const double scale = count == 3 ? 1 : numbers.x;
    const dvec3 shift = count == 3 ? dvec3(numbers) : dvec3(numbers.y, numbers.z, numbers.w);
    const dvec3 origin = entity.vector("origin");
    transform(entity, glm::dmat3(scale), origin * (1 - scale) + shift);
    if (entity.has("origin")) entity.set("origin", text_of_point(origin + shift));
    entity.set("zhlt_transform", "");
}

void take_external_map(MapEntity& entity, GameFiles& files) {
    const std::string name(entity.text("_external_map"));
    const std::string place = entity.place.text();
    if (!entity.has("_external_map_classname"))
        refuse(Code::BadMapText, "{}: a misc_external_map needs an _external_map_classname", place);
    std::optional<File> file = files.find_from(files.input_path(), name);
    if (!file) file = files.find(name);
    if (!file)
        refuse(Code::CannotRead, "{}: its _external_map \"{:.200}\" was not found", place, name);
    Result<MapSource> other = file->read().and_then(read_map_source);
    if (!other)
        refuse(other.error().code, "{}: in {:.200}, {}", place, name, other.error().message);
    drop_unexported(other->entities);
    for (MapEntity& each : other->entities) {
        if (!contents_in_world(each)) continue;
        for (MapBrush& brush : each.brushes)
            entity.brushes.push_back({std::move(brush.sides), entity.place});
    }
    const dvec3 stated = entity.vector("_external_map_scale");
    const dvec3 scale = !entity.has("_external_map_scale") ? dvec3(1)
                        : stated.y == 0 && stated.z == 0   ? dvec3(stated.x)
                                                           : stated;
    const Transform turn =
        Transform::from(vec3(0), entity.has("_external_map_angles")
                                     ? entity.vector("_external_map_angles")
                                     : vec3(0, entity.number("_external_map_angle"), 0));
    transform(entity,
              {dvec3(turn.forward) * scale.x, dvec3(turn.left) * scale.y, dvec3(turn.up) * scale.z},
              entity.vector("origin"));
    entity.set("classname", std::string(entity.text("_external_map_classname")));
    entity.set("origin", "");
}

}  // namespace

void move_brushes(MapSource& source, GameFiles& files) {
    size_t sides = 0;
    for (MapEntity& entity : source.entities) {
        if (entity.class_name() == "misc_external_map") take_external_map(entity, files);
        if (entity.has("zhlt_transform")) follow_transform_key(entity);
        for (const MapBrush& brush : entity.brushes) sides += brush.sides.size();
        check_limit(sides, limits::kSourceSides, "sides of brushes");
    }
}

}  // namespace leafcast::compiler
