#include "leafcast/formats/model_file.h"

#include <algorithm>
#include <cmath>

#include "leafcast/core/limits.h"

namespace leafcast {

void check_image_size(std::string_view name, uint32_t width, uint32_t height) {
    check_limit(std::max(width, height), limits::kTextureSide, "texels a side");
    if (width == 0 || height == 0)
        refuse(Code::BadValue, "the image {} is {}x{}", name, width, height);
}

ModelImage read_model_image(ByteReader& reader, std::string name, uint32_t width, uint32_t height) {
    check_image_size(name, width, height);
    const Bytes indices = reader.take(size_t{width} * height);
    return {std::move(name), width, height, Buffer(indices.begin(), indices.end()), {}};
}

uint32_t read_count(ByteReader& reader, uint32_t limit, std::string_view what) {
    const auto count = reader.read<uint32_t>();
    check_limit(count, limit, what);
    return count;
}

std::array<int8_t, 3> pack_normal(vec3 normal) {
    // A square too small to be a normal float has lost digits, and a part could pass the length.
    const vec3 unit = std::isnormal(dot(normal, normal)) ? round(normal / length(normal) * 127.0F)
                                                         : vec3(0, 0, 127);
    return {static_cast<int8_t>(unit.x), static_cast<int8_t>(unit.y), static_cast<int8_t>(unit.z)};
}

}  // namespace leafcast
