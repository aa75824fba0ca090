#include "leafcast/compile/notes.h"

namespace leafcast::compiler {
namespace {

/// Calls `visit` with each of the fields that are kept. They are plain records, or lists of such.
template <class Record>
void for_fields_of(Record& record, auto& visit) {
    using Kind = std::remove_const_t<Record>;
    const auto each = [&](auto&... fields) { (visit(fields), ...); };
    if constexpr (std::is_same_v<Kind, Notes>) {
        each(record.prints.seeds, record.prints.stage, record.shape, record.light.outlooks,
             record.light.direct.sources, record.light.direct.faces);
    } else if constexpr (std::is_same_v<Kind, Shape>) {
        auto& bsp = record.bsp;
        each(bsp.planes, bsp.vertices, bsp.corners, bsp.faces, bsp.nodes, bsp.leaves,
             bsp.leaf_faces, bsp.clip_nodes, bsp.models, bsp.vis_leaves, record.vis,
             record.face_lightings, record.blanks);
    } else if constexpr (std::is_same_v<Kind, LightStage::Blank>) {
        each(record.winding, record.model, record.lighting);
    } else if constexpr (std::is_same_v<Kind, Outlook>) {
        each(record.places, record.links, record.styled_links, record.reach);
    } else if constexpr (std::is_same_v<Kind, DirectSums>) {
        each(record.is_known, record.styles);
    } else {
        static_assert(std::is_same_v<Kind, DirectSums::Style>);
        each(record.style, record.values);
    }
}

template <class Record>
constexpr bool kIsPlain = std::is_trivially_copyable_v<Record>;

/// Hands the bytes of all that is kept to `take`, in turn.
template <class Take>
struct NoteWriter {
    Take take;

    template <class Record>
    void operator()(const Record& record) {
        if constexpr (kIsPlain<Record>) {
            take(std::as_bytes(std::span(&record, 1)));
        } else if constexpr (!std::ranges::range<Record>) {
            for_fields_of(record, *this);
        } else if constexpr (kIsPlain<typename Record::value_type>) {
            (*this)(size_of(record));
            take(std::as_bytes(std::span(record)));
        } else {
            (*this)(size_of(record));
            for (const auto& each : record) (*this)(each);
        }
    }
};

struct NoteReader {
    ByteReader in;

    template <class Record>
    void operator()(Record& record) {
        if constexpr (kIsPlain<Record>) {
            record = in.read<Record>();
        } else if constexpr (!std::ranges::range<Record>) {
            for_fields_of(record, *this);
        } else if constexpr (kIsPlain<typename Record::value_type>) {
            const Bytes bytes = in.take(in.read<uint32_t>() * sizeof(record[0]));
            record.resize(bytes.size() / sizeof(record[0]));
            std::ranges::copy(bytes, reinterpret_cast<uint8_t*>(record.data()));
        } else {
            record.resize(in.read<uint32_t>());
            for (auto& each : record) (*this)(each);
        }
    }
};

/// The checksum of the notes. They start with the shape's fingerprint, and then this.
std::string seal_of(Bytes body) {
    Digest digest;
    digest.add_all(body);
    return digest.sum();
}

void write_fields(const Notes& notes, auto take) {
    NoteWriter<decltype(take)>{take}(notes);
}

}  // namespace

Buffer write_notes(const Notes& notes) {
    size_t size = 2 * Digest::kLetters;
    write_fields(notes, [&](std::span<const std::byte> part) { size += part.size(); });
    Buffer bytes(2 * Digest::kLetters);
    bytes.reserve(size);
    write_fields(notes, [&](std::span<const std::byte> part) {
        const auto* first = reinterpret_cast<const uint8_t*>(part.data());
        bytes.insert(bytes.end(), first, first + part.size());
    });
    std::ranges::copy(notes.prints.shape + seal_of(Bytes(bytes).subspan(2 * Digest::kLetters)),
                      bytes.begin());
    return bytes;
}

std::optional<Notes> read_notes(Bytes bytes, std::string_view shape) {
    if (bytes.size() < 2 * Digest::kLetters || !as_text(bytes).starts_with(shape))
        return std::nullopt;
    const Bytes body = bytes.subspan(2 * Digest::kLetters);
    if (as_text(bytes).substr(Digest::kLetters, Digest::kLetters) != seal_of(body))
        return std::nullopt;
    std::optional<Notes> notes(std::in_place);
    NoteReader{{body, "the notes"}}(*notes);
    notes->shape.bsp.vis = notes->shape.vis;
    return notes;
}

}  // namespace leafcast::compiler
