// What a model from glTF has in place of a studio model's bones, tracks and points.
#pragma once

#include "leafcast/core/table_set.h"
#include "leafcast/geometry/transform.h"
#include "leafcast/level/kinds.h"

namespace leafcast {

/// A joint of a model's skeleton.
struct RigJoint {
    uint32_t parent;  ///< an earlier joint, or kNone
    Transform rest;   ///< its rest pose, in its parent's space; it may scale and shear
    Box bounds;       ///< round the points that it moves, in its own space
};

/// A keyframe.
struct RigKey {
    float time;  ///< in seconds; two keys at one time make a step
    vec4 value;  ///< a translation, a quaternion with w last, or a scale
};

/// The animation of one joint in one sequence. A joint with no track keeps its rest pose.
struct RigTrack {
    uint32_t joint;
    std::array<Range, 3> keys;  ///< for translation, rotation and scale; at least one of each
};

/// A vertex that follows up to four joints.
struct RigPoint {
    vec3 position;
    vec2 uv;
    Rgba color;
    std::array<int8_t, 3> normal;  ///< scaled so that 127 stands for 1
    Padding<1> padding{};
    std::array<uint8_t, 4> weights;  ///< the heaviest first; they add up to 255
    std::array<uint16_t, 4> joints;
};

template <template <class> class Table>
struct RigTables : TableSet<RigTables<Table>> {
    static constexpr size_t kTables = 5;

    Table<RigJoint> joints;
    Table<Range> sequence_tracks;  ///< for each of the model's sequences, its run of `tracks`
    Table<RigTrack> tracks;        ///< within a sequence, sorted by joint
    Table<RigKey> keys;
    Table<RigPoint> points;  ///< what BodyShape::points refers to

    template <class Self, class Use>
    static void with_tables(Self& self, Use use) {
        use(self.joints, self.sequence_tracks, self.tracks, self.keys, self.points);
    }
};

}  // namespace leafcast
