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

/// Beside the tables of the same names.
struct ModelNames {
    std::vector<std::string> bones, sequences, attachments, parts, shapes;
};

enum class Transparency {
    None,
    LastIndex,   ///< index 255 is clear
    IndexAlpha,  ///< all is the colour of entry 255, and the index is alpha
};

struct ModelImage {
    std::string name;
    uint32_t width = 0;
    uint32_t height = 0;
    Buffer indices;
    Buffer palette;  ///< RGB; empty for Quake's
    Transparency transparency = Transparency::None;
    Image true_color{};  ///< in place of indices, perhaps at another size
    bool clamped = false;
};

/// Images that one skin shows in turn; as a rule, one.
struct ModelMaterial {
    Range images;
    float frames_per_second = 10;
    bool is_translucent = false;  ///< by its images' alpha
    bool is_cel = false;
};

inline constexpr int32_t kIdleActivity = 1;
/// Ours, for a group of frames in a Quake model.
inline constexpr int32_t kPlaysByItself = -1;

/// A node of a world that a game moves by itself.
struct Role {
    std::string name;
    uint32_t model;  ///< in the cast
    vec3 origin, angles;
    float scale;
    uint32_t spares;  ///< hidden copies
};

/// Here Skin::material indexes `materials`, and SpriteImage::texture indexes `images`.
struct ModelFile {
    std::string format;
    bool is_additive = false;     ///< a sprite drawn to be added to the picture
    bool has_idle_image = false;  ///< in a sprite's group, with a time of 0 or less
    ModelTables<Vector> tables;
    ModelNames names;
    std::vector<ModelImage> images;
    std::vector<ModelMaterial> materials;
    std::vector<int32_t> activities;    ///< of each sequence: the number that Half-Life picks it by
    std::vector<uint32_t> frame_poses;  ///< the first pose of each of a Quake model's frames
    std::vector<vec3> strides;          ///< where each of a studio model's sequences walks to
    RigTables<Vector> rig;
    std::optional<Camera> camera;

    // Of a glTF scene that was read as a world. The model above is then what its animations move,
    // if anything. The skins of all these are among its materials.
    Scenery scenery;
    std::vector<ModelFile> cast;
    std::vector<Role> roles;
    std::vector<std::string> sounds;
};

/// Reads a file that another names, by its path from that one's folder.
using ReadNamed = std::function<Result<Buffer>(const std::string& name)>;

enum class GltfUse {
    Model,
    World,
    AsItLooks,  ///< a world if it says so, or if what stands still in it is large
};

/// read_gltf(), which is handed round since its library cannot go into the Godot add-on.
using GltfReader = Result<ModelFile> (*)(Bytes file, const ReadNamed& read_named,
                                         Warnings& warnings, GltfUse use);

/// Refuses a side of 0, or one over the limit.
void check_image_size(std::string_view name, uint32_t width, uint32_t height);

/// Takes an image's indices from a reader, within the limit on sides.
ModelImage read_model_image(ByteReader& reader, std::string name, uint32_t width, uint32_t height);

/// A count that a file states, held against a limit.
uint32_t read_count(ByteReader& reader, uint32_t limit, std::string_view what);

/// A unit vector in 127ths; up, if it has no length.
std::array<int8_t, 3> pack_normal(vec3 normal);

}  // namespace leafcast
