// The SH-4's vector instructions, and twins that give the same answers anywhere.
//
// The instructions need the FPU to rest in single precision, which is so under -m4-single but not
// in a Linux program. Define LEAFCAST_SH4_VECTORS to have them.
#pragma once

#include <array>
#include <cmath>

#include "leafcast/geometry/angles.h"
#include "leafcast/geometry/vector.h"

namespace leafcast {

/// A 4x4 matrix. The SH-4 has registers for only one, so only the last loaded may be applied.
class LoadedMatrix {
public:
    LoadedMatrix() = default;
    explicit LoadedMatrix(const std::array<vec4, 4>& columns) { load(columns); }

#ifdef LEAFCAST_SH4_VECTORS
    void load(const std::array<vec4, 4>& columns) {
        const float* from = &columns[0].x;
        asm volatile(
            "frchg;"
            "fmov @%0+,fr0; fmov @%0+,fr1; fmov @%0+,fr2; fmov @%0+,fr3;"
            "fmov @%0+,fr4; fmov @%0+,fr5; fmov @%0+,fr6; fmov @%0+,fr7;"
            "fmov @%0+,fr8; fmov @%0+,fr9; fmov @%0+,fr10; fmov @%0+,fr11;"
            "fmov @%0+,fr12; fmov @%0+,fr13; fmov @%0+,fr14; fmov @%0+,fr15;"
            "frchg"
            : "+r"(from)
            : "m"(columns));
    }

    [[nodiscard, gnu::always_inline]] vec4 apply(vec4 vector) const {
        register float x asm("fr4") = vector.x;
        register float y asm("fr5") = vector.y;
        register float z asm("fr6") = vector.z;
        register float w asm("fr7") = vector.w;
        asm volatile("ftrv xmtrx,fv4" : "+f"(x), "+f"(y), "+f"(z), "+f"(w));
        return {x, y, z, w};
    }
#else
    void load(const std::array<vec4, 4>& columns) {
        columns_ = columns;
    }

    [[nodiscard]] vec4 apply(vec4 vector) const {
        return columns_[0] * vector.x + columns_[1] * vector.y + columns_[2] * vector.z +
               columns_[3] * vector.w;
    }

private:
    std::array<vec4, 4> columns_{};
#endif
};

/// `a * b + sum`. The SH-4 rounds it once and other processors twice, so do not use it where
/// platforms must agree to the last bit.
inline float multiply_add(float a, float b, float sum) {
#ifdef LEAFCAST_SH4_VECTORS
    return __builtin_fmaf(a, b, sum);
#else
    return a * b + sum;
#endif
}

/// `dot(a, b) + sum`, by multiply_add(), whose caution applies.
inline float dot_add(vec3 a, vec3 b, float sum) {
    return multiply_add(a.z, b.z, multiply_add(a.y, b.y, multiply_add(a.x, b.x, sum)));
}

/// `1 / sqrt(value)`, for a value above 0.
inline float inverse_root(float value) {
#ifdef LEAFCAST_SH4_VECTORS
    asm("fsrra %0" : "+f"(value));
    return value;
#else
    return 1 / std::sqrt(value);
#endif
}

/// `1 / value`, for a value above 0. On the SH-4 this takes a third of the time of a division.
inline float reciprocal(float value) {
#ifdef LEAFCAST_SH4_VECTORS
    return inverse_root(value * value);
#else
    return 1 / value;
#endif
}

inline SineAndCosine sine_and_cosine(float radians) {
#ifdef LEAFCAST_SH4_VECTORS
    // The instruction takes 65536ths of a turn. What is left over is small enough to be linear.
    constexpr float kTurn = 6.2831853F;
    const float turns = radians * (1 / kTurn);
    const float steps = (turns - static_cast<float>(static_cast<int>(turns))) * 65536;
    const int whole = static_cast<int>(steps);
    const float rest = (steps - static_cast<float>(whole)) * (kTurn / 65536);
    register float sine asm("fr2");
    register float cosine asm("fr3");
    asm("lds %2,fpul\n fsca fpul,dr2" : "=f"(sine), "=f"(cosine) : "r"(whole) : "fpul");
    return {sine + cosine * rest, cosine - sine * rest};
#else
    return portable_sine_and_cosine(radians);
#endif
}

/// The sine of an angle that is given in 256ths of a turn.
inline float sine_of_step(int step) {
#ifdef LEAFCAST_SH4_VECTORS
    register float sine asm("fr2");
    asm("lds %1,fpul\n fsca fpul,dr2" : "=f"(sine) : "r"(step << 8) : "fpul", "fr3");
    return sine;
#else
    return std::sin(static_cast<float>(step & 255) * (6.2831853F / 256));
#endif
}

/// As std::floor, which takes ten times as long in the SH-4's library.
inline float floor_of(float value) {
    if (!(std::abs(value) < 1 << 23)) return value;
    const auto whole = static_cast<float>(static_cast<int>(value));
    return whole > value ? whole - 1 : whole;
}

/// Returns the three sines, and then the three cosines.
inline std::array<vec3, 2> sines_and_cosines(vec3 radians) {
    const SineAndCosine x = sine_and_cosine(radians.x);
    const SineAndCosine y = sine_and_cosine(radians.y);
    const SineAndCosine z = sine_and_cosine(radians.z);
    return {vec3(x.sine, y.sine, z.sine), vec3(x.cosine, y.cosine, z.cosine)};
}

}  // namespace leafcast
