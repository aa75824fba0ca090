#include "leafcast/formats/miptex.h"

#include <algorithm>
#include <array>

#include "leafcast/core/limits.h"

namespace leafcast {

bool is_sky_texture(std::string_view name) {
    return same_name(name.substr(0, 3), "sky");
}

Result<Miptex> read_miptex_header(Bytes bytes) {
    return attempt([&] {
        ByteReader header(bytes, "a texture's header");
        Miptex texture;
        texture.name = header.name(16);
        texture.width = header.read<uint32_t>();
        texture.height = header.read<uint32_t>();
        if (std::max(texture.width, texture.height) > limits::kPictureSide) {
            refuse(Code::OverLimit, "texture {} is {}x{}: the limit is {} a side", texture.name,
                   texture.width, texture.height, limits::kPictureSide);
        }
        return texture;
    });
}

Result<Miptex> read_miptex(Bytes bytes, bool has_palette) {
    return attempt([&] {
        Miptex texture = require(read_miptex_header(bytes));
        const auto mip_offsets =
            ByteReader(bytes.subspan(24), "a texture's header").read<std::array<uint32_t, 4>>();
        const int64_t texels = int64_t{texture.width} * texture.height;
        if (mip_offsets[0] == 0 || texels == 0) return texture;

        const std::string what = "texture " + texture.name;
        texture.indices = slice(bytes, mip_offsets[0], texels, what);
        if (has_palette) {
            // After the last mip: a count of colours, then the colours.
            const int64_t start =
                mip_offsets[3] + int64_t{texture.width / 8} * (texture.height / 8);
            const auto count = ByteReader(slice(bytes, start, 2, what), what).read<uint16_t>();
            const int64_t colors = count > 0 && count < 256 ? count : 256;
            texture.palette = slice(bytes, start + 2, colors * 3, what);
        }
        return texture;
    });
}

Result<Buffer> write_miptex(const Miptex& texture, Bytes record) {
    return attempt([&] {
        constexpr uint32_t kHeaderBytes = 40;
        Buffer header;
        append_name(header, texture.name, 16);
        append(header, texture.width);
        append(header, texture.height);
        Buffer body;
        for (uint32_t mip = 0; mip < 4 && !record.empty(); ++mip) {
            const auto offset =
                ByteReader(slice(record, 24 + 4 * mip, 4, "a mip"), "a mip").read<uint32_t>();
            const Bytes texels = slice(
                record, offset, int64_t{texture.width >> mip} * (texture.height >> mip), "a mip");
            append(header, kHeaderBytes + size_of(body));
            body.insert(body.end(), texels.begin(), texels.end());
        }
        if (!record.empty() && !texture.palette.empty()) {
            append(body, static_cast<uint16_t>(texture.palette.size() / 3));
            body.insert(body.end(), texture.palette.begin(), texture.palette.end());
        }
        header.resize(kHeaderBytes);
        header.insert(header.end(), body.begin(), body.end());
        header.resize((header.size() + 3) / 4 * 4);
        return header;
    });
}

std::vector<std::optional<Bytes>> miptex_records(Bytes lump) {
    ByteReader directory(lump, "the texture directory");
    const auto count = directory.read<uint32_t>();
    check_limit(count, limits::kTextures, "textures");
    std::vector<std::optional<Bytes>> records(count);
    for (std::optional<Bytes>& record : records) {
        const auto offset = directory.read<int32_t>();
        if (offset >= 0) record = lump.subspan(std::min(static_cast<size_t>(offset), lump.size()));
    }
    return records;
}

Result<std::vector<Miptex>> read_texture_table(Bytes file) {
    return attempt([&] {
        std::vector<Miptex> textures;
        for (const std::optional<Bytes> record : miptex_records(file))
            textures.push_back(record ? require(read_miptex_header(*record)) : Miptex());
        return textures;
    });
}

}  // namespace leafcast
