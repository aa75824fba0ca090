// The editable model of a level, with the game's rules already applied: whoever draws or exports
// a Scene need not know a class name or a texture's prefix.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "leafcast/base/image.h"
#include "leafcast/files/file_source.h"
#include "leafcast/formats/bsp.h"
#include "leafcast/formats/model_file.h"
#include "leafcast/geometry/camera.h"
#include "leafcast/geometry/transform.h"

#include "leafcast/level/level.h"

namespace leafcast {

/// An image of the scene: a wall's texture, a skin, a sprite's frame, a decal or a side of the sky.
struct SceneTexture {
    std::string name;
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<Rgba> palette;  ///< 256 entries, or none
    Buffer texels;              ///< palette indices, or RGBA if there is no palette
    TextureTraits traits;
    bool missing = false;  ///< its pixels were not found, and a checkerboard stands in
    Path source{};         ///< the WAD or image file that it came from, if not the input

    /// Returns it as RGBA, in the colours of its file, with no gamma applied.
    [[nodiscard]] Image image() const;
};

/// Where a face's lightmaps are, and their size in luxels (samples of light). It has one for each
/// light style that reaches it.
struct SceneLightmap {
    glm::ivec2 origin{0};  ///< the first luxel's place in Mapping::light
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t style_count = 0;  ///< with none, the face is black
    std::array<uint8_t, kStylesPerFace> styles{};
    uint32_t offset = 0;  ///< in Scene::light: a block of RGB rows for each style

    /// The size of one style's lightmap.
    [[nodiscard]] uint32_t block_bytes() const { return 3 * width * height; }
};

/// A convex polygon of the world or of a brush model.
struct SceneFace {
    uint32_t plane = 0;
    bool flipped = false;  ///< faces the back of its plane
    bool two_sided = false;
    bool hidden = false;   ///< it is never drawn
    bool lit = false;      ///< it takes its lightmap; if not, it shows its texture as it is
    Range corners;         ///< in Scene::corners; clockwise from the front
    uint32_t mapping = 0;  ///< in Scene::mappings, which gives its material
    SceneLightmap lightmap;
};

/// A model or sprite, which any number of actors may show. Its tables index the scene's materials
/// and textures.
struct SceneModel {
    std::string name;
    ModelTables<Vector> tables;
    ModelNames names;
    std::vector<int32_t> activities;    ///< for each sequence, the number Half-Life picks it by
    std::vector<uint32_t> frame_poses;  ///< the first pose of each of a Quake model's frames
    RigTables<Vector> rig{};
    bool is_additive = false;     ///< it is a sprite that is meant for additive blending
    std::vector<vec3> strides{};  ///< how far each sequence of a studio model moves it
    Path source{};                ///< its file, if a map names it

    /// Finds a sequence by its number as text, or else by its name in any letter case.
    [[nodiscard]] std::optional<uint32_t> find_sequence(std::string_view wanted) const;
    /// Finds the first sequence that has this Half-Life activity.
    [[nodiscard]] std::optional<uint32_t> find_activity(int32_t activity) const;
};

/// A decal that is there from the start, with its middle at `origin`.
struct SceneDecal {
    vec3 origin;
    uint32_t texture;
};

/// A sound that the level plays.
struct SceneSound {
    std::string name;  ///< a path under `sound/`, or `!` and the name of a sentence
    Sound facts{};     ///< its rate, length and loop
    Buffer file{};     ///< a WAV; empty if it was not found, or not looked for
};

/// A map, an open world, or one model or sprite, with all that it shows and does. load_scene()
/// makes one, and cook() packs it into a Level. Its tables refer to each other by index.
struct Scene {
    Game game = Game::HalfLife;
    Rules rules;
    Sky sky;
    Sun sun;
    std::optional<Sun> model_sun;  ///< the sun that lights models, which may differ from `sun`

    Camera start;
    bool has_player_start = false;  ///< `start` is a player's on foot, and not an observer's
    std::vector<Entity> entities;
    Entity worldspawn;

