#pragma once

#include "leafcast/base/diagnostics.h"

namespace leafcast::gl {

/// An OpenGL 3.3 context with no window, through EGL. Its objects go with it.
class Context {
public:
    /// On a GPU if there is one, else on Mesa's software driver. Refuses if there is neither.
    Context();
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    /// Makes it the calling thread's.
    void use() const;

private:
    bool open(void* display);

    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace leafcast::gl
