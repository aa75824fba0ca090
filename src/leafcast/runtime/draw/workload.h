// What a frame costs the Dreamcast's CPU, from its first node to its last vertex.
#pragma once

#include <array>
#include <cstdint>

namespace leafcast {

/// The kinds of work that a frame counts.
enum class Job : uint8_t {
    Frame,
    Entity,  ///< a brush or an actor, whether or not it is in view
    PvsMark,
    PvsEntity,
    Cluster,
    Ray,    ///< cast to find an occluding wall
    Brush,  ///< in view
    Surface,
    GlowingSurface,  ///< the extra pass for a surface's fullbright texels
    Batch,
    Clouds,  ///< Quake's sky
    Polygon,
    WaterPiece,
    WaterCut,
    Decal,
    SortedPolygon,
    Actor,  ///< in view
    Glow,
    Mesh,
    Point,
    Triangle,
    NearTriangle,  ///< the extra cost of one that is large or must be clipped
    Pose,
    PosedPoint,
    Bone,
    LightSource,
    LandPoint,
    LandTriangle,
    Lightmap,
    Sample,  ///< one sample of a lightmap that is rebuilt
};

/// Counts of jobs, and their cycles. All cycles here are as the MAME emulator counts them, which is
/// little more than instructions: bench/console puts the console's own at 1.1 to 2.3 times as many.
class Workload {
public:
    static constexpr size_t kJobs = static_cast<size_t>(Job::Sample) + 1;

    /// The cost of one job, as fitted by `bench/console-sweep --fit`.
    static constexpr uint32_t cycles_of(Job job) {
        constexpr std::array<uint32_t, kJobs> kCycles{
            17000, 205,  25,   365,  1030, 5400,  1500, 405,   600, 1900,
            59000, 2500, 200,  1600, 2700, 400,   4000, 12000, 950, 65,
            65,    20,   6000, 100,  1250, 20000, 60,   70,    440, 110};
        return kCycles[static_cast<size_t>(job)];
    }

    void add(Job job, uint32_t count = 1) {
        counts_[static_cast<size_t>(job)] += count;
        cycles_ += count * cycles_of(job);
    }
    /// Replaces a job's count, where the total is known elsewhere.
    void set(Job job, uint32_t count) { add(job, count - count_of(job)); }

    [[nodiscard]] uint32_t count_of(Job job) const { return counts_[static_cast<size_t>(job)]; }
    [[nodiscard]] uint32_t cycles() const { return cycles_; }

private:
    uint32_t cycles_ = 0;
    std::array<uint32_t, kJobs> counts_{};
};

}  // namespace leafcast
