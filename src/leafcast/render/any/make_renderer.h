#pragma once

#include <memory>

#include "leafcast/base/diagnostics.h"
#include "leafcast/render/renderer.h"

namespace leafcast {

/// Makes a renderer for that level, which must outlive it. Only Backend::Gl can fail.
Result<std::unique_ptr<Renderer>> make_renderer(Backend backend, const Level& level,
                                                const RenderSettings& settings);

}  // namespace leafcast
