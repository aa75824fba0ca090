#include "leafcast/formats/studio.h"

#include <algorithm>
#include <bit>
#include <glm/gtc/packing.hpp>
#include <map>

#include "leafcast/core/limits.h"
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
    Header(Bytes bytes, Losses& losses)
        : file((check_start(bytes, "IDST", "a studio model"), bytes)),
          fields(reader_at(file, 136, "the header")),
          flags(fields.read<uint32_t>()),
          bones(StudioTable::at(fields, file, 112, limits::kBones, "bones")),
          controllers(
              StudioTable::if_sound(fields, file, 24, limits::kModelParts, "controllers", losses)),
          hit_boxes(
              StudioTable::if_sound(fields, file, 32, limits::kSequences, "hit boxes", losses)),
          sequences(StudioTable::at(fields, file, 176, limits::kSequences, "sequences")),
          groups(StudioTable::if_sound(fields, file, 104, limits::kModelParts, "sequence groups",
                                       losses)),
          textures(StudioTable::at(fields, file, 80, limits::kSkins, "textures")),
          skin_slots((fields.take(4), read_count(fields, limits::kSkins, "skins in a family"))),
          families(StudioTable::at(fields, file, size_t{2} * skin_slots, limits::kModelParts,
                                   "skin families")),
          parts(StudioTable::at(fields, file, 76, limits::kModelParts, "body parts")),
          attachments(StudioTable::if_sound(fields, file, 88, limits::kModelParts, "attachments",
                                            losses)) {}

    Bytes file;
    ByteReader fields;
    // In the order of the fields.
    uint32_t flags;
    StudioTable bones, controllers, hit_boxes, sequences, groups, textures;
    uint32_t skin_slots;
    StudioTable families, parts, attachments;
};

/// Names a model's main file from the stem of a companion, which ends in `count` of `letters`.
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
ModelImage read_skin(ByteReader& pixels, const std::string& name, uint32_t width, uint32_t height,
                     Allowance& allowance) {
    if (const Bytes rest = ByteReader(pixels).take(pixels.remaining());
        as_text(rest).starts_with("GBIX")) {
        check_image_size(name, width, height);
        ModelImage image{name, width, height, {}, {}, Transparency::None, require(read_pvr(rest))};
        allowance.spend(image.true_color.pixels.size() / 4, "textures");
        return image;
    }
    ModelImage image = read_model_image(pixels, name, width, height);
    allowance.spend(image.indices.size(), "textures");
    const Bytes palette = pixels.take(kPaletteBytes);
    image.palette.assign(palette.begin(), palette.end());
    return image;
}

/// Xash's compiler may store corners as half floats, in repeats of the skin. Ours are in texels.
void turn_halves_to_texels(std::span<MeshCorner> corners, const ModelImage& skin) {
    const auto texel = [](int16_t half, uint32_t size) {
        const float place =
            glm::unpackHalf1x16(static_cast<uint16_t>(half)) * static_cast<float>(size);
        return static_cast<int16_t>(
            std::isnan(place) ? 0 : std::clamp<float>(std::round(place), INT16_MIN, INT16_MAX));
    };
    for (MeshCorner& corner : corners) {
        corner.s = texel(corner.s, skin.width);
        corner.t = texel(corner.t, skin.height);
    }
}

