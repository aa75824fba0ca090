// A cooked level: tables of plain records in one block, with indices and no pointers.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "leafcast/level/actor.h"
#include "leafcast/level/directory.h"
#include "leafcast/level/game_entities.h"
#include "leafcast/level/hull.h"
#include "leafcast/level/kinds.h"
#include "leafcast/level/land.h"
#include "leafcast/level/leaf_header.h"
#include "leafcast/level/mapping.h"
#include "leafcast/level/rig.h"
#include "leafcast/level/texture.h"

namespace leafcast {

/// The table of normals starts with +X, +Y, +Z, -X, -Y, -Z.
inline constexpr uint32_t kAxialNormals = 6;

/// A plane whose normal is shared with others: see Level::plane().
struct PackedPlane {
    float distance;
    uint32_t normal;  ///< in Level::normals
};

/// A bounding box in units of LevelSettings::box_unit, rounded outward: see Level::box().
struct ShortBox {
    std::array<int16_t, 3> min, max;
};

/// A node of the BSP tree that is drawn.
struct Node {
    ShortBox box;
    uint32_t plane;
    std::array<Child, 2> children;  ///< front, back
    /// The first of the surfaces in its plane, or kNone. They run up to one that is `last_on_node`.
    uint32_t first_surface;
};

/// A leaf of that tree: a convex cell of space.
struct Leaf {
    static constexpr uint32_t kSeesAll = (1U << 28) - 1;  ///< as `vis_offset`: it has no PVS

    ShortBox box;
    uint32_t first_surface;    ///< in Level::leaf_surfaces; the next leaf's marks the end
    uint32_t vis_offset : 28;  ///< where its PVS starts in Level::vis
    uint32_t contents_bits : 4;

    [[nodiscard]] Contents contents() const { return static_cast<Contents>(contents_bits); }
};

/// A face of a brush model: a convex polygon with a material, and perhaps a lightmap.
struct Surface {
    /// In Level::corners. The next surface's marks the end; a hidden surface has no corners.
    uint32_t first_corner : 26;
    uint32_t flipped : 1;  ///< faces the back of its plane
    uint32_t two_sided : 1;
    uint32_t lit : 1;  ///< has a lightmap
    uint32_t last_on_node : 1;
    uint32_t : 2;
    uint32_t plane : 22;
    uint32_t light_width : 10;  ///< of its lightmap, in luxels (samples)
    uint32_t mapping : 22;
    uint32_t light_height : 10;
    /// Where its lightmap starts in Level::light: a count of light styles, their numbers, and then
    /// a block for each style. A block is rows of RGB; or on the Dreamcast, a LightCodec and its
    /// data.
    uint32_t light_offset;
    std::array<int16_t, 2> light_origin;  ///< the first luxel's coordinates in Mapping::light
};

static_assert(sizeof(PackedPlane) == 8 && sizeof(Node) == 28 && sizeof(Leaf) == 20 &&
              sizeof(Surface) == 20);

/// The geometry of the world or of a brush entity, in its own space.
struct BrushModel {
    Box bounds;  ///< round its faces
    Child root;  ///< of its tree in Level::nodes
    Range surfaces;
    Box solid_bounds;  ///< round its faces and its clip brushes
    HullRoots hulls;
    bool blends;  ///< has a material that is translucent in any render mode
    Padding<3> padding{};

    /// The root in Level::clip_nodes of any hull but Hull::Point.
    [[nodiscard]] Child root_of(Hull hull) const { return hulls[static_cast<size_t>(hull) - 1]; }
};

/// The world's index in both Level::brush_models and Level::brushes.
inline constexpr uint32_t kWorld = 0;

/// A brush model that is placed in the level: the world, or an entity that shows one.
struct BrushEntity {
    Transform placement;
    uint32_t model = 0;
    uint32_t entity = 0;     ///< its number in the map, which sets the phase of its `renderfx`
    float scroll_speed = 0;  ///< in texels a second
    float wave_height = 0;
    vec3 conveyor_velocity{0};  ///< the velocity that it lends a player who stands on it
    Appearance appearance;
    Contents contents = Contents::Solid;
    bool visible = true;
    bool blocks = true;      ///< is solid to whatever moves
    bool owns_model = true;  ///< no other brush entity shows the same model
    bool toggled = false;    ///< shows the second of each Material::cycles
    Padding<2> padding{};
};

/// The part of a decal that lies on one surface.
struct DecalPiece {
    uint32_t surface, brush, texture;
    vec3 origin;  ///< the decal's centre, in the brush model's space
};

/// How a sound's samples are stored.
enum class SoundCodec : uint8_t {
    Wav,  ///< a whole file, for the platform to decode
    // The console's, each one channel. The first three are copied to its sound memory.
    Pcm16,
    Pcm8,
    Adpcm,
    Stream,  ///< ADPCM that stays where it is, and is fed to the chip as it plays
};

/// A sound, and where its samples are.
struct SoundEntry {
    Sound sound;
    Range file;  ///< in Level::sound_files
    SoundCodec codec = SoundCodec::Wav;
    Padding<3> padding{};
};

/// The aliases below view tables where they lie in a level's block.
template <class T>
using ConstSpan = std::span<const T>;
struct Model : ModelTables<ConstSpan> {};
using RigView = RigTables<ConstSpan>;
using Land = LandTables<ConstSpan>;
using GameEntities = GameEntityTables<ConstSpan>;

/// A model's own block starts with this. Each table's `first` is in bytes from the header's start.
struct ModelHeader {
    ModelSettings settings;
    std::array<Range, Model::kTables> tables;

