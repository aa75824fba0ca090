#include "leafcast/scene/port_files.h"

#include "leafcast/base/limits.h"
#include "leafcast/formats/lightmap_extents.h"
#include "leafcast/formats/lt2.h"

namespace leafcast {
namespace {

glm::uvec2 luxels_of(const Bsp& bsp, const BspFace& face) {
    std::vector<vec3> points;
    for (uint32_t i = face.corners.first; i < face.corners.end(); ++i)
        points.push_back(bsp.vertices[bsp.corners[i]]);
    const vec2 size =
        lightmap_extents(points, bsp.texinfos[face.texinfo].light_space, face.light_step).size;
    if (!(std::max(size.x, size.y) <= limits::kLightmapSide))
        refuse(Code::OverLimit, "a lightmap is over {} luxels a side", limits::kLightmapSide);
    return size;
}

/// Changes nothing unless all of it can be read.
void take_light(Bsp& bsp, const Lt2& coded) {
    if (coded.offsets.size() != bsp.faces.size())
        refuse(Code::BadValue, "it has {} faces, and the map has {}", coded.offsets.size(),
               bsp.faces.size());
    Buffer light;
    std::vector<BspFace> faces = bsp.faces;
    for (size_t i = 0; i < faces.size(); ++i) {
        BspFace& face = faces[i];
        size_t at = coded.offsets[i];
        face.light_offset = at == kNone || face.corners.count < 3 ? kNone : size_of(light);
        if (face.light_offset == kNone) continue;
        const glm::uvec2 size = luxels_of(bsp, face);
        for (size_t style = 0; style < kStylesPerFace && face.styles[style] != kNoStyle; ++style) {
            const Bytes rest = Bytes(coded.payload).subspan(std::min(at, coded.payload.size()));
            const size_t used = coded_light_size(coded.codec, rest, size);
            if (used == 0)
                refuse(Code::Truncated, "the light of face {} is cut short or damaged", i);
            check_limit(light.size() / 3 + uint64_t{size.x} * size.y, limits::kLuxels, "luxels");
            decode_light(coded.codec, rest.data(), size,
                         [&](Luxel luxel) { append(light, glm::vec<3, uint8_t>(luxel)); });
            at += used;
        }
    }
    bsp.faces = std::move(faces);
    bsp.light = std::move(light);
}

}  // namespace

Result<Bsp> read_input_map(Bytes bytes, GameFiles& files, Warnings& warnings, bool coded_light) {
    return attempt([&] {
        Bsp bsp = require(read_bsp(bytes, warnings));
        const auto try_file = [&](std::string_view suffix, auto take) {
            const std::optional<File> file = files.beside_input(suffix);
            if (!file) return;
            const Result<void> outcome = attempt([&] { take(require(file->read())); });
            if (!outcome) warnings.push_back(unusable(*file, outcome.error()));
        };
        try_file(".tex", [&](const Buffer& table) {
            Warnings ignored;  // they were given above
            bsp = require(read_bsp(bytes, ignored, require(read_texture_table(table))));
        });
        if (coded_light || bsp.light.empty())
            try_file(".lt2",
                     [&](const Buffer& light) { take_light(bsp, require(read_lt2(light))); });
        return bsp;
    });
}

std::vector<File> port_wads(GameFiles& files) {
    constexpr int kMostPieces = 7;
    const std::string name = files.input_path().stem().string() + ".wad";
    const auto find = [&](const std::string& wad) {
        const std::optional<File> file = files.find(wad);
        return file ? file : files.find("maps/" + wad);
    };
    std::vector<File> wads;
    for (int piece = 1; piece <= kMostPieces; ++piece) {
        const std::optional<File> wad = find(formatted("{}_{}", piece, name));
        if (!wad) break;
        wads.push_back(*wad);
    }
    if (wads.empty() && (files.beside_input(".tex") || files.beside_input(".lt2"))) {
        if (const std::optional<File> wad = find(name)) wads.push_back(*wad);
    }
    return wads;
}

}  // namespace leafcast
