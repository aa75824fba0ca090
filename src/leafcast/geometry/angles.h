// Sines and angles computed by plain arithmetic, accurate to a few units in a float's last place.
// Each system's maths library rounds in its own way, and a level must cook and play alike on all.
#pragma once

#include <cmath>
#include <initializer_list>
#include <numbers>

namespace leafcast {

struct SineAndCosine {
    float sine, cosine;
};

inline SineAndCosine portable_sine_and_cosine(float radians) {
    // Neighbouring floats beyond this are a tenth of a turn apart, so none means an angle.
    if (!(std::abs(radians) < 4e6F)) return {0, 1};
    const auto quarters =
        static_cast<int>(radians * (2 / std::numbers::pi_v<float>)+(radians < 0 ? -0.5F : 0.5F));
    // A quarter turn in three parts, of which the first two are short enough to multiply exactly.
    const auto count = static_cast<float>(quarters);
    const float x = radians - count * 0x1.92p0F - count * 0x1.fb4p-12F - count * 0x1.4442d2p-24F;
    const float xx = x * x;
    const float sine =
        x + x * xx * (-1.0F / 6 + xx * (1.0F / 120 + xx * (-1.0F / 5040 + xx * (1.0F / 362880))));
    const float cosine =
        1 + xx * (-0.5F + xx * (1.0F / 24 +
                                xx * (-1.0F / 720 + xx * (1.0F / 40320 - xx * (1.0F / 3628800)))));
    const float sign = (quarters & 2) == 0 ? 1 : -1;
    if ((quarters & 1) == 0) return {sign * sine, sign * cosine};
    return {sign * cosine, -sign * sine};
}

/// A portable atan2: the angle of (x, y) from the X axis, in radians.
inline float angle_of(float y, float x) {
    constexpr float kHalfTurn = std::numbers::pi_v<float>;
    const bool is_steep = std::abs(y) > std::abs(x);
    float slope = is_steep ? std::abs(x / y) : y == 0 ? 0 : std::abs(y / x);
    // The series is short only for a small slope, so a larger one is measured from the diagonal.
    const bool is_near_diagonal = slope > 0.4142F;
    if (is_near_diagonal) slope = (slope - 1) / (slope + 1);
    const float square = slope * slope;
    float series = 0;
    for (const float term :
         {1.0F / 17, 1.0F / 15, 1.0F / 13, 1.0F / 11, 1.0F / 9, 1.0F / 7, 1.0F / 5, 1.0F / 3})
        series = square * (term - series);
    float angle = slope - slope * series + (is_near_diagonal ? kHalfTurn / 4 : 0);
    if (is_steep) angle = kHalfTurn / 2 - angle;
    return std::copysign(std::signbit(x) ? kHalfTurn - angle : angle, y);
}

}  // namespace leafcast