    /// How many sequences it has. They are the third table of ModelTables.
    [[nodiscard]] uint32_t sequences() const { return tables[2].count; }

    /// The size of the model's block in bytes. A rigged model's is followed by its rig's.
    [[nodiscard]] size_t block_size() const {
        return tables.back().first + tables.back().count * sizeof(SpriteImage);
    }
};

/// A rig's own block starts with this, and is laid out as a model's is.
struct RigHeader {
    std::array<Range, RigView::kTables> tables;
};

/// A land's own block starts with this, and is laid out as a model's is.
struct LandHeader {
    LandSettings settings;
    std::array<Range, Land::kTables> tables;
};

/// A name by which a game may ask for something.
struct Label {
    /// A Spare is a hidden copy of an actor, for a game to spawn.
    enum class Kind : uint32_t { Actor, Sound, Sequence, Spare, Picture };

    Kind kind;
    uint32_t index;  ///< among the actors, the sounds, the textures, or the sequences of `model`
    uint32_t model;  ///< the model that has a Sequence; otherwise 0
    Range name;      ///< in Level::names
};

/// Where a model's data is.
struct ModelEntry {
    uint32_t offset;  ///< in bytes, in Level::model_blocks
    /// Its first box in Level::sequence_bounds. A model has one for each sequence, and at least
    /// one.
    uint32_t first_bounds;
};

/// One of the map's entities as its text has it, whether or not it acts.
struct EntityKeys {
    Range keys;   ///< in Level::keys, in the map's order
    vec3 origin;  ///< the value of its `origin` key
};

/// A key and its value, as offsets in Level::key_text. Each text ends with a NUL.
struct KeyValue {
    uint32_t key, value;
};

/// The sizes of the runtime's pools: the most of each thing that one frame can hold.
struct Capacities {
    uint32_t surfaces, batches, facets, polygons, points, scratch_points;
    uint32_t meshes, mesh_points;
    uint32_t bones;      ///< the bones or joints of any one model
    uint32_t sequences;  ///< of all models together
};

/// The machine that a level was cooked for.
enum class Target : uint8_t { Desktop, Dreamcast };

/// What applies to the whole of a level.
struct LevelSettings {
    Target target;
    Game game;
    bool has_sky_leaves;
    bool has_player_start;
    bool starts_still;  ///< a program holds the clock and the camera until a control is touched
    Padding<3> padding{};
    Rules rules;
    Sky sky;
    Sun sun;
    /// Zeros, except in version 2. A Dreamcast level of that version keeps these sizes, since the
    /// rest of its RAM may be full.
    Capacities stated_capacities;
    vec3 start_eye, start_angles;
    float start_fov, start_time;
    Look look;  ///< at the start; the Dreamcast's textures have its gamma baked in
    Font font;
    float box_unit;       ///< 1, or a larger power of two for a map that 16 bits cannot span
    uint32_t vis_leaves;  ///< the bits in a row of the PVS; bit 0 is leaf 1
    std::array<Range, kLightStyles> light_styles;  ///< their patterns, in Level::style_letters
};

/// How a level gets to its LevelSettings::start_time. Without this record, only the clock is set.
struct StartMode {
    bool runs_up = false;    ///< its entities are simulated until that time
    bool is_frozen = false;  ///< its entities never act
    Padding<2> padding{};
};

/// A leaf of water that carries a player along.
struct Current {
    uint32_t leaf = 0;
    vec3 direction{0};
};

/// A cooked level, as a view of the block that holds its tables. The block must outlive it.
struct Level {
    const LevelSettings* settings = nullptr;
    std::span<const vec3> normals;
    std::span<const PackedPlane> planes;
    std::span<const Node> nodes;
    std::span<const Leaf> leaves;  ///< with an extra record that ends the last leaf
    std::span<const uint32_t> leaf_surfaces;
    /// The PVS: for each leaf a row of bits, in which a zero byte is followed by its repeat count.
    std::span<const uint8_t> vis;
    std::span<const Surface> surfaces;  ///< with an extra record that ends the last surface
    std::span<const uint32_t> corners;  ///< indices in `vertices`
    std::span<const vec3> vertices;
    std::span<const Mapping> mappings;
    std::span<const Material> materials;
    std::span<const uint32_t> frames;  ///< the textures of Material::cycles
    std::span<const Texture> textures;
    std::span<const char> names;
    std::span<const Rgba> palettes;
    std::span<const uint8_t> light;
    std::span<const char> style_letters;
    std::span<const BrushModel> brush_models;  ///< the first is the world
    std::span<const BrushEntity> brushes;
    std::span<const Actor> actors;
    std::span<const DecalPiece> decals;  ///< sorted by surface
    std::span<const ModelEntry> models;
    std::span<const std::byte> model_blocks;
    std::span<const ClipNode> clip_nodes;
    std::span<const SoundEntry> sounds;
    std::span<const uint8_t> sound_files;
    std::span<const uint8_t> texels;
    GameEntities game_entities;
    std::span<const Label> labels;
    std::span<const EntityKeys> map_entities;  ///< empty in version 2
    std::span<const KeyValue> keys;
    std::span<const char> key_text;
    std::span<const StartMode> start_mode;  ///< one record, or none
    std::span<const Sun> model_sun;         ///< one record, or none; see sun_on_models()
    /// For each entity of the map, the number that the original game would give it as it runs. It
    /// is empty if no effect needs that.
    std::span<const uint32_t> edicts;
    std::span<const uint32_t> shell_texture;  ///< the texture of glow shells; one, or none
    std::span<const Current> currents;        ///< sorted by leaf
    /// A box round each model through each of its sequences, from ModelEntry::first_bounds on. If
    /// this is empty, the boxes are worked out as they are needed.
    std::span<const Box> sequence_bounds;

