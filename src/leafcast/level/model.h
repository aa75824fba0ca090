// A model is what a point entity shows: a studio model, a Quake model, a glTF scene or a sprite.
// Its tables are vectors in a Scene and spans in a Level, and their indices stay within the one
// model.
#pragma once

#include <array>
#include <cstdint>

#include "leafcast/core/table_set.h"
#include "leafcast/geometry/box.h"
#include "leafcast/level/kinds.h"

namespace leafcast {

enum class ModelKind : uint8_t {
    Skinned,  ///< Half-Life's: each point follows one bone
    Morphed,  ///< Quake's: every point is stored for every pose
    Sprite,
    Rigged,  ///< glTF's: its joints, tracks and points are in a rig beside it
};

/// A bone's channels: translation along X, Y and Z, then rotation about X, Y and Z.
inline constexpr uint32_t kBoneChannels = 6;
/// The inputs of bone controllers: four for the game's code, and one for the mouth.
inline constexpr uint32_t kControllerInputs = 5;

/// A bone of a Skinned model.
struct Bone {
    uint32_t parent;                         ///< an earlier bone, or kNone
    std::array<float, kBoneChannels> rest;   ///< in units and radians
    std::array<float, kBoneChannels> scale;  ///< multiplies the values of each channel's track
    Box bounds;                              ///< round the points that follow it, in its own space
};

/// A bone controller: it adds an input to one channel of a bone.
struct Controller {
    uint32_t bone, channel, input;
    float start, end;  ///< the input's range, in units or degrees
    bool wraps;        ///< the range is a full turn, so the input is not clamped to it
    Padding<3> padding{};
};

/// One animation of a model.
struct Sequence {
    float frames_per_second = 10;
    uint32_t frames = 1;
    /// Skinned: the first word in `motion`, or kNone if its file was lost. Morphed: the first pose.
    uint32_t first = kNone;
    std::array<uint8_t, 2> blends{1, 1};  ///< animations to blend between, along two inputs
    bool loops = false;
    uint8_t held_axes = 0;  ///< bits of the axes along which `held_bone` stays put
    uint32_t held_bone = 0;
    Range events;
};

/// Something that happens at a frame of a sequence, such as a sound.
struct Event {
    uint32_t frame;
    int32_t code;
    std::array<char, 64> options;  ///< ends with a NUL
};

/// A point that moves with a bone.
struct Attachment {
    uint32_t bone;
    vec3 origin;
};

struct HitBox {
    uint32_t bone;
    int32_t group;
    Box box;
};

/// A set of alternative shapes (submodels). Actor::body picks `body / base % shapes.count`.
struct BodyPart {
    Range shapes;
    uint32_t base;
};

/// A submodel: meshes that share their points.
struct BodyShape {
    Range points;
    Range meshes;
    uint32_t simpler = kNone;  ///< a later shape with less detail, to show from farther off
    float error = 0;           ///< how far it strays from the shape that it stands in for
};

/// The triangles of a shape that have one skin.
struct ModelMesh {
    uint32_t skin_slot;
    Range corners;  ///< three for each triangle, clockwise from the front
};

struct MeshCorner {
    uint16_t point;  ///< within its shape
    int16_t s, t;    ///< texture coordinates, in texels

    friend bool operator==(const MeshCorner&, const MeshCorner&) = default;
};

struct SkinnedPoint {
    vec3 position;
    std::array<int8_t, 3> normal;  ///< scaled so that 127 stands for 1
    uint8_t bone;
};

struct MorphedPoint {
    std::array<uint8_t, 3> position;  ///< to be multiplied by ModelSettings::morph_scale
    std::array<int8_t, 3> normal;
};

/// A material as a model uses it.
struct Skin {
    uint32_t material = 0;  ///< in Level::materials
    bool flat = false;      ///< lit the same all over
    bool chrome = false;
    bool fullbright = false;
    bool additive = false;

    /// The skin of an outline's shell. No other skin of a rigged model is `flat`, so that marks it.
    static Skin of_an_outline(uint32_t material) {
        return {.material = material, .flat = true, .fullbright = true};
    }
};

/// How a sprite is turned toward the view, as in the `.spr` format.
enum class SpriteFacing : uint8_t {
    ParallelUpright,
    FacingUpright,
    Parallel,
    Oriented,
    ParallelOriented
};

/// One picture of a sprite. A frame has one, or a timed group of several.
struct SpriteImage {
    uint32_t texture;  ///< in Level::textures
    vec2 corner;       ///< its upper left corner, measured rightward and up from the origin
    float until;       ///< the time in seconds at which its frame's next image takes over
};

struct ModelSettings {
    ModelKind kind = ModelKind::Skinned;
    SpriteFacing facing = SpriteFacing::Parallel;
    bool spins = false;       ///< turns on the spot, as Quake's items do
    bool takes_light = true;  ///< false for most sprites
    uint32_t skin_slots = 1;  ///< the number of skins in each family
    vec3 morph_scale{1};
    vec3 morph_offset{0};
};

template <template <class> class Table>
struct ModelTables : TableSet<ModelTables<Table>> {
    static constexpr size_t kTables = 16;

    ModelSettings settings;
    Table<Bone> bones;
    Table<Controller> controllers;
    Table<Sequence> sequences;
    /// The animation of a Skinned model. Each blend and bone of a sequence has six offsets, in
    /// bytes from the first of them, to each channel's track, or 0 for none. A track is run-length
    /// coded. A run is a word with the count of values in its low byte and of frames in its high
    /// byte, and then the values; the last value holds for the rest of the run's frames.
    Table<int16_t> motion;
    Table<Event> events;
    Table<Attachment> attachments;
    Table<HitBox> hit_boxes;
    Table<BodyPart> parts;
    Table<BodyShape> shapes;
    Table<ModelMesh> meshes;
    Table<MeshCorner> corners;
    Table<SkinnedPoint> points;
    Table<MorphedPoint>
        poses;          ///< pose after pose, of the first shape; others use its first points
    Table<Skin> skins;  ///< family after family
    Table<Range> sprite_frames;  ///< each frame's run of `sprite_images`
    Table<SpriteImage> sprite_images;

    template <class Self, class Use>
    static void with_tables(Self& self, Use use) {
        use(self.bones, self.controllers, self.sequences, self.motion, self.events,
            self.attachments, self.hit_boxes, self.parts, self.shapes, self.meshes, self.corners,
            self.points, self.poses, self.skins, self.sprite_frames, self.sprite_images);
    }

    [[nodiscard]] const BodyShape& shape_of(const BodyPart& part, uint32_t body) const {
        return shapes[part.shapes.first + body / part.base % part.shapes.count];
    }

    /// Returns `sequence` if the model has it, and otherwise 0.
    [[nodiscard]] uint32_t sequence_or_first(uint32_t sequence) const {
        return sequence < sequences.size() ? sequence : 0;
    }

    [[nodiscard]] uint32_t skin_families() const {
        return static_cast<uint32_t>(skins.size() / settings.skin_slots);
    }

    /// The skin of a mesh. As in the games, a family that the model lacks gives the first family.
    [[nodiscard]] const Skin& skin_of(const ModelMesh& mesh, uint32_t family) const {
        return skins[(family < skin_families() ? family : 0) * settings.skin_slots +
                     mesh.skin_slot];
    }
};

}  // namespace leafcast
