// From a rigged model and a moment to where its joints and points are.
#pragma once

#include "leafcast/runtime/pose.h"

namespace leafcast {

class RigPose {
public:
    /// `frame` is as frame_at() gives it. `joints` has room for the rig's, and must outlive the
    /// pose.
    RigPose(const Model& model, const RigView& rig, const Playback& playback, float frame,
            const Transform& placement, std::span<Transform> joints);

    /// Its normal is of unit length.
    [[nodiscard]] PosedPoint point(uint32_t index) const;

    /// Calls `visit(point, position, facing)` for each of a run. `facing` is the cosine between its
    /// normal and `to_light`, or a hair over.
    template <class Visit>
    void for_each_point(Range run, vec3 to_light, Visit visit) const {
        // Most follow one joint, and the same as the last.
        uint32_t joint = kNone;
        LoadedMatrix matrix;
        vec3 light(0);
        for (uint32_t i = run.first; i < run.end(); ++i) {
            const RigPoint& own = points_[i];
            if (own.weights[0] != 255) [[unlikely]] {
                const PosedPoint posed = point(i);
                visit(own, posed.position, dot(posed.normal, to_light));
                continue;
            }
            if (own.joints[0] != joint) [[unlikely]] {
                const Transform& place = joints_[joint = own.joints[0]];
                matrix.load({vec4(place.forward, 0), vec4(place.left, 0), vec4(place.up, 0),
                             vec4(place.origin, 0)});
                light = place.turn_back(to_light);
                light *= inverse_root(std::max(dot(light, light), 1e-20F)) / 127;
            }
            visit(own, vec3(matrix.apply(vec4(own.position, 1))),
                  dot_add(widened(own.normal), light, 0));
        }
    }

private:
    std::span<const RigPoint> points_;
    std::span<Transform> joints_;
};

/// A box round it through all of a sequence. `joints` is room to work in.
Box bounds_of(const Model& model, const RigView& rig, uint32_t sequence,
              std::span<Transform> joints);

}  // namespace leafcast
