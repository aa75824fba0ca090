#pragma once

#include "leafcast/compile/light/bake.h"
#include "leafcast/compile/vis.h"

namespace leafcast::compiler {

/// All that a map's brushes have become, before any light.
struct Shape {
    Bsp bsp;  ///< its `vis` points to the one below
    Buffer vis;
    std::vector<uint32_t> face_lightings;
    std::vector<LightStage::Blank> blanks;
};

/// Gives a map its format, and what it takes unchanged from the plan: entities, texinfos and the
/// names of textures.
void add_plan_to(Bsp& bsp, const Plan& plan, std::optional<BspFormat> format);

struct BuiltShape {
    Shape shape;                      ///< with no vis yet
    std::optional<VisGraph> graph{};  ///< none if the outside is not filled
};

/// Builds every model's trees and faces. A leak is passed to CompileOptions::on_leak, and is
/// refuse()d unless the options allow it.
BuiltShape build_shape(const Plan& plan, const ThinWalls& thin_walls, const CompileOptions& options,
                       Warnings& warnings);

}  // namespace leafcast::compiler
