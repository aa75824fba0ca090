#include "leafcast/formats/studio.h"

#include <algorithm>
#include <bit>
#include <map>

#include "leafcast/base/limits.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/miptex.h"
#include "leafcast/formats/pvr.h"
#include "leafcast/formats/studio_parts.h"

namespace leafcast {
namespace {

void check_start(Bytes file, std::string_view magic, std::string_view wanted) {
    if (!as_text(file).starts_with(magic)) throw wrong_kind(file, wanted);
    if (const auto version = ByteReader(file.subspan(4), "the header").read<uint32_t>();
        version != 10) {
        refuse(Code::UnsupportedVersion, "it is a studio model of version {}{}; leafcast reads 10",
               version, version >= 25 && version < 100 ? ", from Source" : "");
    }
}

/// The header's own length is often wrong, and so is not used.
struct Header {
    explicit Header(Bytes bytes)
        : file((check_start(bytes, "IDST", "a studio model"), bytes)),
          fields(reader_at(file, 140, "the header")),
          bones(StudioTable::at(fields, file, 112, limits::kBones, "bones")),
          controllers(StudioTable::at(fields, file, 24, limits::kModelParts, "controllers")),
          hit_boxes(StudioTable::at(fields, file, 32, limits::kSequences, "hit boxes")),
          sequences(StudioTable::at(fields, file, 176, limits::kSequences, "sequences")),
          groups(StudioTable::at(fields, file, 104, limits::kModelParts, "sequence groups")),
          textures(StudioTable::at(fields, file, 80, limits::kSkins, "textures")),
          skin_slots((fields.take(4), read_count(fields, limits::kSkins, "skins in a family"))),
          families(StudioTable::at(fields, file, size_t{2} * skin_slots, limits::kModelParts,
                                   "skin families")),
          parts(StudioTable::at(fields, file, 76, limits::kModelParts, "body parts")),
          attachments(StudioTable::at(fields, file, 88, limits::kModelParts, "attachments")) {}

    Bytes file;
    ByteReader fields;
    // In the order of the fields.
    StudioTable bones, controllers, hit_boxes, sequences, groups, textures;
    uint32_t skin_slots;
    StudioTable families, parts, attachments;
};

/// From the name of a companion, which ends in `count` of `letters`.
std::string main_file(const std::string& stem, std::string_view letters, size_t count) {
    const bool fits = stem.size() > count &&
                      stem.find_first_not_of(letters, stem.size() - count) == std::string::npos;
    return fits ? stem.substr(0, stem.size() - count) + ".mdl" : "the model's main file";
}

vec3 read_place(ByteReader& record, std::string_view what, size_t index) {
    const auto place = record.read<vec3>();
    check_coordinates(vec4(place, 0), what, index);
    return place;
}

/// Half-Life's Dreamcast port puts a whole PVR file where the indices and palette would be.
FigureImage read_skin(ByteReader& pixels, const std::string& name, uint32_t width, uint32_t height,
                      Allowance& allowance) {
    if (const Bytes rest = ByteReader(pixels).take(pixels.remaining());
        as_text(rest).starts_with("GBIX")) {
        check_image_size(name, width, height);
        FigureImage image{name, width, height, {}, {}, Transparency::None, require(read_pvr(rest))};
        allowance.spend(image.true_color.pixels.size() / 4, "textures");
        return image;
    }
    FigureImage image = read_figure_image(pixels, name, width, height);
    allowance.spend(image.indices.size(), "textures");
    const Bytes palette = pixels.take(kPaletteBytes);
    image.palette.assign(palette.begin(), palette.end());
    return image;
}

/// The images and skin families of a main file or of a texture file.
void read_skins(const Header& header, FigureFile& model, Allowance& allowance) {
    std::vector<FigureImage> images;
    std::vector<Skin> skins;
    for (uint32_t i = 0; i < header.textures.count(); ++i) {
        ByteReader record = header.textures[i];
        const std::string name = record.name(64);
        const auto [flags, width, height, offset] = record.read<std::array<uint32_t, 4>>();
        ByteReader pixels = reader_at(header.file, offset, "a texture");
        FigureImage& image = images.emplace_back(read_skin(pixels, name, width, height, allowance));
        if ((flags & 64) != 0) image.transparency = Transparency::LastIndex;
        skins.push_back(
            {i, (flags & 1) != 0, (flags & 2) != 0, (flags & 4) != 0, (flags & 32) != 0});
    }

    std::vector<Skin> families;
    for (uint32_t i = 0; i < header.families.count(); ++i) {
        for (ByteReader family = header.families[i]; family.remaining() > 0;) {
            const auto texture = family.read<uint16_t>();
            check_index(texture, skins.size(), "skin family", i, "texture");
            families.push_back(skins[texture]);
        }
    }
    for (const FigureMesh& mesh : model.tables.meshes) {
        check_index(mesh.skin_slot, families.empty() ? 0 : header.skin_slots, "mesh",
                    static_cast<size_t>(&mesh - model.tables.meshes.data()), "skin");
    }
    model.images = std::move(images);
    model.tables.skins = std::move(families);
    model.tables.settings.skin_slots = std::max(header.skin_slots, 1U);
    for (uint32_t i = 0; i < skins.size(); ++i) model.materials.push_back({{i, 1}});
}

class StudioReader {
public:
    StudioReader(Bytes file, const std::string& stem, const CompanionReader& companion,
                 Warnings& warnings)
        : header_(file), stem_(stem), companion_(companion), warnings_(warnings) {}

