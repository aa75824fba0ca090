#include "leafcast/formats/checks.h"

#include <cmath>

#include "leafcast/base/limits.h"

namespace leafcast {

void check_coordinates(vec4 numbers, std::string_view record, size_t index) {
    for (int i = 0; i < 4; ++i) {
        if (std::abs(numbers[i]) <= limits::kCoordinate) continue;
        refuse(Code::BadValue, "{} {} holds the number {}: the limit is {} either way", record,
               index, numbers[i], limits::kCoordinate);
    }
}

}  // namespace leafcast
