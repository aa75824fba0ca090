// The little of Embree that baking light needs, in version 3 or 4. Link it, and leafcast::base.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>

#include "leafcast/base/diagnostics.h"
#include "leafcast/geometry/vector.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace leafcast::embree {

using Device = std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)>;
using Scene = std::unique_ptr<RTCSceneTy, void (*)(RTCScene)>;

/// Call it inside an attempt().
inline Device new_device() {
    Device device(rtcNewDevice(nullptr), rtcReleaseDevice);
    if (device) return device;
    if (rtcGetDeviceError(nullptr) == RTC_ERROR_UNSUPPORTED_CPU)
        refuse(Code::UnsupportedVersion, "Embree does not run on this processor");
    refuse(Code::OverLimit,
           "Embree could not start: there is too little memory, or too low a limit on it");
}

inline Scene new_scene(const Device& device) {
    Scene scene(rtcNewScene(device.get()), rtcReleaseScene);
    rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
    rtcSetSceneBuildQuality(scene.get(), RTC_BUILD_QUALITY_MEDIUM);
    return scene;
}

/// Makes a triangle mesh from copies of `points` and `corners`.
template <class Corners>
RTCGeometry new_triangles(const Device& device, std::span<const vec3> points,
                          std::span<const Corners> corners) {
    RTCGeometry geometry = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    const auto copy = [&]<class Record>(RTCBufferType type, RTCFormat format,
                                        std::span<const Record> all) {
        std::ranges::copy(all, static_cast<Record*>(rtcSetNewGeometryBuffer(
                                   geometry, type, 0, format, sizeof(Record), all.size())));
    };
    copy(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, points);
    copy(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, corners);
    return geometry;
}

/// The scene takes it over.
inline void attach(const Scene& scene, RTCGeometry geometry, unsigned number) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene.get(), geometry, number);
    rtcReleaseGeometry(geometry);
}

inline RTCRay ray_of(vec3 from, vec3 direction, float reach) {
    return {from.x, from.y, from.z, 0, direction.x, direction.y, direction.z, 0, reach, ~0U, 0, 0};
}

inline std::optional<RTCRayHit> first_hit(const Scene& scene, const RTCRay& ray) {
    RTCRayHit query{ray, {}};
    query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene.get(), &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene.get(), &context, &query);
#endif
    return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? std::nullopt : std::optional(query);
}

inline bool is_clear(const Scene& scene, RTCRay ray) {
#if RTC_VERSION_MAJOR >= 4
    rtcOccluded1(scene.get(), &ray);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(scene.get(), &context, &ray);
#endif
    return ray.tfar >= 0;
}

}  // namespace leafcast::embree