/// The images and skin families of a main file or of a texture file.
void read_skins(const Header& header, ModelFile& model, Allowance& allowance, Losses& losses) {
    constexpr uint32_t kHalfFloats = 1U << 31;
    std::vector<bool> has_halves;
    std::vector<ModelImage> images;
    std::vector<Skin> skins;
    for (uint32_t i = 0; i < header.textures.count(); ++i) {
        ByteReader record = header.textures[i];
        const std::string name = record.name(64);
        const auto [flags, width, height, offset] = record.read<std::array<uint32_t, 4>>();
        ModelImage& image = images.emplace_back(ModelImage{name, 0, 0, {}, {}});
        losses.spare([&, size = glm::uvec2(width, height), at = offset] {
            ByteReader pixels = reader_at(header.file, at, "a texture");
            image = read_skin(pixels, name, size.x, size.y, allowance);
        });
        has_halves.push_back((flags & kHalfFloats) != 0);
        if ((flags & 64) != 0) image.transparency = Transparency::LastIndex;
        skins.push_back(
            {i, (flags & 1) != 0, (flags & 2) != 0, (flags & 4) != 0, (flags & 32) != 0});
    }

    if (skins.empty()) refuse(Code::BadValue, "it has no textures");
    std::vector<Skin> families;
    for (uint32_t i = 0; i < header.families.count(); ++i) {
        for (ByteReader family = header.families[i]; family.remaining() > 0;) {
            const auto texture = family.read<uint16_t>();
            const bool is_there = losses.spare(
                [&] { check_index(texture, skins.size(), "skin family", i, "texture"); });
            families.push_back(skins[is_there ? texture : 0]);
        }
    }
    const uint32_t slots = families.empty() ? 1 : header.skin_slots;
    if (families.empty()) families.push_back(skins[0]);
    for (ModelMesh& mesh : model.tables.meshes) {
        // The engines run on into the next family, whose textures are as a rule the same.
        losses.spare([&] {
            check_index(mesh.skin_slot, slots, "mesh",
                        static_cast<size_t>(&mesh - model.tables.meshes.data()), "skin");
        });
        mesh.skin_slot %= slots;
        if (const uint32_t image = families[mesh.skin_slot].material; has_halves[image])
            turn_halves_to_texels(
                std::span(model.tables.corners).subspan(mesh.corners.first, mesh.corners.count),
                images[image]);
    }
    model.images = std::move(images);
    model.tables.skins = std::move(families);
    model.tables.settings.skin_slots = slots;
    for (uint32_t i = 0; i < skins.size(); ++i) model.materials.push_back({{i, 1}});
}

class StudioReader {
public:
    StudioReader(Bytes file, const std::string& stem, const CompanionReader& companion,
                 Warnings& warnings)
        : header_(file, losses_), stem_(stem), companion_(companion), warnings_(warnings) {}

    ModelFile read() && {
        model_.format = "MDL v10";
        if (header_.bones.count() == 0) {
            // Mods hide things with a model that is empty on purpose.
            if (header_.textures.count() == 0 || !lower_case(stem_).ends_with('t'))
                return std::move(model_);
            refuse(Code::OnlyACompanion, "it holds only the textures of a model: open {}",
                   main_file(stem_, "tT", 1));
        }
        allowance_.add_file(header_.file);
        for (uint32_t i = 0; i < header_.bones.count(); ++i) read_bone(header_.bones[i], i);
        for (uint32_t i = 0; i < header_.controllers.count(); ++i)
            losses_.spare([&] { read_controller(header_.controllers[i], i); });
        for (uint32_t i = 0; i < header_.hit_boxes.count(); ++i)
            losses_.spare([&] { read_hit_box(header_.hit_boxes[i], i); });
        for (uint32_t i = 0; i < header_.attachments.count(); ++i)
            read_attachment(header_.attachments[i], i);
        read_studio_bodies(header_.file, header_.parts, pose_to_bone(), model_, allowance_,
                           losses_);
        read_textures();
        for (uint32_t i = 0; i < header_.sequences.count(); ++i)
            read_sequence(header_.sequences[i], i);
        for (const auto& [number, group] : groups_) {
            if (!group.lost.empty())
                warn(suffix_of(number), "the sequences " + joined(group.lost, ", "), group.cause);
        }
        losses_.tell(stem_, warnings_);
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
        for (size_t i = 0; i < kBoneChannels; ++i) {
            check_coordinates(vec4(bone.rest[i]), "bone", index);
            // Compilers leave junk in the scale of a channel that no sequence moves.
            if (!are_coordinates(vec4(bone.scale[i]))) bone.scale[i] = 0;
        }
    }

