// What the readers of models and sprites give. Every index in it is in range.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "leafcast/base/bytes.h"
#include "leafcast/base/image.h"
#include "leafcast/formats/checks.h"
#include "leafcast/formats/scenery.h"
#include "leafcast/geometry/camera.h"
#include "leafcast/level/model.h"
#include "leafcast/level/rig.h"

namespace leafcast {

/// The names of a model's records. Each list runs parallel to the table of the same name in
/// ModelTables.
struct ModelNames {
    std::vector<std::string> bones, sequences, attachments, parts, shapes;
};

/// How an image's palette indices give its alpha.
enum class Transparency {
    None,
    LastIndex,   ///< index 255 is clear
    IndexAlpha,  ///< every texel has the colour of entry 255, and its index is its alpha
};

/// A model's skin or a sprite's frame. It has palette indices or true colour; or neither, if its
/// pixels were lost.
struct ModelImage {
    std::string name;
    uint32_t width = 0;
    uint32_t height = 0;
    Buffer indices;
    Buffer palette;  ///< RGB; empty for Quake's own palette
    Transparency transparency = Transparency::None;
    Image true_color{};    ///< used in place of `indices`; its size may differ from that above
    bool clamped = false;  ///< it does not repeat past its edges
};

/// What one skin shows: usually one image, or else several in turn.
struct ModelMaterial {
    Range images;  ///< in ModelFile::images
    float frames_per_second = 10;
    bool is_translucent = false;  ///< blended by its images' alpha
    bool is_cel = false;          ///< shaded in flat tones
};

/// Half-Life's activity number for standing idle.
inline constexpr int32_t kIdleActivity = 1;
/// An activity of leafcast's own, which marks a Quake model's group of frames. Such a group
/// animates without the game's code.
inline constexpr int32_t kPlaysByItself = -1;

/// An actor in a glTF world: a node with the custom property `actor`, which a game moves by name.
struct Role {
    std::string name;
    uint32_t model;  ///< in ModelFile::cast
    vec3 origin, angles;
    float scale;
    uint32_t spares;  ///< how many hidden copies a game may spawn
};

/// A model, sprite or glTF world as it was read, before it is added to a Scene. In its tables,
/// Skin::material indexes `materials`, and SpriteImage::texture indexes `images`.
struct ModelFile {
    std::string format;           ///< for messages, such as "MDL v10"
    bool is_additive = false;     ///< it is a sprite that is meant for additive blending
    bool has_idle_image = false;  ///< an image in a sprite's group has a time of 0 or less
    ModelTables<Vector> tables;
    ModelNames names;
    std::vector<ModelImage> images;
    std::vector<ModelMaterial> materials;
    std::vector<int32_t> activities;    ///< for each sequence, the number Half-Life picks it by
    std::vector<uint32_t> frame_poses;  ///< the first pose of each of a Quake model's frames
    std::vector<vec3> strides;          ///< how far each sequence of a studio model moves it
    RigTables<Vector> rig;              ///< the joints, points and tracks of a glTF model
    std::optional<Camera> camera;       ///< the first perspective camera of a glTF scene

    // The rest is filled only for a glTF scene that was read as a world. The model above is then
    // what its animations move, if anything. The scenery and the cast use that model's skins.
    Scenery scenery;
    std::vector<ModelFile> cast;  ///< the models of the actors; those that are alike share one
    std::vector<Role> roles;
    std::vector<std::string> sounds;  ///< the WAV files that the scene lists
};

/// Reads a file that a glTF file refers to, by its path from the glTF file's folder.
using ReadNamed = std::function<Result<Buffer>(const std::string& name)>;

/// What a glTF scene is to be read as.
enum class GltfUse {
    Model,
    World,
    AsItLooks,  ///< a world if it says so, or if what stands still in it is large
};

/// The type of read_gltf(). It is passed as a pointer, since the Godot add-on cannot link its
/// library.
using GltfReader = Result<ModelFile> (*)(Bytes file, const ReadNamed& read_named,
                                         Warnings& warnings, GltfUse use);

/// Refuses a side of 0, or one over the limit.
void check_image_size(std::string_view name, uint32_t width, uint32_t height);

/// Checks an image's size, and then takes its palette indices from the reader.
ModelImage read_model_image(ByteReader& reader, std::string name, uint32_t width, uint32_t height);

/// Reads a 32-bit count, and refuses one that is over the limit.
uint32_t read_count(ByteReader& reader, uint32_t limit, std::string_view what);

/// Normalises a vector and scales it by 127. One with no length gives straight up.
std::array<int8_t, 3> pack_normal(vec3 normal);

}  // namespace leafcast
