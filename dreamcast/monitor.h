#pragma once

#include "hardware/chip_report.h"
#include "leafcast/render/pvr/pvr_renderer.h"

namespace leafcast::dreamcast {

/// A record in RAM that a debugger or an emulator's script reads, and in part writes.
/// dreamcast/mame/drive.lua depends on its layout.
struct Monitor {
    uint32_t frames;
    uint32_t cycles;  ///< of the last frame, less its waits
    uint32_t signal;
    vec3 eye, angles;
    pvr::Counters counters;
    float turn;  ///< a script may set it: degrees to the left in each frame of a walkthrough
    uint32_t most_cycles;
    std::array<char, 64> log;  ///< a game's last line, and a NUL
    ChipReport chip;
    /// A script sets this to walk as `leafcast play` does. Unless it is off, the level takes only
    /// these steps.
    struct Script {
        enum : uint32_t { kOff, kFresh, kBegun } state;
        uint32_t steps;  ///< that are left
        vec2 facing;     ///< pitch and yaw, at the first
        float forward;
        uint32_t buttons;  ///< a Pad's
    } script;
    /// A script sets this to put the player somewhere.
    struct Visit {
        enum : uint32_t { kNone, kFlying, kOnFoot } way;
        vec3 eye;
        vec2 facing;
    } visit;
    Workload workload;  ///< by which the last frame's detail was chosen
    uint32_t other_cycles, thrift;
};

extern "C" Monitor leafcast_monitor;

}  // namespace leafcast::dreamcast
