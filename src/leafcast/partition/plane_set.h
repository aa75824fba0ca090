#pragma once

#include <cstdint>
#include <unordered_map>

#include "leafcast/partition/winding.h"

namespace leafcast {

/// Numbers planes from 0, and gives one number to those that differ only by rounding.
class PlaneSet {
public:
    uint32_t add(const ExactPlane& plane) {
        constexpr double kSameNormal = 1e-7;
        constexpr double kSameDistance = kOnPlane / 4;
        const int64_t last = bucket_of(plane.distance + kSameDistance);
        for (int64_t bucket = bucket_of(plane.distance - kSameDistance); bucket <= last; ++bucket) {
            for (const uint32_t number : buckets_[bucket]) {
                const ExactPlane& known = planes_[number];
                if (std::abs(known.distance - plane.distance) < kSameDistance &&
                    all(lessThan(abs(known.normal - plane.normal), dvec3(kSameNormal))))
                    return number;
            }
        }
        const auto number = static_cast<uint32_t>(planes_.size());
        buckets_[bucket_of(plane.distance)].push_back(number);
        planes_.push_back(plane);
        return number;
    }

    const ExactPlane& operator[](uint32_t number) const { return planes_[number]; }
    [[nodiscard]] size_t size() const { return planes_.size(); }

private:
    static int64_t bucket_of(double distance) { return std::llround(4 * distance); }

    std::vector<ExactPlane> planes_;
    std::unordered_map<int64_t, std::vector<uint32_t>> buckets_;
};

}  // namespace leafcast
