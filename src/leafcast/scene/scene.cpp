#include "leafcast/scene/scene.h"

#include <algorithm>

namespace leafcast {

Image SceneTexture::image() const {
    Image picture(width, height);
    if (palette.empty()) {
        std::memcpy(picture.pixels.data(), texels.data(), texels.size());
    } else {
        std::ranges::transform(texels, picture.pixels.begin(),
                               [&](uint8_t index) { return palette[index]; });
    }
    return picture;
}

std::optional<uint32_t> SceneModel::find_sequence(std::string_view wanted) const {
    for (uint32_t i = 0; i < names.sequences.size(); ++i) {
        if (wanted == std::to_string(i)) return i;
    }
    for (uint32_t i = 0; i < names.sequences.size() && !wanted.empty(); ++i) {
        if (same_name(wanted, names.sequences[i])) return i;
    }
    return std::nullopt;
}

std::optional<uint32_t> SceneModel::find_activity(int32_t activity) const {
    const auto found = std::ranges::find(activities, activity);
    if (found == activities.end()) return std::nullopt;
    return static_cast<uint32_t>(found - activities.begin());
}

std::vector<vec3> Scene::points_of(const SceneFace& face) const {
    std::vector<vec3> points;
    points.reserve(face.corners.count);
    for (uint32_t i = face.corners.first; i < face.corners.end(); ++i) {
        points.push_back(vertices[corners[i]]);
    }
    return points;
}

Box Scene::bounds_of(const SceneFace& face) const {
    Box box;
    for (uint32_t i = face.corners.first; i < face.corners.end(); ++i)
        box.add(vertices[corners[i]]);
    return box;
}

}  // namespace leafcast