    std::span<const std::byte> land_block;  ///< empty for a level with no land
    Land land{};                            ///< a view of `land_block`

    static constexpr TableTag kSettingsTag = "SETT";
    static constexpr TableTag kTexelsTag = "TEXL", kLightTag = "LITE";

    /// Calls `visit(tag, table)` for each table, in their stored order.
    template <class Visit>
    void for_each_table(Visit visit) {
        std::span<const LevelSettings> one(settings, settings ? 1 : 0);
        visit(kSettingsTag, one);
        settings = one.empty() ? nullptr : one.data();
        GameEntities::for_each_table_of(game_entities, visit);
        visit("NORM", normals);
        visit("PLAN", planes);
        visit("NODE", nodes);
        visit("LEAF", leaves);
        visit("MARK", leaf_surfaces);
        visit("VISI", vis);
        visit("SURF", surfaces);
        visit("CORN", corners);
        visit("VERT", vertices);
        visit("MAPP", mappings);
        visit("MATE", materials);
        visit("FRAM", frames);
        visit("TEXR", textures);
        visit("NAME", names);
        visit("PALE", palettes);
        visit(kLightTag, light);
        visit("STYL", style_letters);
        visit("BMOD", brush_models);
        visit("BRUS", brushes);
        visit("ACTR", actors);
        visit("DECL", decals);
        visit("MODL", models);
        visit("MODB", model_blocks);
        visit("CLIP", clip_nodes);
        visit("SOUN", sounds);
        visit("SNDB", sound_files);
        visit("LABL", labels);
        visit("MENT", map_entities);
        visit("KEYS", keys);
        visit("KEYT", key_text);
        visit("STRT", start_mode);
        visit("MSUN", model_sun);
        visit("CURR", currents);
        visit("EDIC", edicts);
        visit("SHEL", shell_texture);
        visit("SBND", sequence_bounds);
        visit("LAND", land_block);
        visit(kTexelsTag, texels);
    }

    /// Views a block, without checking it. The block must come from cooking or from read_leaf(),
    /// and be aligned to four bytes.
    static Level in(std::span<const std::byte> block);

    /// The keys of an entity. Here and in value_of(), `entity` is its number in the map.
    [[nodiscard]] std::span<const KeyValue> keys_of(uint32_t entity) const {
        return keys.subspan(map_entities[entity].keys.first, map_entities[entity].keys.count);
    }
    /// The text of a KeyValue's key or value.
    [[nodiscard]] std::string_view text_at(uint32_t start) const;
    /// An entity's value for a key in any letter case; empty if it has none. As in the games, the
    /// last of several counts.
    [[nodiscard]] std::string_view value_of(uint32_t entity, std::string_view key) const;
    /// The number of the first entity with that `targetname`, or kNone.
    [[nodiscard]] uint32_t entity_named(std::string_view name) const;

    /// The sun that lights models. Its direction may differ from the one that lit the lightmaps.
    [[nodiscard]] const Sun& sun_on_models() const {
        return model_sun.empty() ? settings->sun : model_sun[0];
    }