    FigureFile read() && {
        if (header_.bones.count() == 0) {
            if (header_.textures.count() == 0) refuse(Code::BadValue, "the model has no bones");
            refuse(Code::OnlyACompanion, "it holds only the textures of a model: open {}",
                   main_file(stem_, "tT", 1));
        }
        allowance_.add_file(header_.file);
        model_.format = "MDL v10";
        for (uint32_t i = 0; i < header_.bones.count(); ++i) read_bone(header_.bones[i], i);
        for (uint32_t i = 0; i < header_.controllers.count(); ++i)
            read_controller(header_.controllers[i], i);
        for (uint32_t i = 0; i < header_.hit_boxes.count(); ++i)
            read_hit_box(header_.hit_boxes[i], i);
        for (uint32_t i = 0; i < header_.attachments.count(); ++i)
            read_attachment(header_.attachments[i], i);
        read_studio_bodies(header_.file, header_.parts, model_, allowance_);
        read_textures();
        for (uint32_t i = 0; i < header_.sequences.count(); ++i)
            read_sequence(header_.sequences[i], i);
        for (const auto& [number, group] : groups_) {
            if (!group.lost.empty())
                warn(suffix_of(number), "the sequences " + joined(group.lost, ", "), group.cause);
        }
        return std::move(model_);
    }

private:
    struct Group {
        Buffer bytes;
        std::string cause;  ///< why it cannot be used
        std::vector<std::string> lost;
    };

    static std::string suffix_of(uint32_t group) { return formatted("{:02}.mdl", group); }

    void warn(const std::string& suffix, const std::string& lost, const std::string& cause) {
        warnings_.push_back(diagnose(Code::MissingCompanion, "{}{}: {}; {}.mdl is shown without {}",
                                     stem_, suffix, cause, stem_, lost));
    }

    uint32_t read_bone_number(ByteReader& record, std::string_view user, size_t index) const {
        const auto bone = record.read<uint32_t>();
        check_index(bone, header_.bones.count(), user, index, "bone");
        return bone;
    }

    void read_bone(ByteReader record, uint32_t index) {
        model_.names.bones.push_back(record.name(32));
        Bone& bone = tables_.bones.emplace_back();
        bone.parent = record.read<uint32_t>();
        if (bone.parent != kNone && bone.parent >= index) {
            refuse(Code::BadTree, "bone {} has the parent {}, which is not an earlier bone", index,
                   bone.parent);
        }
        record.take(28);  // flags; and its controllers, which name their bones themselves
        bone.rest = record.read<decltype(bone.rest)>();
        bone.scale = record.read<decltype(bone.scale)>();
        for (size_t i = 0; i < kBoneChannels; ++i)
            check_coordinates({bone.rest[i], bone.scale[i], 0, 0}, "bone", index);
    }

    void read_controller(ByteReader record, uint32_t index) {
        constexpr uint32_t kWraps = 0x8000;
        const uint32_t bone = read_bone_number(record, "controller", index);
        const auto type = record.read<uint32_t>();  // a bit for its channel
        const auto range = record.read<vec2>();
        check_coordinates(vec4(range, 0, 0), "controller", index);
        record.take(4);  // the byte that leaves the bone at rest
        const auto input = record.read<uint32_t>();
        const auto channel = static_cast<uint32_t>(std::countr_zero(type));
        if (channel >= kBoneChannels) return;  // of a kind that no game applies
        tables_.controllers.push_back({bone, channel, std::min(input, kControllerInputs - 1),
                                       range[0], range[1], (type & kWraps) != 0});
    }

