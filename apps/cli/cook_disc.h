#pragma once

#include "request/run_files.h"

namespace leafcast::cli {

/// Whether `-o` names a disc: an image, or a folder for mkdcdisc, which ends in a slash.
bool is_a_disc(const Path& output);

/// Makes a disc of the inputs, and of every map that their exits lead to. Returns the exit status.
int cook_disc(const Request& request, const RunFiles& disk);

}  // namespace leafcast::cli
