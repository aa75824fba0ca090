#pragma once

#include "batch.h"
#include "leafcast/check/report.h"

namespace leafcast::cli {

inline void print_limits(const Report& report) {
    print_to(stdout, "  limits of {} (--engine {})\n", title_of(report.engine),
             kMapEngineNames.at(static_cast<size_t>(report.engine)));
    for (const LimitUse& use : report.limits)
        print_to(stdout, "    {:<22} {:>6} of {:<6} {:>4}%{}\n", use.name, use.used, use.limit,
                 100 * use.used / use.limit, use.is_over() ? "  OVER" : "");
}

}  // namespace leafcast::cli
