// What a model from glTF has in place of a studio model's bones, tracks and points.
#pragma once

#include "leafcast/core/table_set.h"
#include "leafcast/geometry/transform.h"
#include "leafcast/level/kinds.h"

namespace leafcast {

struct RigJoint {
    uint32_t parent;  ///< an earlier joint, or kNone
    Transform rest;   ///< in its parent's space; it may scale and shear
    Box bounds;       ///< of the points that it moves, in its own space
};

struct RigKey {
    float time;  ///< in seconds; two keys at one time make a step
    vec4 value;  ///< a place, a quaternion with w last, or a size
};

/// What one joint does in one sequence, instead of resting.
struct RigTrack {
    uint32_t joint;
    std::array<Range, 3> keys;  ///< of its place, turn and size; at least one of each
};

struct RigPoint {
    vec3 position;
    vec2 uv;
    Rgba color;
    std::array<int8_t, 3> normal;  ///< in 127ths
    Padding<1> padding{};
    std::array<uint8_t, 4> weights;  ///< the heaviest first; they add up to 255
    std::array<uint16_t, 4> joints;
};

template <template <class> class Table>
struct RigTables : TableSet<RigTables<Table>> {
    static constexpr size_t kTables = 5;

    Table<RigJoint> joints;
    Table<Range> sequence_tracks;  ///< beside the model's sequences
    Table<RigTrack> tracks;        ///< each sequence's in the order of their joints
    Table<RigKey> keys;
    Table<RigPoint> points;  ///< as BodyShape::points counts

    template <class Self, class Use>
    static void with_tables(Self& self, Use use) {
        use(self.joints, self.sequence_tracks, self.tracks, self.keys, self.points);
    }
};

}  // namespace leafcast
