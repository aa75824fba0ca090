#pragma once

#include <array>

#include "leafcast/render/gl/api.h"
#include "leafcast/render/mips.h"
#include "leafcast/render/renderer.h"

namespace leafcast::gl {

/// A level's textures, each uploaded when it is first bound.
class Textures {
public:
    Textures(const Level& level, const LookTables& tables, Filter filter);

    /// Deletes the 2D textures, so that each is uploaded anew with the look's tables as they then
    /// are.
    void forget();

    /// Binds what a draw state samples, and returns the Feature bits that this calls for.
    unsigned bind(const DrawState& draw_state);

private:
    void bind(GLuint unit, uint32_t texture, Layer layer);
    void bind_sky_box();
    void set_sampling(GLenum target, bool mipped, bool clamped) const;

    const Level& level_;
    const LookTables& tables_;
    Filter filter_;
    std::vector<std::array<GLuint, 2>> names_;  ///< by Layer
    GLuint sky_box_ = 0;
};

}  // namespace leafcast::gl
