#include <algorithm>

#include "leafcast/formats/bsp_lumps.h"
#include "leafcast/formats/lit.h"

namespace leafcast {
namespace {

Buffer read_samples(const BspLumps& lumps, Game game, Warnings& warnings) {
    const Bytes own = lumps.light;
    if (game == Game::HalfLife && !own.empty()) return {own.begin(), own.end()};

    const Bytes bytes = lumps.bspx_lump("RGBLIGHTING");
    Buffer rgb = bytes.empty() ? rgb_from_e5bgr9(lumps.bspx_lump("LIGHTING_E5BGR9"))
                               : Buffer(bytes.begin(), bytes.end());
    if (own.empty() || rgb.size() == 3 * own.size()) return rgb;
    if (!rgb.empty()) {
        warnings.push_back(diagnose(Code::DamagedLight,
                                    "BSPX colour is ignored: it holds {} samples and the map {}",
                                    rgb.size() / 3, own.size()));
    }
    rgb.resize(3 * own.size());
    for (size_t i = 0; i < own.size(); ++i) std::fill_n(&rgb[3 * i], 3, own[i]);
    return rgb;
}

/// The BSPX lumps that hold a record for each face.
struct FaceLumps {
    const BspLumps& lumps;
    Bsp& bsp;
    Warnings& warnings;

    /// Calls `read(face, record)` for each, if the map has the lump and it is long enough.
    template <class Read>
    void for_each(std::string_view name, size_t least_bytes, Read read) const {
        const Bytes lump = lumps.bspx_lump(name);
        if (lump.empty() || bsp.faces.empty()) return;
        const size_t stride = lump.size() / bsp.faces.size();
        if (stride < least_bytes) {
            warnings.push_back(diagnose(
                Code::DamagedLight, "BSPX lump {} is ignored: {} bytes are too few for {} faces",
                name, lump.size(), bsp.faces.size()));
            return;
        }
        for (size_t i = 0; i < bsp.faces.size(); ++i) {
            ByteReader record(lump.subspan(i * stride, stride), name);
            read(bsp.faces[i], record);
        }
    }
};

/// Keeps the first four of a longer list.
template <class Style>
void read_styles(BspFace& face, ByteReader& record) {
    for (uint8_t& style : face.styles) {
        if (record.remaining() < sizeof(Style)) {
            style = kNoStyle;
            continue;
        }
        const auto stated = record.read<Style>();
        const bool last = stated == std::numeric_limits<Style>::max();
        style = last ? kNoStyle : static_cast<uint8_t>(std::min<Style>(stated, kNoStyle - 1));
    }
}

void read_face_overrides(const BspLumps& lumps, Bsp& bsp, Warnings& warnings) {
    const FaceLumps faces{lumps, bsp, warnings};
    faces.for_each("LMSHIFT", 1, [](BspFace& face, ByteReader& record) {
        face.light_step = static_cast<float>(1U << std::min<unsigned>(record.read<uint8_t>(), 15));
    });
    faces.for_each("LMOFFSET", 4, [](BspFace& face, ByteReader& record) {
        face.light_offset = record.read<uint32_t>();
    });
    faces.for_each("LMSTYLE", 1, read_styles<uint8_t>);
    faces.for_each("LMSTYLE16", 2, read_styles<uint16_t>);
    faces.for_each("DECOUPLED_LM", 40, [&](BspFace& face, ByteReader& record) {
        BspStatedLightmap lightmap{};
        lightmap.width = record.read<uint16_t>();
        lightmap.height = record.read<uint16_t>();
        face.light_offset = record.read<uint32_t>();
        lightmap.luxels = record.read<Projection>();
        check_coordinates(lightmap.luxels.u, "lightmap", bsp.stated_lightmaps.size());
        check_coordinates(lightmap.luxels.v, "lightmap", bsp.stated_lightmaps.size());
        bsp.stated_lightmaps.push_back(lightmap);
    });
}

}  // namespace

void read_bsp_light(const BspLumps& lumps, Bsp& bsp, Warnings& warnings) {
    bsp.light_lump = lumps.light;
    bsp.light = read_samples(lumps, bsp.game(), warnings);
    read_face_overrides(lumps, bsp, warnings);
    if (bsp.game() == Game::HalfLife) return;
    // Quake's offsets count grey samples.
    for (BspFace& face : bsp.faces) {
        face.light_offset = face.light_offset < kNone / 3 ? 3 * face.light_offset : kNone;
    }
}

}  // namespace leafcast