    void read_hit_box(ByteReader record, uint32_t index) {
        tables_.hit_boxes.push_back(
            {read_bone_number(record, "hit box", index),
             record.read<int32_t>(),
             {read_place(record, "hit box", index), read_place(record, "hit box", index)}});
    }

    void read_attachment(ByteReader record, uint32_t index) {
        model_.names.attachments.push_back(record.name(32));
        record.take(4);  // a type, never used
        tables_.attachments.push_back({read_bone_number(record, "attachment", index),
                                       read_place(record, "attachment", index)});
    }

    void read_textures() {
        if (header_.textures.count() > 0) return read_skins(header_, model_, allowance_);
        if (tables_.meshes.empty()) return;
        const Result<void> outcome = attempt([&] {
            const Buffer file = require(companion_("T.mdl"));
            allowance_.add_file(file);
            read_skins(Header(file), model_, allowance_);
        });
        if (!outcome) warn("T.mdl", "its textures", outcome.error().message);
    }

    Range read_events(const StudioTable& events) {
        const Range range{size_of(tables_.events), events.count()};
        check_limit(range.end(), limits::kModelTriangles, "events");
        for (uint32_t i = 0; i < events.count(); ++i) {
            ByteReader record = events[i];
            Event& event = tables_.events.emplace_back();
            event.frame = record.read<uint32_t>();
            event.code = record.read<int32_t>();
            record.take(4);  // a type, never used
            record.name(64).copy(event.options.data(), event.options.size() - 1);
        }
        return range;
    }

    void read_sequence(ByteReader record, uint32_t index) {
        model_.names.sequences.push_back(record.name(32));
        Sequence& sequence = tables_.sequences.emplace_back();
        const auto rate = record.read<float>();
        sequence.frames_per_second = rate > 0 ? std::min(rate, 1000.0F) : 0;
        sequence.loops = (record.read<uint32_t>() & 1) != 0;
        model_.activities.push_back(std::max(record.read<int32_t>(), 0));
        record.take(4);  // its weight among those of its activity
        sequence.events =
            read_events(StudioTable::at(record, header_.file, 76, limits::kFrames, "events"));
        sequence.frames = std::max(read_count(record, limits::kFrames, "frames"), 1U);
        record.take(8);  // pivots, never used
        sequence.held_axes = record.read<uint32_t>() & 7;
        sequence.held_bone = read_bone_number(record, "sequence", index);
        record.take(44);  // its walking speed; and bounds, which tools leave wrong
        // Four blends are a square, and so are Counter-Strike's nine.
        const auto blends =
            static_cast<uint8_t>(std::max(read_count(record, limits::kBlends, "blends"), 1U));
        const uint8_t rows = blends == 4 ? 2 : blends == 9 ? 3 : 1;
        sequence.blends = {static_cast<uint8_t>(blends / rows), rows};
        const auto offset = record.read<uint32_t>();
        record.take(28);  // what its blends stand for in the game's code
        const auto group = record.read<uint32_t>();
        if (group == 0)
            return read_studio_motion(header_.file, offset, sequence, tables_, allowance_);
        check_index(group, header_.groups.count(), "sequence", index, "sequence group");
        read_motion_from(group, offset, sequence);
    }

    void read_motion_from(uint32_t number, uint32_t offset, Sequence& sequence) {
        const auto [entry, fresh] = groups_.try_emplace(number);
        Group& group = entry->second;
        const Result<void> outcome = attempt([&, first_use = fresh] {
            if (first_use) {
                Buffer bytes = require(companion_(suffix_of(number)));
                check_start(bytes, "IDSQ", "a studio model's sequences");
                allowance_.add_file(bytes);
                group.bytes = std::move(bytes);
            }
            read_studio_motion(group.bytes, offset, sequence, tables_, allowance_);
        });
        if (outcome) return;
        if (group.lost.empty()) group.cause = outcome.error().message;
        group.lost.push_back(model_.names.sequences.back());
    }

    Header header_;
    const std::string& stem_;
    const CompanionReader& companion_;
    Warnings& warnings_;
    FigureFile model_;
    FigureTables<Vector>& tables_ = model_.tables;
    std::map<uint32_t, Group> groups_;
    Allowance allowance_;
};

}  // namespace

Result<FigureFile> read_studio_model(Bytes file, const std::string& stem,
                                     const CompanionReader& companion, Warnings& warnings) {
    return attempt([&] {
        if (as_text(file).starts_with("IDSQ")) {
            refuse(Code::OnlyACompanion, "it holds only sequences of a model: open {}",
                   main_file(stem, "0123456789", 2));
        }
        return StudioReader(file, stem, companion, warnings).read();
    });
}

}  // namespace leafcast
