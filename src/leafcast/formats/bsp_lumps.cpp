#include "leafcast/formats/bsp_lumps.h"

#include <algorithm>

#include "leafcast/formats/identify.h"

namespace leafcast {
namespace {

struct LumpSlot {
    Bytes BspLumps::*lump;
    std::string_view name;
};

// In the order of the header.
constexpr LumpSlot kSlots[] = {
    {&BspLumps::entities, "the entity lump"},  {&BspLumps::planes, "the plane lump"},
    {&BspLumps::textures, "the texture lump"}, {&BspLumps::vertices, "the vertex lump"},
    {&BspLumps::vis, "the visibility lump"},   {&BspLumps::nodes, "the node lump"},
    {&BspLumps::texinfos, "the texinfo lump"}, {&BspLumps::faces, "the face lump"},
    {&BspLumps::light, "the light lump"},      {&BspLumps::clip_nodes, "the clip node lump"},
    {&BspLumps::leaves, "the leaf lump"},      {&BspLumps::leaf_faces, "the leaf face lump"},
    {&BspLumps::edges, "the edge lump"},       {&BspLumps::face_edges, "the face edge lump"},
    {&BspLumps::models, "the model lump"},
};

BspFormat format_of(std::string_view magic) {
    if (magic == "BSP2") return BspFormat::Bsp2;
    if (magic == "2PSB") return BspFormat::Bsp2Psb;
    return magic[0] == 29 ? BspFormat::Bsp29 : BspFormat::Bsp30;
}

/// Reads an offset and a length. An empty lump's offset may be anything.
Bytes read_lump(ByteReader& directory, Bytes file, std::string_view name) {
    const auto offset = directory.read<int32_t>();
    const auto length = directory.read<int32_t>();
    return length == 0 ? file.first(0) : slice(file, offset, length, name);
}

bool holds_entities(Bytes lump) {
    return as_text(lump).find("classname") != std::string_view::npos;
}

/// Quake's textures end with their last mip. Half-Life's go on with a count of 256 colours.
bool has_palettes(Bytes textures) {
    constexpr size_t kHeaderBytes = 40;
    return attempt([&] {
               for (const std::optional<Bytes>& record : miptex_records(textures)) {
                   const Result<Miptex> texture = record ? read_miptex(*record, true) : Miptex();
                   if (texture && texture->indices.empty()) continue;
                   const size_t end =
                       texture ? kHeaderBytes + texture->indices.size() * 85 / 64 : 0;
                   return texture && end < record->size() &&
                          as_text(record->subspan(end)).starts_with(std::string_view("\0\1", 2));
               }
               return false;
           })
        .value_or(false);
}

/// Xash follows the header with "XASH", a version and twelve more lumps.
void find_xash_lumps(ByteReader& header, Bytes file, BspLumps& lumps) {
    if (header.remaining() < 8 || header.name(4) != "XASH") return;
    lumps.format = BspFormat::Bsp30Ext;
    if (header.read<uint32_t>() != 4) return;  // older versions have no face info
    header.take(8);                            // light directions
    // It has only the scales of lightmaps, and Half-Life itself never looks at it.
    lumps.face_info =
        attempt([&] { return read_lump(header, file, "the face info lump"); }).value_or(Bytes());
}

/// The BSPX directory starts at the first multiple of four after the last ordinary lump.
void find_bspx_lumps(Bytes file, size_t lumps_end, BspLumps& lumps) {
    const Bytes tail = file.subspan(std::min((lumps_end + 3) / 4 * 4, file.size()));
    if (!as_text(tail).starts_with("BSPX")) return;
    ByteReader directory(tail.subspan(4), "the BSPX directory");
    for (auto count = directory.read<uint32_t>(); count > 0; --count) {
        const std::string name = directory.name(24);
        lumps.bspx.emplace_back(name, read_lump(directory, file, name));
    }
}

}  // namespace

Bytes BspLumps::bspx_lump(std::string_view name) const {
    const auto found = std::ranges::find(bspx, name, &std::pair<std::string, Bytes>::first);
    return found == bspx.end() ? Bytes() : found->second;
}

BspLumps find_bsp_lumps(Bytes file, Warnings& warnings) {
    if (identify(file) != FileKind::Bsp) throw wrong_kind(file, "a BSP map");
    ByteReader header(file, "the header");
    BspLumps lumps{};
    lumps.format = format_of(header.name(4));
    size_t end = 0;
    for (const LumpSlot& slot : kSlots) {
        const Bytes lump = lumps.*slot.lump = read_lump(header, file, slot.name);
        end = std::max(end, static_cast<size_t>(lump.data() - file.data()) + lump.size());
    }
    if (lumps.format == BspFormat::Bsp30) {
        // Blue Shift says version 30 too: only the contents tell.
        if (!holds_entities(lumps.entities) && holds_entities(lumps.planes)) {
            std::swap(lumps.entities, lumps.planes);
            lumps.format = BspFormat::BlueShift;
        } else {
            find_xash_lumps(header, file, lumps);
        }
    }
    if (lumps.format == BspFormat::Bsp29 && has_palettes(lumps.textures))
        lumps.format = BspFormat::EarlyHalfLife;
    // The games ignore BSPX, so a map is whole without it.
    if (const auto found = attempt([&] { find_bspx_lumps(file, end, lumps); }); !found) {
        lumps.bspx.clear();
        warnings.push_back(
            diagnose(Code::DamagedLight, "BSPX is ignored: {}", found.error().message));
    }
    return lumps;
}

Buffer join_bsp_lumps(const BspLumps& lumps) {
    Buffer file;
    // Fills in an offset and a length at `entry`.
    const auto add = [&](Bytes lump, size_t entry) {
        const std::array<uint32_t, 2> place{size_of(file), size_of(lump)};
        std::memcpy(&file[entry], place.data(), sizeof(place));
        file.insert(file.end(), lump.begin(), lump.end());
        file.resize((file.size() + 3) / 4 * 4);
    };
    if (lumps.format == BspFormat::Bsp2) {
        append(file, std::array{'B', 'S', 'P', '2'});
    } else {
        append<uint32_t>(file, lumps.format == BspFormat::Bsp29 ? 29 : 30);
    }
    file.resize(4 + 8 * std::size(kSlots));
    for (size_t i = 0; i < std::size(kSlots); ++i) add(lumps.*kSlots[i].lump, 4 + 8 * i);
    if (lumps.bspx.empty()) return file;

    append(file, std::array{'B', 'S', 'P', 'X'});
    append(file, size_of(lumps.bspx));
    std::vector<size_t> entries;
    for (const auto& [name, lump] : lumps.bspx) {
        append_name(file, name, 24);
        entries.push_back(file.size());
        append<uint64_t>(file, 0);
    }
    for (size_t i = 0; i < entries.size(); ++i) add(lumps.bspx[i].second, entries[i]);
    return file;
}

}  // namespace leafcast
