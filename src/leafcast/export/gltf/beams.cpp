#include "leafcast/export/gltf/beams.h"

#include "leafcast/export/gltf/primitive.h"
#include "leafcast/runtime/draw/beams.h"

namespace leafcast::gltf {

int beam_mesh(Document& document, Materials& materials, const Frame& frame, const Beam& beam,
              const BeamState& state) {
    const vec3 way = state.to - state.from;
    if (beam.half_width <= 0 || length(way) < 0.01F) return -1;
    const vec3 level =
        length(vec2(way)) > 0.01F ? normalize(cross(way, vec3(0, 0, 1))) : vec3(1, 0, 0);
    Primitive ribbons;
    for (const vec3 side : {level, normalize(cross(way, level))}) {
        const auto corner = [&](float u, float part) {
            return Vertex{
                .position = state.from + way * part + side * beam.half_width * (1 - 2 * u),
                .place = {u, part * length(way) / kBeamRepeat}};
        };
        ribbons.add(corner(0, 0), corner(1, 0), corner(1, 1));
        ribbons.add(corner(0, 0), corner(1, 1), corner(0, 1));
    }
    return add_mesh(
        document, "beam",
        {ribbons.store(
            document, materials.of(beam_draw_state(frame, beam, state), {.two_sided = true}), {})});
}

}  // namespace leafcast::gltf
