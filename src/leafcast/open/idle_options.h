// Warnings of options that an input has no use for.
#pragma once

#include "leafcast/open/options.h"

namespace leafcast {

inline void warn_of_idle(const OpenOptions& options, std::string_view names, std::string_view cause,
                         Warnings& warnings) {
    if (options.warns_of_idle_options)
        warnings.push_back(diagnose(Code::IgnoredOption, "{} cannot be used: {}", names, cause));
}

inline void warn_of_model_options(const OpenOptions& options, std::string_view cause,
                                  Warnings& warnings) {
    if (options.model != ModelOptions())
        warn_of_idle(options, "--sequence, --skin, --body, --blend and --controllers", cause,
                     warnings);
}

}  // namespace leafcast
