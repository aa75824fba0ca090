#pragma once

#include <epoxy/gl.h>

#include <array>

#include "leafcast/render/mips.h"
#include "leafcast/render/renderer.h"

namespace leafcast::gl {

/// A level's textures, each uploaded when it is first bound.
class Textures {
public:
    Textures(const Level& level, const LookTables& tables, Filter filter);

    /// Binds what a paint samples, and returns the Feature bits that this calls for.
    unsigned bind(const Paint& paint);

private:
    void bind(GLuint unit, uint32_t texture, Layer layer);
    void bind_sky_box();
    void set_filter(GLenum target, bool mipped) const;

    const Level& level_;
    const LookTables& tables_;
    Filter filter_;
    std::vector<std::array<GLuint, 2>> names_;  ///< by Layer
    GLuint sky_box_ = 0;
};

}  // namespace leafcast::gl
