#pragma once

#include "request/request.h"

namespace leafcast::cli {

/// An image, or a folder for mkdcdisc.
bool is_a_disc(const Path& output);

/// Of the inputs, and every map that their exits lead to. Returns the exit status.
int cook_disc(const Request& request);

}  // namespace leafcast::cli
