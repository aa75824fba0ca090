#include "leafcast/formats/lt2.h"

#include "leafcast/core/limits.h"

namespace leafcast {

Result<Lt2> read_lt2(Bytes file) {
    return attempt([&] {
        ByteReader in(file, "the coded light");
        const std::string magic = as_text(file).starts_with("LT2") ? in.name(4) : "LT2";
        if (magic != "LT2" && magic != "LT2a")
            refuse(Code::UnsupportedVersion, "it is {}, and only LT2 and LT2a are known", magic);
        const auto [size, faces] = in.read<std::array<uint32_t, 2>>();
        check_limit(faces, limits::kRecords, "faces");
        const Bytes payload = in.take(size);
        in.take(-size % 4);
        Lt2 light{magic == "LT2" ? LightCodec::Rows : LightCodec::Grid,
                  {payload.begin(), payload.end()},
                  {}};
        for (uint32_t i = 0; i < faces; ++i) light.offsets.push_back(in.read<uint32_t>());
        return light;
    });
}

Buffer write_lt2(const Lt2& light) {
    Buffer file{'L', 'T', '2', light.codec == LightCodec::Grid ? uint8_t{'a'} : uint8_t{0}};
    append(file, std::array{size_of(light.payload), size_of(light.offsets)});
    file.insert(file.end(), light.payload.begin(), light.payload.end());
    file.resize((file.size() + 3) / 4 * 4);
    for (const uint32_t offset : light.offsets) append(file, offset);
    return file;
}

}  // namespace leafcast
