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

struct SceneTexture {
    std::string name;
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<Rgba> palette;  ///< 256 entries, or none
    Buffer texels;              ///< an index each with a palette, RGBA without
    TextureTraits traits;
    bool missing = false;  ///< its pixels were not found, and these stand in
    Path source{};         ///< the WAD or image that they came from, if not the input

    /// In the colours of its file, with no gamma.
    [[nodiscard]] Image image() const;
};

struct SceneLightmap {
    glm::ivec2 origin{0};  ///< the first luxel's place in Mapping::light
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t style_count = 0;  ///< with none, the face is black
    std::array<uint8_t, kStylesPerFace> styles{};
    uint32_t offset = 0;  ///< in Scene::light: a block of RGB rows for each style

    [[nodiscard]] uint32_t block_bytes() const { return 3 * width * height; }
};

struct SceneFace {
    uint32_t plane = 0;
    bool flipped = false;  ///< faces the back of its plane
    bool two_sided = false;
    bool hidden = false;
    bool lit = false;  ///< if not, it shows its texture as it is
    Range corners;
    uint32_t mapping = 0;
    SceneLightmap lightmap;
};

struct SceneModel {
    std::string name;
    ModelTables<Vector> tables;
    ModelNames names;
    std::vector<int32_t> activities;    ///< as in ModelFile
    std::vector<uint32_t> frame_poses;  ///< likewise
    RigTables<Vector> rig{};
    bool is_additive = false;     ///< a sprite that was drawn to be added
    std::vector<vec3> strides{};  ///< as in ModelFile
    Path source{};                ///< its file, if a map names it

    /// By its name in any letter case, or by its number.
    [[nodiscard]] std::optional<uint32_t> find_sequence(std::string_view wanted) const;
    /// Finds the first sequence that has this Half-Life activity.
    [[nodiscard]] std::optional<uint32_t> find_activity(int32_t activity) const;
};

struct SceneDecal {
    vec3 origin;
    uint32_t texture;
};

struct SceneSound {
    std::string name;  ///< under `sound/`
    Sound facts{};
    Buffer file{};  ///< a WAV; empty if it was not found, or not looked for
};

struct Scene {
    Game game = Game::HalfLife;
    Rules rules;
    Sky sky;
    Sun sun;
    std::optional<Sun> model_sun;  ///< if it is another

    Camera start;
    bool has_player_start = false;  ///< on foot, and not an observer's
    std::vector<Entity> entities;
    Entity worldspawn;

    // The trees, as the map has them.
    std::vector<Plane> planes;
    std::vector<BspNode> nodes;
    std::vector<BspLeaf> leaves;
    std::vector<uint32_t> leaf_faces;
    std::vector<ClipNode> clip_nodes;
    std::vector<BspModel> brush_models;  ///< the first is the world; bounds are those of the faces
    uint32_t vis_leaves = 0;
    Buffer vis;

    std::vector<vec3> vertices;
    std::vector<uint32_t> corners;
    std::vector<SceneFace> faces;
    std::vector<Mapping> mappings;
    std::vector<Material> materials;
    std::vector<uint32_t> frames;  ///< the textures of Material::cycles
    std::vector<SceneTexture> textures;
    Buffer light;
    std::array<std::string, kLightStyles> light_styles;

    std::vector<BrushEntity> brushes;
    std::vector<SceneModel> models;
    std::vector<std::string> model_files;  ///< as entities and classes spell them, found or not
    std::vector<Actor> actors;
    /// Of the first actors, where they have one; the rest go by their entities' `targetname`.
    std::vector<std::string> actor_names;
    std::vector<uint32_t> pictures;  ///< textures that a game may draw by their names
    std::vector<SceneDecal> decals;
    /// An entity and a texture each: these appear when they are signalled.
    std::vector<std::pair<uint32_t, uint32_t>> waiting_decals;

    /// By an entity, those that it can make. They follow the map's own.
    std::map<uint32_t, Range> made_entities;

    // As in Level.
    std::vector<uint32_t> edicts, shell_texture;

    GameEntityTables<Vector> game_entities;
    std::vector<std::string> target_names;
    std::vector<SceneSound> sounds;

    /// Of a model by itself: its file gave the start, which need not be framed.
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
    /// A model or sprite by itself, which is then the one actor.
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
