#pragma once

#include "leafcast/render/soft/shade.h"
#include "leafcast/render/soft/shapes.h"

namespace leafcast::soft {

/// What the bands of one frame share.
struct Stage {
    const Frame& frame;
    const Projector& projector;
    const MeshList& meshes;
    const ShapeList& shapes;
    std::array<std::optional<TexelStore>, kMostLevels>& stores;  ///< by LandFrame::slot
    Filter filter;
    Image& picture;
    TexelStore& texels = *stores[0];
};

/// The shading of a mesh's triangles, which has no gradients and no lightmap.
Shading shading_of(const Stage& stage, const Paint& paint);

/// The shading of a shape in the band whose first row is `top`.
Shading shading_of(const Stage& stage, const Shape& shape, uint32_t top);

/// The shading of the pixels where no face is seen.
Shading background_shading(const Frame& frame);

}  // namespace leafcast::soft