    /// Reads the inverse bind matrices of a model with Xash's weights, which has them in a second
    /// table of bones after the first. Other models have none.
    std::vector<Transform> pose_to_bone() {
        constexpr uint32_t kBoneInfoAndWeights = 3U << 30;
        if ((header_.flags & kBoneInfoAndWeights) != kBoneInfoAndWeights) return {};
        const uint32_t count = header_.bones.count();
        const auto offset = reader_at(header_.file, 144, "the header").read<uint32_t>();
        const StudioTable table(header_.file, count, offset + 112 * count, 128, limits::kBones,
                                "bones' poses");
        std::vector<Transform> matrices;
        for (uint32_t i = 0; i < count; ++i) {
            const auto rows = table[i].read<std::array<vec4, 3>>();
            const auto column = [&](int at) { return vec3(rows[0][at], rows[1][at], rows[2][at]); };
            matrices.push_back({column(0), column(1), column(2), column(3)});
        }
        warnings_.push_back(
            diagnose(Code::NotShown,
                     "{}.mdl has bone weights: each point follows only its heaviest bone", stem_));
        return matrices;
    }

    void read_controller(ByteReader record, uint32_t index) {
        constexpr uint32_t kWraps = 0x8000;
        if (ByteReader(record).read<uint32_t>() == kNone)
            return;  // one that the compiler did not use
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
        // Events go by an attachment's number, so a damaged one keeps its place.
        Attachment& attachment = tables_.attachments.emplace_back(Attachment{0, vec3(0)});
        losses_.spare([&] {
            attachment = {read_bone_number(record, "attachment", index),
                          read_place(record, "attachment", index)};
        });
    }

    void read_textures() {
        if (header_.textures.count() > 0) return read_skins(header_, model_, allowance_, losses_);
        if (tables_.meshes.empty()) return;
        const Result<void> outcome = attempt([&] {
            const Buffer file = require(companion_("T.mdl"));
            allowance_.add_file(file);
            Losses of_other_tables;
            Losses its_own;
            read_skins(Header(file, of_other_tables), model_, allowance_, its_own);
            its_own.tell(stem_ + "T", warnings_);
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
        sequence.events = read_events(
            StudioTable::if_sound(record, header_.file, 76, limits::kFrames, "events", losses_));
        sequence.frames = std::max(read_count(record, limits::kFrames, "frames"), 1U);
        record.take(8);  // pivots, never used
        sequence.held_axes = record.read<uint32_t>() & 7;
        // With no axis to hold, the games never read the bone, and Xash's compiler has another use
        // for it.
        if (const auto bone = record.read<uint32_t>(); bone < header_.bones.count()) {
            sequence.held_bone = bone;
        } else {
            sequence.held_axes = 0;
        }
        const auto stride = record.read<vec3>();
        model_.strides.push_back(length(stride) < limits::kCoordinate ? stride : vec3(0));
        record.take(32);  // bounds, which tools leave wrong
        // Four blends are a square, and so are Counter-Strike's nine.
        const auto blends =
            static_cast<uint8_t>(std::max(read_count(record, limits::kBlends, "blends"), 1U));
        const uint8_t rows = blends == 4 ? 2 : blends == 9 ? 3 : 1;
        sequence.blends = {static_cast<uint8_t>(blends / rows), rows};
        const auto offset = record.read<uint32_t>();
        record.take(28);  // what its blends stand for in the game's code
        const auto group = record.read<uint32_t>();
        losses_.spare([&] {
            if (group == 0)
                return read_studio_motion(header_.file, offset, sequence, tables_, allowance_);
            check_index(group, header_.groups.count(), "sequence", index, "sequence group");
            read_motion_from(group, offset, sequence);
        });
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

    Losses losses_;
    Header header_;
    const std::string& stem_;
    const CompanionReader& companion_;
    Warnings& warnings_;
    ModelFile model_;
    ModelTables<Vector>& tables_ = model_.tables;
    std::map<uint32_t, Group> groups_;
    Allowance allowance_;
};

}  // namespace

Result<ModelFile> read_studio_model(Bytes file, const std::string& stem,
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
