// What every reader checks. The `check_` functions refuse().
#pragma once

#include "leafcast/base/diagnostics.h"
#include "leafcast/core/limits.h"
#include "leafcast/geometry/vector.h"

namespace leafcast {

/// None is NaN, or past the limit on coordinates.
inline bool are_coordinates(vec4 numbers) {
    return all(lessThanEqual(abs(numbers), vec4(limits::kCoordinate)));
}

/// Why they are not.
Diagnostic not_coordinates(vec4 numbers, std::string_view record, size_t index);

/// Refuses NaN and numbers past the limit on coordinates.
void check_coordinates(vec4 numbers, std::string_view record, size_t index);

/// Record `at` of the kind `user` refers to one of the `count` of the kind `target`.
inline void check_index(uint64_t value, uint64_t count, std::string_view user, size_t at,
                        std::string_view target) {
    if (value < count) [[likely]]
        return;
    refuse(Code::BadIndex, "{} {} refers to {} {}, but there are {}", user, at, target, value,
           count);
}

}  // namespace leafcast
