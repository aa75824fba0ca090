#include "leafcast/cook/level_checks.h"

namespace leafcast {
namespace {

/// `steps` is how many more runs may be looked at, since tracks may share them.
void check_motion(const RecordCheck& check, const Figure& figure, const Sequence& sequence,
                  uint64_t& steps) {
    const uint64_t joints = uint64_t{sequence.blends[0]} * sequence.blends[1] * figure.bones.size();
    check.that(sequence.first + joints * kBoneChannels <= figure.motion.size(), "place");
    for (size_t i = 0; i < joints * kBoneChannels; ++i) {
        check.that(steps-- > 0, "track");
        const auto bytes = static_cast<uint16_t>(figure.motion[sequence.first + i]);
        size_t at = sequence.first + i - i % kBoneChannels + bytes / 2;
        for (uint32_t covered = 0; bytes != 0 && covered < sequence.frames;) {
            check.that(at < figure.motion.size() && steps-- > 0, "track");
            const auto run = static_cast<uint16_t>(figure.motion[at]);
            at += 1U + run % 256U;
            covered += run / 256U;
            check.that(run >= 256 && at <= figure.motion.size(), "track");
        }
    }
}

void check_skeleton(const Figure& figure, uint64_t& steps) {
    const bool morphed = figure.settings.kind == FigureKind::Morphed;
    check_each(figure.bones, "bone", [&](const RecordCheck& check, const Bone& bone) {
        check.that(bone.parent == kNone || bone.parent < &bone - figure.bones.data(), "parent");
        check.numbers(bone.rest, bone.scale);
        check.box(bone.bounds);
    });
    check_each(figure.controllers, "controller",
               [](const RecordCheck& check, const Controller& controller) {
                   check.that(
                       controller.channel < kBoneChannels && controller.input < kControllerInputs,
                       "channel");
                   check.numbers(controller.start, controller.end);
                   check.flags(controller.wraps);
               });
    check_each(figure.attachments, "attachment",
               [&](const RecordCheck& check, const Attachment& each) {
                   check.index(each.bone, figure.bones, "bone");
               });
    check_each(figure.hit_boxes, "hit box", [&](const RecordCheck& check, const HitBox& each) {
        check.index(each.bone, figure.bones, "bone");
    });
    check_each(figure.events, "event", [](const RecordCheck& check, const Event& event) {
        check.that(std::ranges::count(event.options, 0) > 0, "text");
    });
    check_each(
        figure.sequences, "sequence", [&](const RecordCheck& check, const Sequence& sequence) {
            check.numbers(sequence.frames_per_second);
            check.flags(sequence.loops);
            check.range(sequence.events, figure.events, "event");
            check.that(sequence.frames - 1 < limits::kFrames &&
                           sequence.blends[0] - 1U < limits::kBlends &&
                           sequence.blends[1] - 1U < limits::kBlends,
                       "length");
            if (morphed) {
                check.that(
                    (uint64_t{sequence.first} + sequence.frames) * figure.shapes[0].points.count <=
                        figure.poses.size(),
                    "pose");
            } else if (sequence.first != kNone) {
                check_motion(check, figure, sequence, steps);
            }
        });
}

void check_rig(const Figure& figure, const RigView& rig) {
    check_each(rig.joints, "joint", [&](const RecordCheck& check, const RigJoint& joint) {
        check.that(joint.parent == kNone || joint.parent < &joint - rig.joints.data(), "parent");
        check.numbers(joint.rest);
        check.box(joint.bounds);
    });
    check_each(figure.sequences, "sequence",
               [&](const RecordCheck& check, const Sequence& sequence) {
                   check.that(sequence.frames_per_second > 0 &&
                                  rig.sequence_tracks.size() == figure.sequences.size(),
                              "speed or track");
               });
    check_each(rig.sequence_tracks, "sequence", [&](const RecordCheck& check, Range tracks) {
        check.range(tracks, rig.tracks, "track");
    });
    check_each(rig.tracks, "track", [&](const RecordCheck& check, const RigTrack& track) {
        for (const Range keys : track.keys) {
            check.range(keys, rig.keys, "key");
            check.that(keys.count > 0, "key");
        }
    });
    check_each(rig.keys, "key",
               [](const RecordCheck& check, const RigKey& key) { check.numbers(key); });
    check_each(rig.points, "point", [&](const RecordCheck& check, const RigPoint& point) {
        check.numbers(point.position, point.uv);
        for (const uint16_t joint : point.joints) check.index(joint, rig.joints, "joint");
    });
}

void check_points(const RecordCheck& check, const Figure& figure, const RigView& rig,
                  Range points) {
    switch (figure.settings.kind) {
    case FigureKind::Skinned: return check.range(points, figure.points, "point");
    case FigureKind::Rigged: return check.range(points, rig.points, "point");
    default:
        return check.that(points.first == 0, "point");  // their count is checked with the poses
    }
}

/// The runtime takes these for granted.
bool has_what_its_kind_needs(const Figure& figure) {
    switch (figure.settings.kind) {
    case FigureKind::Sprite: return !figure.sprite_frames.empty();
    case FigureKind::Rigged: return figure.bones.empty();
    case FigureKind::Skinned: return !figure.bones.empty();
    default: return figure.shapes.size() == 1 && !figure.sequences.empty();
    }
}

void check_shapes(const Level& level, const Figure& figure, const RigView& rig, uint64_t& steps) {
    const bool skinned = figure.settings.kind == FigureKind::Skinned;
    check_each(figure.parts, "body part", [&](const RecordCheck& check, const BodyPart& part) {
        check.range(part.shapes, figure.shapes, "shape");
        check.that(part.base > 0 && part.shapes.count > 0, "shape");
    });
    check_each(figure.points, "point", [&](const RecordCheck& check, const SkinnedPoint& point) {
        check.numbers(point.position);
        check.index(point.bone, figure.bones, "bone");
    });
    check_each(figure.skins, "skin", [&](const RecordCheck& check, const Skin& skin) {
        check.index(skin.material, level.materials, "material");
        check.flags(skin.flat, skin.chrome, skin.fullbright, skin.additive);
        check.that(skinned || !skin.chrome, "chrome");
    });
    check_each(figure.shapes, "shape", [&](const RecordCheck& check, const BodyShape& shape) {
        check_points(check, figure, rig, shape.points);
        check.range(shape.meshes, figure.meshes, "mesh");
        check.index_or_none(shape.simpler, figure.shapes, "simpler shape");
        check.that(shape.simpler > &shape - figure.shapes.data(), "simpler shape");
        for (const FigureMesh& mesh :
             figure.meshes.subspan(shape.meshes.first, shape.meshes.count)) {
            check.range(mesh.corners, figure.corners, "corner");
            check.that(mesh.corners.count % 3 == 0 && mesh.skin_slot < figure.settings.skin_slots &&
                           figure.skin_families() > 0 && steps-- > 0,
                       "mesh");
            for (const MeshCorner& corner :
                 figure.corners.subspan(mesh.corners.first, mesh.corners.count))
                check.that(corner.point < shape.points.count && steps-- > 0, "corner");
        }
    });
}

void check_sprite(const Level& level, const Figure& figure) {
    check_each(figure.sprite_frames, "sprite's frame", [&](const RecordCheck& check, Range frame) {
        check.range(frame, figure.sprite_images, "image");
        check.that(frame.count > 0, "image");
    });
    check_each(figure.sprite_images, "sprite's image",
               [&](const RecordCheck& check, const SpriteImage& image) {
                   check.index(image.texture, level.textures, "texture");
                   check.numbers(image.corner, image.until);
                   check.that(image.until > 0, "time");
               });
}

}  // namespace

void check_figures(const Level& level) {
    uint64_t steps = uint64_t{limits::kReuse} * level.figure_blocks.size();
    for (uint32_t i = 0; i < level.figures.size(); ++i) {
        const RecordCheck check("figure", i);
        const FigureEntry entry = level.figures[i];
        const size_t end =
            i + 1 < level.figures.size() ? level.figures[i + 1].offset : level.figure_blocks.size();
        check.that(
            entry.offset % 4 == 0 && entry.offset <= end && end <= level.figure_blocks.size(),
            "place");
        const std::span<const std::byte> block =
            level.figure_blocks.first(end).subspan(entry.offset);
        check_tables<FigureHeader, Figure>(block, check);
        const FigureSettings& settings = level.figure_header(i).settings;
        check.choice(settings.kind, FigureKind::Rigged);
        const bool rigged = settings.kind == FigureKind::Rigged;
        if (rigged)
            check_tables<RigHeader, RigView>(block.subspan(level.figure_header(i).block_size()),
                                             check);
        check.choice(settings.facing, SpriteFacing::ParallelOriented);
        check.flags(settings.spins, settings.takes_light);
        check.numbers(settings.morph_scale, settings.morph_offset);

        const Figure figure = level.figure(i);
        const RigView rig = level.rig(i);
        const Capacities& most = level.settings->capacities;
        check.that(settings.skin_slots > 0 && rig.joints.size() <= most.bones &&
                       figure.bones.size() <= std::min(most.bones, limits::kBones) &&
                       entry.first_bounds + std::max<uint64_t>(figure.sequences.size(), 1) <=
                           most.sequences,
                   "count");
        check.that(has_what_its_kind_needs(figure), "count");
        check_skeleton(figure, steps);
        if (rigged) check_rig(figure, rig);
        check_shapes(level, figure, rig, steps);
        check_sprite(level, figure);
    }
}

}  // namespace leafcast
