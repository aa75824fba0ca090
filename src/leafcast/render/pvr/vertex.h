// Vertices on their way to the chip, and the loops that nearly all of them pass through. On the
// SH-4 those move 64 bits at a time, which no compiler does.
#pragma once

#include <algorithm>
#include <span>

#include "leafcast/geometry/vector_unit.h"
#include "leafcast/render/pvr/records.h"

namespace leafcast::pvr {

/// A polygon's corner, before it is projected.
struct Corner {
    vec4 position;  ///< its w is 1
    vec2 uv;
    vec2 light;  ///< its place in its page of the lightmap atlas; or a shade in x
};

/// A projected vertex. It is laid out as the chip's record is, but for the last two words.
struct Vertex {
    uint32_t command;
    float x, y;
    float z;  ///< 1/w
    vec2 uv;
    vec2 light;  ///< as in Corner; or the bits of an ARGB colour in x

    void set_color(uint32_t color) { light.x = std::bit_cast<float>(color); }
};

/// The size and the alignment of a Corner and of a Vertex, which is one line of the cache.
inline constexpr size_t kVertexAlignment = 32;
static_assert(sizeof(Corner) == kVertexAlignment && sizeof(Vertex) == kVertexAlignment);

/// Projects a strip of one corner or more, to all of which the matrix must give a w above 0. The
/// matrix's rows give nothing, x, y and w. On the SH-4 this spoils the vertex after the last: it
/// takes each line of the cache ahead of writing it, so that the line is not read from memory.
[[gnu::always_inline]] inline void project_strip([[maybe_unused]] const LoadedMatrix& matrix,
                                                 const Corner* corner, uint32_t count,
                                                 Vertex* out) {
    Vertex* last = out + count - 1;
#ifdef LEAFCAST_SH4_VECTORS
    ++out;
    asm volatile(
        "   lds    %[command], fpul\n"
        "   fschg\n"
        "1: fmov   @%[corner]+, dr4\n"
        "   movca.l r0, @%[out]\n"
        "   fmov   @%[corner]+, dr6\n"
        "   fmov   @%[corner]+, dr0\n"
        "   ftrv   xmtrx, fv4\n"
        "   fmov   @%[corner]+, dr2\n"
        "   pref   @%[corner]\n"
        "   dt     %[count]\n"
        "   fmov   dr2, @-%[out]\n"
        "   fmul   fr7, fr7\n"
        "   fmov   dr0, @-%[out]\n"
        "   fsrra  fr7\n"
        "   fsts   fpul, fr4\n"
        "   fmul   fr7, fr6\n"
        "   fmul   fr7, fr5\n"
        "   fmov   dr6, @-%[out]\n"
        "   fmov   dr4, @-%[out]\n"
        "   bf/s   1b\n"
        "   add    #64, %[out]\n"
        "   fschg"
        : [corner] "+r"(corner), [count] "+r"(count), [out] "+r"(out)
        : [command] "r"(kVertex)
        : "fr0", "fr1", "fr2", "fr3", "fr4", "fr5", "fr6", "fr7", "fpul", "t", "memory");
#else
    for (; count != 0; --count, ++corner) {
        const vec4 seen = matrix.apply(corner->position);
        const float z = reciprocal(seen.w);
        *out++ = {kVertex, seen.y * z, seen.z * z, z, corner->uv, corner->light};
    }
#endif
    last->command = kLastVertex;
}

/// Copies three vertices to `out`, as a strip of their own.
[[gnu::always_inline]] inline void copy_triangle(const Vertex& a, const Vertex& b, const Vertex& c,
                                                 Vertex* out) {
#ifdef LEAFCAST_SH4_VECTORS
    std::array from{&a, &b, &c};
    Vertex* end = out + 3;
    asm volatile(
        "   fschg\n"
        "   .irp from, %[c], %[b], %[a]\n"
        "   fmov   @\\from+, dr0\n"
        "   fmov   @\\from+, dr2\n"
        "   fmov   @\\from+, dr4\n"
        "   fmov   @\\from+, dr6\n"
        "   fmov   dr6, @-%[end]\n"
        "   fmov   dr4, @-%[end]\n"
        "   fmov   dr2, @-%[end]\n"
        "   fmov   dr0, @-%[end]\n"
        "   .endr\n"
        "   fschg"
        : [a] "+&r"(from[0]), [b] "+&r"(from[1]), [c] "+&r"(from[2]), [end] "+&r"(end)
        :
        : "fr0", "fr1", "fr2", "fr3", "fr4", "fr5", "fr6", "fr7", "memory");
#else
    out[0] = a;
    out[1] = b;
    out[2] = c;
#endif
    out[2].command = kLastVertex;
}

struct ScreenBox {
    float left, right, top, bottom;
};

/// The bounding box on the screen of two vertices or more.
[[gnu::always_inline]] inline ScreenBox box_round(const Vertex* vertex, uint32_t count) {
    ScreenBox box{vertex->x, vertex->x, vertex->y, vertex->y};
#ifdef LEAFCAST_SH4_VECTORS
    const float* next = &vertex[1].x;
    --count;
    asm("1: fmov    @%[next]+, fr0\n"
        "   fcmp/gt %[right], fr0\n"
        "   bf/s    2f\n"
        "   fcmp/gt fr0, %[left]\n"
        "   fmov    fr0, %[right]\n"
        "2: bf/s    3f\n"
        "   fmov    @%[next], fr1\n"
        "   fmov    fr0, %[left]\n"
        "3: fcmp/gt %[bottom], fr1\n"
        "   bf/s    4f\n"
        "   fcmp/gt fr1, %[top]\n"
        "   fmov    fr1, %[bottom]\n"
        "4: bf/s    5f\n"
        "   dt      %[count]\n"
        "   fmov    fr1, %[top]\n"
        "5: bf/s    1b\n"
        "   add     #28, %[next]"
        : [next] "+r"(next), [count] "+r"(count), [left] "+f"(box.left), [right] "+f"(box.right),
          [top] "+f"(box.top), [bottom] "+f"(box.bottom)
        :
        : "fr0", "fr1", "t", "memory");
#else
    for (const Vertex& each : std::span(vertex, count))
        box = {std::min(box.left, each.x), std::max(box.right, each.x), std::min(box.top, each.y),
               std::max(box.bottom, each.y)};
#endif
    return box;
}

/// What a pass takes from its vertices.
enum class Pass : uint8_t {
    Texture,  ///< `uv`, with one colour for all
    Light,    ///< `light`, with one colour for all
    Shaded,   ///< `uv`, and each vertex's own colour or shade
};

/// Writes and sends the records of one vertex or more, and returns the place for the next. A
/// record's last word is a second colour, which none of our states reads.
template <Pass kPass>
[[gnu::always_inline]] inline Record* send_vertices(const Vertex* vertex, uint32_t count,
                                                    uint32_t color, Record* out) {
#ifdef LEAFCAST_SH4_VECTORS
    ++out;
    asm volatile(
        "   lds    %[color], fpul\n"
        "   fsts   fpul, fr6\n"
        "   fschg\n"
        "1: fmov   @%[vertex]+, dr0\n"
        "   fmov   @%[vertex]+, dr2\n"
        "   .if %O[pass] == 1\n add #8, %[vertex]\n .endif\n"
        "   fmov   @%[vertex]+, dr4\n"
        "   .if %O[pass] == 0\n add #8, %[vertex]\n .endif\n"
        "   .if %O[pass] == 2\n fmov @%[vertex]+, dr6\n .endif\n"
        "   pref   @%[vertex]\n"
        "   fmov   dr6, @-%[out]\n"
        "   fmov   dr4, @-%[out]\n"
        "   fmov   dr2, @-%[out]\n"
        "   fmov   dr0, @-%[out]\n"
        "   dt     %[count]\n"
        "   pref   @%[out]\n"
        "   bf/s   1b\n"
        "   add    #64, %[out]\n"
        "   fschg"
        : [vertex] "+r"(vertex), [count] "+r"(count), [out] "+r"(out)
        : [color] "r"(color), [pass] "i"(static_cast<int>(kPass))
        : "fr0", "fr1", "fr2", "fr3", "fr4", "fr5", "fr6", "fpul", "t", "memory");
    return out - 1;
#else
    for (; count != 0; --count, ++vertex) {
        auto record = std::bit_cast<Record>(*vertex);
        if (kPass == Pass::Light) std::copy_n(&record[6], 2, &record[4]);
        if (kPass != Pass::Shaded) record[6] = color;
        *out = record;
        release(out++);
    }
    return out;
#endif
}

}  // namespace leafcast::pvr