    /// An entity's number in the original game, which sets the phase of its `renderfx`.
    [[nodiscard]] uint32_t edict_of(uint32_t entity) const {
        return entity < edicts.size() ? edicts[entity] : entity;
    }

    [[nodiscard]] StartMode how_it_starts() const {
        return start_mode.empty() ? StartMode() : start_mode[0];
    }

    [[nodiscard]] bool is_for_console() const { return settings->target == Target::Dreamcast; }

    /// Whether any of its sounds has samples. They have none if it was loaded without them.
    [[nodiscard]] bool has_sound() const {
        return std::ranges::any_of(sounds,
                                   [](const SoundEntry& each) { return each.sound.frames > 0; });
    }

    /// The name of a Texture or a Label.
    template <class Named>
    [[nodiscard]] std::string_view name_of(const Named& named) const {
        return {names.data() + named.name.first, named.name.count};
    }

    [[nodiscard]] uint32_t leaf_count() const { return static_cast<uint32_t>(leaves.size() - 1); }
    [[nodiscard]] uint32_t surface_count() const {
        return static_cast<uint32_t>(surfaces.size() - 1);
    }

    [[nodiscard]] Plane plane(uint32_t index) const {
        return {normals[planes[index].normal], planes[index].distance};
    }

    /// A surface's plane, facing the way that the surface does.
    [[nodiscard]] Plane plane_of(const Surface& surface) const {
        return surface.flipped ? plane(surface.plane).flipped() : plane(surface.plane);
    }

    [[nodiscard]] Model model(uint32_t index) const;
    /// A model's rig. Its tables are empty unless the model is ModelKind::Rigged.
    [[nodiscard]] RigView rig(uint32_t index) const;
    [[nodiscard]] const ModelHeader& model_header(uint32_t index) const;
    /// The offset of a model's corner in `model_blocks`.
    [[nodiscard]] uint32_t byte_of(const MeshCorner* corner) const {
        return static_cast<uint32_t>(reinterpret_cast<const std::byte*>(corner) -
                                     model_blocks.data());
    }

    /// Calls `visit(index)` for each surface that lies in a node's plane.
    template <class Visit>
    void for_each_surface_on(const Node& node, Visit&& visit) const {
        if (node.first_surface == kNone) return;
        uint32_t surface = node.first_surface;
        do visit(surface);
        while (!surfaces[surface++].last_on_node);
    }

    /// The signed distance of a point (w = 1) from a plane, or the component of a direction (w = 0)
    /// along its normal.
    [[nodiscard]] float height_over(uint32_t plane, vec4 point) const {
        const PackedPlane packed = planes[plane];
        const float along = packed.normal == 0   ? point.x
                            : packed.normal == 1 ? point.y
                            : packed.normal == 2 ? point.z
                                                 : dot(normals[packed.normal], vec3(point));
        return along - packed.distance * point.w;
    }

    [[nodiscard]] Box box(const ShortBox& box) const {
        return {vec3(box.min[0], box.min[1], box.min[2]) * settings->box_unit,
                vec3(box.max[0], box.max[1], box.max[2]) * settings->box_unit};
    }

    [[nodiscard]] std::span<const uint32_t> surfaces_in(uint32_t leaf) const {
        const uint32_t first = leaves[leaf].first_surface;
        return leaf_surfaces.subspan(first, leaves[leaf + 1].first_surface - first);
    }

    /// A surface's corners, as indices in `vertices`, clockwise from the front.
    [[nodiscard]] std::span<const uint32_t> corners_of(uint32_t surface) const {
        const uint32_t first = surfaces[surface].first_corner;
        return corners.subspan(first, surfaces[surface + 1].first_corner - first);
    }

    /// Writes the positions of a surface's corners to the start of `room`, which must hold them
    /// all.
    [[nodiscard]] std::span<vec3> points_of(uint32_t surface, std::span<vec3> room) const {
        size_t count = 0;
        for (const uint32_t corner : corners_of(surface)) room[count++] = vertices[corner];
        return room.first(count);
    }

    [[nodiscard]] const Material& material_of(uint32_t surface) const {
        return materials[mappings[surfaces[surface].mapping].material];
    }

    /// The projection onto a surface's own lightmap, whose first luxel is at (0, 0).
    [[nodiscard]] Projection light_projection(const Surface& surface) const {
        return mappings[surface.mapping].light.shifted(
            -vec2(surface.light_origin[0], surface.light_origin[1]));
    }

    /// The leaf of a brush model's tree that holds a point, which is in that model's space.
    [[nodiscard]] uint32_t leaf_at(vec3 point, uint32_t model = kWorld) const;
};

/// The name of a game's level that has nothing in it but its assets, for a title screen.
inline constexpr std::string_view kBlankLevel = "_blank";

}  // namespace leafcast
