// From a rigged figure and a moment to where its joints and points are.
#pragma once

#include "leafcast/runtime/pose.h"

namespace leafcast {

class RigPose {
public:
    /// `frame` is as frame_at() gives it. `joints` has room for the rig's, and must outlive the
    /// pose.
    RigPose(const Figure& figure, const RigView& rig, const Playback& playback, float frame,
            const Transform& placement, std::span<Transform> joints);

    /// Its normal is of unit length.
    [[nodiscard]] PosedPoint point(uint32_t index) const;

private:
    std::span<const RigPoint> points_;
    std::span<Transform> joints_;
};

/// A box round it through all of a sequence. `joints` is room to work in.
Box bounds_of(const Figure& figure, const RigView& rig, uint32_t sequence,
              std::span<Transform> joints);

}  // namespace leafcast
