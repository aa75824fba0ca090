// Checks that the readers of all formats share. The `check_` functions fail by refuse().
#pragma once

#include "leafcast/base/diagnostics.h"
#include "leafcast/core/limits.h"
#include "leafcast/geometry/vector.h"

namespace leafcast {

/// Whether none of the numbers is NaN, or past the limit on coordinates.
inline bool are_coordinates(vec4 numbers) {
    return all(lessThanEqual(abs(numbers), vec4(limits::kCoordinate)));
}

/// The error for numbers that fail are_coordinates(). It names the first bad one, and the kind and
/// index of the record that holds it.
Diagnostic not_coordinates(vec4 numbers, std::string_view record, size_t index);

/// Refuses NaN and numbers past the limit on coordinates.
void check_coordinates(vec4 numbers, std::string_view record, size_t index);

/// Refuses an index, `value`, that is not below `count`. For the message: it is held by record `at`
/// of the kind `user`, and refers to a record of the kind `target`.
inline void check_index(uint64_t value, uint64_t count, std::string_view user, size_t at,
                        std::string_view target) {
    if (value < count) [[likely]]
        return;
    refuse(Code::BadIndex, "{} {} refers to {} {}, but there are {}", user, at, target, value,
           count);
}

}  // namespace leafcast
