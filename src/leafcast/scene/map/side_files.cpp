#include "leafcast/scene/map/side_files.h"

#include "leafcast/core/limits.h"
#include "leafcast/formats/bsp_lumps.h"
#include "leafcast/formats/lightmap_extents.h"
#include "leafcast/formats/lit.h"
#include "leafcast/formats/lt2.h"

namespace leafcast {
namespace {

/// In levels of 255. A sample that is off by more can be seen to be, and coded light keeps within
/// this unless a looser bound was asked for.
constexpr int kUnseenError = 8;

/// Whether to use a side file whose light differs from the map's own. File times count only then,
/// since compilers write a side file just before its map, and copying changes them.
bool wins_though_unlike(const File& side, const std::optional<File>& map, bool is_worth_a_word,
                        Warnings& warnings) {
    const bool is_stale = map && side.is_older_than(*map);
    if (is_stale || is_worth_a_word) {
        warnings.push_back(diagnose(Code::StaleSideFile, "{} {}", side.path().string(),
                                    is_stale
                                        ? "is not used: it is older than the map, and has other "
                                          "light. Delete it, or make it anew"
                                        : "is shown in place of the map's own light, which it is "
                                          "unlike. If it is from an earlier compile, delete it"));
    }
    return !is_stale;
}

/// Tools weigh the channels in their own ways, but a grey always lies between them.
bool is_colour_of(Bytes rgb, Bytes own, bool own_is_exact) {
    size_t unlike = 0;
    for (size_t i = 0; i < own.size(); i += 3) {
        const Luxel side(rgb[i], rgb[i + 1], rgb[i + 2]);
        const auto [least, most] = std::minmax({side.r, side.g, side.b});
        const bool is_alike = own_is_exact
                                  ? side == Luxel(own[i], own[i + 1], own[i + 2])
                                  : own[i] >= least - kUnseenError && own[i] <= most + kUnseenError;
        unlike += is_alike ? 0 : 1;
    }
    return unlike <= (own_is_exact ? 0 : own.size() / 3 / 200);
}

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

/// Changes nothing unless all of it can be read. Returns whether it is used.
bool take_coded_light(Bsp& bsp, const std::optional<File>& map, const File& file,
                      Warnings& warnings) {
    const Lt2 coded = require(file.read().and_then(read_lt2));
    if (coded.offsets.size() != bsp.faces.size())
        refuse(Code::BadValue, "it has {} faces, and the map has {}", coded.offsets.size(),
               bsp.faces.size());
    Buffer light;
    int worst_error = 0;
    std::vector<BspFace> faces = bsp.faces;
    for (size_t i = 0; i < faces.size(); ++i) {
        BspFace& face = faces[i];
        size_t at = coded.offsets[i];
        const size_t own_offset = face.light_offset;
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
        for (size_t k = 0;
             face.light_offset + k < light.size() && own_offset + k < bsp.light.size(); ++k)
            worst_error = std::max(
                worst_error, std::abs(light[face.light_offset + k] - bsp.light[own_offset + k]));
    }
    if (worst_error > kUnseenError ? !wins_though_unlike(file, map, true, warnings)
                                   : worst_error > 0 && map && file.is_older_than(*map))
        return false;
    bsp.faces = std::move(faces);
    bsp.light = std::move(light);
    return true;
}

/// QuakeSpasm's mark of the entities that an `.ent` was made for: their CRC-16 (CCITT).
uint16_t crc_of(Bytes text) {
    uint16_t sum = 0xffff;
    for (const uint8_t byte : text) {
        sum ^= static_cast<uint16_t>(byte << 8);
        for (int bit = 0; bit < 8; ++bit)
            sum = static_cast<uint16_t>(sum << 1 ^ ((sum & 0x8000) != 0 ? 0x1021 : 0));
    }
    return sum;
}

std::optional<File> find_entities(const Bsp& bsp, Bytes bytes, GameFiles& files) {
    if (bsp.game() == Game::Quake) {
        Warnings ignored;
        const Bytes text = find_bsp_lumps(bytes, ignored).entities;
        const uint16_t sum = crc_of(text.first(std::max<size_t>(text.size(), 1) - 1));
        if (std::optional<File> file = files.beside_input(formatted("@{:04x}.ent", sum)))
            return file;
    }
    return files.beside_input(".ent");
}

/// Xash3D passes over one that is older than its map, and QuakeSpasm does not. Returns whether it
/// is used.
bool take_entities(Bsp& bsp, const std::optional<File>& map, const File& file, Warnings& warnings) {
    EntityText text = require(read_entities(require(file.read_text())));
    if (!text.fault.empty() || text.entities.empty())
        refuse(Code::BadEntityText, "{}", text.fault.empty() ? "it has no entities" : text.fault);
    const bool is_stale = map && file.is_older_than(*map) &&
                          write_entities(text.entities) != write_entities(bsp.entities);
    const bool is_used = !is_stale || bsp.game() == Game::Quake;
    if (is_stale) {
        warnings.push_back(
            diagnose(Code::StaleSideFile, "{} is older than the map, and {}", file.path().string(),
                     is_used ? "its entities take the place of the map's own" : "is not used"));
    }
    if (!is_used) return false;
    bsp.entities = std::move(text.entities);
    bsp.has_outside_entities = true;
    bsp.flaws.erase(BspFlaw::EntityText);
    return true;
}

}  // namespace

void take_lit(Bsp& bsp, const std::optional<File>& map, const File& lit, Warnings& warnings) {
    if (bsp.game() != Game::Quake) return;
    Result<Buffer> rgb =
        lit.read().and_then([&](Bytes file) { return read_lit(file, bsp.light.size() / 3); });
    if (!rgb) return warnings.push_back(unusable(lit, rgb.error()));
    // Our own maps keep their colour, so there any difference is known for one.
    const bool is_ours = !bsp.entities.empty() && bsp.entities[0].has(kCompilersKey);
    const bool is_exact = is_ours || std::ranges::count(bsp.bspx_lumps, "RGBLIGHTING") > 0;
    if (is_colour_of(*rgb, bsp.light, is_exact) || wins_though_unlike(lit, map, is_ours, warnings))
        bsp.light = std::move(*rgb);
}

Result<Bsp> read_input_map(Bytes bytes, GameFiles& files, Warnings& warnings, SideFiles wanted) {
    return attempt([&] {
        Bsp bsp = require(read_bsp(bytes, warnings));
        const Result<File> input = files.input();
        const std::optional<File> map = input ? std::optional(*input) : std::nullopt;
        const auto try_file = [&](const std::optional<File>& file, auto take) {
            if (!file) return;
            const Result<bool> is_used = attempt([&] { return take(bsp, map, *file, warnings); });
            if (!is_used) warnings.push_back(unusable(*file, is_used.error()));
            if (is_used.value_or(false) && wanted.used) wanted.used->push_back(*file);
        };
        try_file(files.beside_input(".tex"),
                 [&](Bsp& whole, const auto& /*map*/, const File& file, Warnings& /*given above*/) {
                     Warnings ignored;
                     whole = require(read_bsp(bytes, ignored,
                                              require(file.read().and_then(read_texture_table))));
                     return true;
                 });
        if (const std::optional<File> lit = files.beside_input(".lit"))
            take_lit(bsp, map, *lit, warnings);
        if (wanted.coded_light || bsp.light.empty())
            try_file(files.beside_input(".lt2"), take_coded_light);
        if (wanted.entities) try_file(find_entities(bsp, bytes, files), take_entities);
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
