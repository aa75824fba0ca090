#include "leafcast/formats/checks.h"

#include <cmath>

namespace leafcast {

Diagnostic not_coordinates(vec4 numbers, std::string_view record, size_t index) {
    int i = 0;
    while (i < 3 && std::abs(numbers[i]) <= limits::kCoordinate) ++i;
    return diagnose(Code::BadValue, "{} {} holds the number {}: the limit is {} either way", record,
                    index, numbers[i], limits::kCoordinate);
}

void check_coordinates(vec4 numbers, std::string_view record, size_t index) {
    if (!are_coordinates(numbers)) throw not_coordinates(numbers, record, index);
}

}  // namespace leafcast
