#include "leafcast/web/parcel.h"

#include <set>

#include "leafcast/base/valid_text.h"
#include "leafcast/leaf/leaf_file.h"
#include "leafcast/runtime/state.h"

namespace leafcast::web {
namespace {

/// The start of a parcel. After it come the names of a model's sequences, parts and shapes; the
/// Stretches; and a `.leaf`.
struct ParcelHeader {
    static constexpr uint32_t kVersion = 1;

    uint32_t version = kVersion;
    uint32_t is_model = 0, is_framed = 0, has_overview = 0;
    Overview overview{};
};

constexpr std::array kNameLists{&ModelNames::sequences, &ModelNames::parts, &ModelNames::shapes};

/// Records in the `.leaf` that are stored transposed.
struct Stretch {
    uint32_t start = 0, size = 0;
    uint32_t record_bytes = 0;
    uint32_t are_texels = 0;
};

/// The tables of records, and the textures that have no palette.
std::vector<Stretch> stretches_in(std::span<const std::byte> block) {
    std::vector<Stretch> stretches;
    ByteReader in({reinterpret_cast<const uint8_t*>(block.data()), block.size()}, "the level");
    const auto directory = in.read<DirectoryHeader>();
    if (directory.mark != DirectoryHeader::kMark) return stretches;
    constexpr uint32_t kBlock = sizeof(LeafHeader);
    for (uint32_t i = 0; i < directory.entries; ++i) {
        const auto entry = in.read<TableEntry>();
        if (entry.record_bytes >= 4 && entry.tag != TableTag("PALE"))
            stretches.push_back(
                {kBlock + entry.offset, entry.count * entry.record_bytes, entry.record_bytes});
        if (entry.tag != TableTag("TEXL")) continue;
        for (const Texture& texture : Level::in(block).textures) {
            if (texture.first_color == kNone)
                stretches.push_back({kBlock + entry.offset + texture.first_texel,
                                     4 * texture.width * texture.height, 4, 1});
        }
    }
    return stretches;
}

enum class Way { There, Back };

/// Puts each record's first bytes together, then their second and so on, each as its difference
/// from the one before; or undoes that.
void transpose(std::span<uint8_t> table, size_t stride, Way way) {
    const Buffer source(table.begin(), table.end());
    size_t next = 0;
    for (size_t lane = 0; lane < std::min(stride, table.size()); ++lane) {
        uint8_t last = 0;
        for (size_t at = lane; at < table.size(); at += stride, ++next) {
            if (way == Way::There) {
                table[next] = static_cast<uint8_t>(source[at] - std::exchange(last, source[at]));
            } else {
                table[at] = last = static_cast<uint8_t>(last + source[next]);
            }
        }
    }
}

/// Red and blue mostly rise and fall with green, so only their differences from it are kept.
void relate_to_green(std::span<uint8_t> texels, Way way) {
    for (size_t at = 0; at + 4 <= texels.size(); at += 4) {
        const int green = way == Way::There ? -texels[at + 1] : texels[at + 1];
        for (const size_t other : {at, at + 2})
            texels[other] = static_cast<uint8_t>(texels[other] + green);
    }
}

void rearrange(std::span<uint8_t> leaf, const Stretch& stretch, Way way) {
    if (stretch.start > leaf.size() || stretch.size > leaf.size() - stretch.start) return;
    const std::span<uint8_t> table = leaf.subspan(stretch.start, stretch.size);
    if (stretch.are_texels != 0 && way == Way::There) relate_to_green(table, way);
    transpose(table, std::min(stretch.record_bytes, stretch.size), way);
    if (stretch.are_texels != 0 && way == Way::Back) relate_to_green(table, way);
}

void append_names(Buffer& parcel, const std::vector<std::string>& names) {
    append(parcel, size_of(names));
    for (const std::string& name : names) {
        append(parcel, size_of(name));
        parcel.insert(parcel.end(), name.begin(), name.end());
    }
}

std::vector<std::string> read_names(ByteReader& in) {
    std::vector<std::string> names;
    for (auto left = in.read<uint32_t>(); left > 0; --left)
        names.emplace_back(as_text(in.take(in.read<uint32_t>())));
    return names;
}

/// Refuses a damaged overview, which the checksum of the `.leaf` does not cover.
Overview checked(const Overview& overview) {
    for (const vec3 point : {overview.bounds.min, overview.bounds.max, vec3(overview.cut)}) {
        if (!all(lessThanEqual(abs(point), vec3(2 * limits::kCoordinate))))
            refuse(Code::BadValue, "its overview is damaged");
    }
    return overview;
}

}  // namespace

Buffer pack_parcel(const CookedInput& input) {
    Buffer parcel;
    append(parcel, ParcelHeader{.is_model = input.model.has_value(),
                                .is_framed = input.is_framed,
                                .has_overview = input.overview.has_value(),
                                .overview = input.overview.value_or(Overview())});
    const ModelNames names = input.model.value_or(ModelNames());
    for (const auto list : kNameLists) append_names(parcel, names.*list);
    Buffer leaf = write_leaf(input.block);
    const std::vector<Stretch> stretches = stretches_in(input.block);
    append(parcel, size_of(stretches));
    // The last first, so that the way back is in order. Textures may share their texels.
    for (size_t i = stretches.size(); i-- > 0;) rearrange(leaf, stretches[i], Way::There);
    for (const Stretch& stretch : stretches) append(parcel, stretch);
    parcel.insert(parcel.end(), leaf.begin(), leaf.end());
    return parcel;
}

Result<CookedInput> unpack_parcel(Bytes parcel) {
    return attempt([&] {
        ByteReader in(parcel, "the level");
        const auto header = in.read<ParcelHeader>();
        if (header.version != ParcelHeader::kVersion)
            refuse(Code::UnsupportedVersion, "another version of leafcast published it");
        ModelNames names;
        for (const auto list : kNameLists) names.*list = read_names(in);
        std::vector<Stretch> stretches;
        for (auto left = in.read<uint32_t>(); left > 0; --left)
            stretches.push_back(in.read<Stretch>());
        const Bytes rest = in.take(in.remaining());
        Buffer leaf(rest.begin(), rest.end());
        for (const Stretch& stretch : stretches) rearrange(leaf, stretch, Way::Back);

        CookedInput input{require(read_leaf(leaf))};
        const Level level = Level::in(input.block);
        input.camera = start_camera(level);
        if (header.is_model != 0 && !level.actors.empty()) input.model = std::move(names);
        input.is_framed = input.model && header.is_framed != 0;
        if (header.has_overview != 0) input.overview = checked(header.overview);
        return input;
    });
}

std::string title_of(const Level& level) {
    constexpr size_t kLongest = 200;
    std::string title(
        level.map_entities.empty() ? "" : level.value_of(0, "message").substr(0, kLongest));
    // Quake's font has each letter again in the upper half, in another colour.
    if (level.settings->game == Game::Quake && valid_text(title) != title) {
        for (char& letter : title) letter &= 0x7f;
    }
    for (size_t at = 0; (at = title.find("\\n", at)) != std::string::npos;)
        title[at] = title[at + 1] = ' ';
    std::ranges::replace_if(
        title, [](char letter) { return static_cast<uint8_t>(letter) < ' '; }, ' ');
    return printable(valid_text(joined(split(title, " "), " ")));
}

std::vector<std::string> exits_of(const Level& level) {
    std::set<std::string> maps;
    for (const Exit& exit : level.game_entities.exits)
        maps.insert(lower_case(level.game_entities.text_of(exit.map)));
    return {maps.begin(), maps.end()};
}

}  // namespace leafcast::web