    // The BSP trees, collision hulls and PVS, as in Bsp.
    std::vector<Plane> planes;
    std::vector<BspNode> nodes;
    std::vector<BspLeaf> leaves;
    std::vector<uint32_t> leaf_faces;
    std::vector<ClipNode> clip_nodes;
    std::vector<BspModel> brush_models;  ///< the first is the world; bounds are those of the faces
    uint32_t vis_leaves = 0;
    Buffer vis;

    std::vector<vec3> vertices;
    std::vector<uint32_t> corners;  ///< indices of vertices, face after face
    std::vector<SceneFace> faces;
    std::vector<Mapping> mappings;
    std::vector<Material> materials;
    std::vector<uint32_t> frames;  ///< the textures of Material::cycles
    std::vector<SceneTexture> textures;
    Buffer light;  ///< the RGB samples of all lightmaps
    /// Each light style's pattern of brightness over time, from `a` for dark to `z`.
    std::array<std::string, kLightStyles> light_styles;

    std::vector<BrushEntity> brushes;  ///< the placed brush models, not counting the world
    std::vector<SceneModel> models;
    /// The files of models and sprites, as entities and classes spell them, whether found or not.
    std::vector<std::string> model_files;
    std::vector<Actor> actors;  ///< the placed models and sprites
    /// The actors' names, by index. An actor whose name is empty or past the end of this list goes
    /// by its entity's `targetname`.
    std::vector<std::string> actor_names;
    std::vector<uint32_t> pictures;  ///< textures that a game may draw by their names
    std::vector<SceneDecal> decals;
    /// Decals that appear when they are signalled, each as the indices of its entity and texture.
    std::vector<std::pair<uint32_t, uint32_t>> waiting_decals;

    /// For each entity that spawns others, the range of `entities` that it can spawn. Those follow
    /// the map's own.
    std::map<uint32_t, Range> made_entities;

    /// Each entity's number in the running game, which sets the phase of its render effect. It is
    /// empty if no entity has such an effect.
    std::vector<uint32_t> edicts;
    std::vector<uint32_t> shell_texture;  ///< the texture of glow shells; one or none

    GameEntityTables<Vector> game_entities;  ///< the entities that act, with their outputs
    std::vector<std::string> target_names;   ///< the names that game entities refer to by index
    std::vector<SceneSound> sounds;

    /// Whether `start` is already a whole view, so that a scene with no map needs no framed(). It
    /// is true for an open world, and for a model whose file has a camera.
    bool has_own_camera = false;

    Scenery scenery;
    std::vector<Skin> scenery_skins;  ///< by MeshPart::skin_slot
    std::vector<std::byte> land;      ///< what the scenery is baked into: a Level's `land_block`

    /// How many of `entities` the map itself has.
    [[nodiscard]] uint32_t own_entities() const {
        return made_entities.empty() ? size_of(entities) : made_entities.begin()->second.first;
    }

    /// False for an open world, and for a model or sprite by itself.
    [[nodiscard]] bool has_map() const { return !nodes.empty() || actors.empty(); }
    /// Whether it is a model or sprite by itself, which is then its first actor.
    [[nodiscard]] bool is_one_model() const { return !has_map() && land.empty(); }

    [[nodiscard]] std::span<const SceneFace> faces_of(const BspModel& model) const {
        return std::span(faces).subspan(model.faces.first, model.faces.count);
    }
    [[nodiscard]] const Material& material_of(const SceneFace& face) const {
        return materials[mappings[face.mapping].material];
    }
    [[nodiscard]] Plane plane_of(const SceneFace& face) const {
        return face.flipped ? planes[face.plane].flipped() : planes[face.plane];
    }
    [[nodiscard]] std::vector<vec3> points_of(const SceneFace& face) const;
    [[nodiscard]] Box bounds_of(const SceneFace& face) const;
};

}  // namespace leafcast
