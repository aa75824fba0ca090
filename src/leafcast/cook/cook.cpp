#include "leafcast/cook/cook.h"

#include <algorithm>
#include <glm/gtc/type_precision.hpp>

#include "leafcast/cook/font.h"
#include "leafcast/cook/plane_table.h"
#include "leafcast/leaf/block.h"
#include "leafcast/runtime/draw/decals.h"

namespace leafcast {
namespace {

/// Cuts a value to a bit field. The reader's limits see to it that nothing is lost.
template <unsigned kCount>
constexpr uint32_t kBits = (1U << kCount) - 1;

GameEntities view_of(const GameEntityTables<Vector>& tables) {
    std::vector<Bytes> contents;
    GameEntityTables<Vector>::for_each_table_of(tables, [&](TableTag /*tag*/, const auto& table) {
        contents.emplace_back(reinterpret_cast<const uint8_t*>(table.data()),
                              std::span(table).size_bytes());
    });
    GameEntities view;
    const Bytes* next = contents.data();
    GameEntities::for_each_table_of(
        view, [&]<class Record>(TableTag /*tag*/, std::span<const Record>& table) {
            table = {reinterpret_cast<const Record*>(next->data()), next->size() / sizeof(Record)};
            ++next;
        });
    return view;
}

class Cook {
public:
    explicit Cook(const Scene& scene) : scene_(scene), planes_(scene.planes) {}

    std::vector<std::byte> run() {
        cook_settings();
        cook_surfaces();
        cook_tree();
        cook_textures();
        cook_brushes();
        cook_models();
        cook_hulls();
        cook_sounds();
        cook_labels();
        cook_keys();
        Level level = level_so_far();
        const std::vector<DecalPiece> decals = cook_decals(level);
        level.decals = decals;

        // Texels and light are most of the block, and so go straight into it: memory that is
        // touched for the first time is half of the cost of opening a large map.
        std::vector<std::byte> block =
            pack_level(level, std::array{ExtraRecords{Level::kTexelsTag, texel_bytes_},
                                         ExtraRecords{Level::kLightTag, light_bytes_}});
        const Level packed = Level::in(block);
        uint8_t* out = &in_block(block, packed.texels.front());  // the font has some
        for_each_texture(
            [&](const SceneTexture& texture) { out = std::ranges::copy(texture.texels, out).out; });
        if (!packed.light.empty()) write_light(&in_block(block, packed.light.front()));
        return block;
    }

private:
    [[nodiscard]] Level level_so_far() const {
        Level level;
        level.settings = &settings_;
        level.normals = planes_.normals();
        level.planes = planes_.planes();
        level.nodes = nodes_;
        level.leaves = leaves_;
        level.leaf_surfaces = scene_.leaf_faces;
        level.vis = scene_.vis;
        level.surfaces = surfaces_;
        level.corners = corners_;
        level.vertices = scene_.vertices;
        level.mappings = scene_.mappings;
        level.materials = scene_.materials;
        level.frames = scene_.frames;
        level.textures = textures_;
        level.names = names_;
        level.palettes = palettes_;

        level.style_letters = style_letters_;
        level.brush_models = brush_models_;
        level.brushes = brushes_;
        level.actors = scene_.actors;
        level.models = models_;
        level.model_blocks = model_blocks_;
        level.clip_nodes = clip_nodes_;
        level.sounds = sounds_;
        level.sound_files = sound_files_;
        level.game_entities = view_of(scene_.game_entities);
        level.labels = labels_;
        level.map_entities = map_entities_;
        level.keys = keys_;
        level.key_text = key_text_;
        if (scene_.model_sun) level.model_sun = std::span(&*scene_.model_sun, 1);
        level.start_mode = std::span(&start_mode_, 1);
        level.currents = currents_;
        level.edicts = scene_.edicts;
        level.shell_texture = scene_.shell_texture;
        level.land_block = scene_.land;
        return level;
    }

    template <class Visit>
    void for_each_texture(Visit visit) const {
        std::ranges::for_each(scene_.textures, visit);
        visit(font_);
    }

    void cook_settings() {
        settings_.font.texture = size_of(scene_.textures);
        font_ = draw_font(settings_.font);
        settings_.start_fov = scene_.start.fov;
        settings_.rules = scene_.rules;
        settings_.sky = scene_.sky;
        settings_.game = scene_.game;
        settings_.sun = scene_.sun;
        settings_.has_sky_leaves =
            std::ranges::count(scene_.leaves, Contents::Sky, &BspLeaf::contents) > 0;
        settings_.has_player_start = scene_.has_player_start;
        settings_.start_eye = scene_.start.eye;
        settings_.start_angles = scene_.start.angles;
        settings_.vis_leaves = scene_.vis_leaves;
        for (size_t i = 0; i < kLightStyles; ++i) {
            settings_.light_styles[i] = {size_of(style_letters_), size_of(scene_.light_styles[i])};
            style_letters_ += scene_.light_styles[i];
        }
        float reach = 0;
        for (const vec3 vertex : scene_.vertices) {
            reach = std::max({reach, std::abs(vertex.x), std::abs(vertex.y), std::abs(vertex.z)});
        }
        settings_.box_unit = 1;
        while (reach / settings_.box_unit >= INT16_MAX) settings_.box_unit *= 2;
    }

    /// Compilers truncate their bounds, so these are a unit wider.
    [[nodiscard]] ShortBox short_box(const Box& box) const {
        const auto pack_corner = [](vec3 corner) {
            const glm::i16vec3 held = clamp(corner, float{INT16_MIN}, float{INT16_MAX});
            return std::array{held.x, held.y, held.z};
        };
        return {pack_corner(floor((box.min - 1.0F) / settings_.box_unit)),
                pack_corner(ceil((box.max + 1.0F) / settings_.box_unit))};
    }

    void cook_light(const SceneLightmap& map, Surface& surface) {
        surface.light_width = map.width & kBits<10>;
        surface.light_height = map.height & kBits<10>;
        surface.light_origin = {static_cast<int16_t>(map.origin.x),
                                static_cast<int16_t>(map.origin.y)};
        surface.light_offset = light_bytes_;
        light_bytes_ += 1 + map.style_count * (1 + map.block_bytes());
    }

    /// Each lightmap is its count of styles, those styles, and then the samples of each.
    void write_light(uint8_t* out) const {
        for (const SceneFace& face : scene_.faces) {
            if (!face.lit || face.hidden) continue;
            const SceneLightmap& map = face.lightmap;
            *out++ = static_cast<uint8_t>(map.style_count);
            out = std::copy_n(map.styles.begin(), map.style_count, out);
            out = std::copy_n(scene_.light.data() + map.offset,
                              size_t{map.block_bytes()} * map.style_count, out);
        }
    }

    void cook_surfaces() {
        surfaces_.reserve(scene_.faces.size() + 1);
        corners_.reserve(scene_.corners.size());

        for (const SceneFace& face : scene_.faces) {
            Surface& surface = surfaces_.emplace_back();
            surface.first_corner = size_of(corners_) & kBits<26>;
            surface.flipped = face.flipped;
            surface.two_sided = face.two_sided;
            surface.lit = face.lit && !face.hidden;
            surface.plane = planes_.add(face.plane) & kBits<22>;
            surface.mapping = face.mapping & kBits<22>;
            if (face.hidden) continue;
            if (face.lit) cook_light(face.lightmap, surface);
            const auto corners =
                std::span(scene_.corners).subspan(face.corners.first, face.corners.count);
            corners_.insert(corners_.end(), corners.begin(), corners.end());
        }
        surfaces_.emplace_back().first_corner = size_of(corners_) & kBits<26>;
    }

    void cook_tree() {
        nodes_.reserve(scene_.nodes.size());
        for (const BspNode& node : scene_.nodes) {
            const bool has_faces = node.faces.count > 0;
            nodes_.push_back({short_box(node.bounds), planes_.add(node.plane), node.children,
                              has_faces ? node.faces.first : kNone});
            if (has_faces) surfaces_[node.faces.end() - 1].last_on_node = true;
        }
        leaves_.reserve(scene_.leaves.size() + 1);
        for (const BspLeaf& leaf : scene_.leaves) {
            if (leaf.current != vec3(0) && scene_.game == Game::HalfLife)
                currents_.push_back({size_of(leaves_), leaf.current});
            leaves_.push_back({short_box(leaf.bounds), leaf.marks.first,
                               std::min(leaf.vis_offset, Leaf::kSeesAll) & kBits<28>,
                               static_cast<uint32_t>(leaf.contents) & kBits<4>});
        }
        leaves_.emplace_back().first_surface = size_of(scene_.leaf_faces);
        for (const BspModel& model : scene_.brush_models) {
            Box solid = model.stated_bounds;
            solid.add(model.bounds);
            const bool blends = std::ranges::any_of(
                scene_.faces_of(model),
                [&](const SceneFace& face) { return scene_.material_of(face).amount < 255; });
            brush_models_.push_back(
                {model.bounds, model.root, model.faces, solid, model.hulls, blends});
        }
    }

    void cook_hulls() {
        clip_nodes_.reserve(scene_.clip_nodes.size());
        for (const ClipNode& node : scene_.clip_nodes)
            clip_nodes_.push_back({planes_.add(node.plane), node.children});
    }

    void cook_sounds() {
        for (const SceneSound& sound : scene_.sounds) {
            sounds_.push_back({sound.facts, {size_of(sound_files_), size_of(sound.file)}});
            sound_files_.insert(sound_files_.end(), sound.file.begin(), sound.file.end());
        }
    }

    void cook_labels() {
        const auto add = [&](Label::Kind kind, uint32_t index, uint32_t model,
                             std::string_view name) {
            if (!name.empty())
                labels_.push_back({kind, index, model, {size_of(names_), size_of(name)}});
            names_ += name;
        };
        for (uint32_t i = 0; i < scene_.actors.size(); ++i) {
            const uint32_t entity = scene_.actors[i].entity;
            if (i < scene_.actor_names.size() && !scene_.actor_names[i].empty()) {
                add(scene_.actors[i].visible ? Label::Kind::Actor : Label::Kind::Spare, i, 0,
                    scene_.actor_names[i]);
            } else if (entity < scene_.entities.size()) {
                add(Label::Kind::Actor, i, 0, scene_.entities[entity].text("targetname"));
            }
        }
        for (uint32_t i = 0; i < scene_.sounds.size(); ++i)
            add(Label::Kind::Sound, i, 0, scene_.sounds[i].name);
        for (const uint32_t texture : scene_.pictures)
            add(Label::Kind::Picture, texture, 0, scene_.textures[texture].name);
        for (uint32_t model = 0; model < scene_.models.size(); ++model) {
            const std::vector<std::string>& names = scene_.models[model].names.sequences;
            for (uint32_t i = 0; i < names.size(); ++i)
                add(Label::Kind::Sequence, i, model, names[i]);
        }
    }

    /// Most keys and many values repeat. A text is stored once, unless another has taken its slot.
    void cook_keys() {
        std::vector<uint32_t> slots(4096);
        const auto add = [&](const std::string& text) {
            if (key_text_.empty()) key_text_.push_back(0);
            uint32_t& start = slots[checksum_of(text) % slots.size()];
            if (std::strcmp(&key_text_[start], text.c_str()) != 0) {
                start = size_of(key_text_);
                key_text_.append(text).push_back(0);
            }
            return start;
        };
        for (const Entity& entity : scene_.entities) {
            map_entities_.push_back(
                {{size_of(keys_), size_of(entity.keys)}, entity.vector("origin")});
            for (const auto& [key, value] : entity.keys) keys_.push_back({add(key), add(value)});
        }
    }

    void cook_textures() {
        // A sprite's images have only numbers.
        std::vector<std::string> owners(scene_.textures.size() + 1);
        for (const SceneModel& model : scene_.models) {
            for (const SpriteImage& image : model.tables.sprite_images)
                owners[image.texture] = model.name + " ";
        }
        for_each_texture([&](const SceneTexture& texture) {
            const std::string name = owners[textures_.size()] + texture.name;
            textures_.push_back({texture.width,
                                 texture.height,
                                 texel_bytes_,
                                 texture.palette.empty() ? kNone : size_of(palettes_),
                                 {size_of(names_), size_of(name)},
                                 texture.traits});
            names_ += name;
            texel_bytes_ += size_of(texture.texels);
            palettes_.insert(palettes_.end(), texture.palette.begin(), texture.palette.end());
        });
    }

    void cook_brushes() {
        std::vector<uint32_t> users(scene_.brush_models.size());
        for (const BrushEntity& brush : scene_.brushes) ++users[brush.model];
        brushes_.emplace_back().wave_height = scene_.rules.wave_height;
        for (const BrushEntity& brush : scene_.brushes)
            brushes_.emplace_back(brush).owns_model = users[brush.model] == 1;
    }

    void cook_models() {
        uint32_t sequences = 0;
        for (const SceneModel& model : scene_.models) {
            models_.push_back({size_of(model_blocks_), sequences});
            // A model with no sequence still has one bounding box.
            sequences += std::max(size_of(model.tables.sequences), 1U);
            pack_model(model.tables, model.rig, model_blocks_);
        }
    }

    /// Places the decals by the runtime's own rule, on the tables that have been cooked so far.
    [[nodiscard]] std::vector<DecalPiece> cook_decals(const Level& level) const {
        std::vector<DecalPiece> pieces;
        std::array<DecalPiece, kPiecesADecal> room{};
        for (const SceneDecal& decal : scene_.decals) {
            std::ranges::copy(place_decal(level, brushes_, decal.texture, decal.origin, room),
                              std::back_inserter(pieces));
        }
        std::ranges::stable_sort(pieces, {}, &DecalPiece::surface);
        return pieces;
    }

    const Scene& scene_;
    SceneTexture font_;
    LevelSettings settings_{};
    StartMode start_mode_;
    PlaneTable planes_;
    std::vector<Node> nodes_;
    std::vector<Leaf> leaves_;
    std::vector<Current> currents_;
    std::vector<Surface> surfaces_;
    std::vector<uint32_t> corners_;
    std::vector<Texture> textures_;
    std::string names_;
    std::vector<Rgba> palettes_;
    uint32_t texel_bytes_ = 0, light_bytes_ = 0;
    std::string style_letters_;
    std::vector<BrushModel> brush_models_;
    std::vector<BrushEntity> brushes_;
    std::vector<ModelEntry> models_;
    std::vector<std::byte> model_blocks_;
    std::vector<ClipNode> clip_nodes_;
    std::vector<SoundEntry> sounds_;
    Buffer sound_files_;
    std::vector<Label> labels_;
    std::vector<EntityKeys> map_entities_;
    std::vector<KeyValue> keys_;
    std::string key_text_;
};

}  // namespace

std::vector<std::byte> cook(const Scene& scene) {
    return Cook(scene).run();
}

}  // namespace leafcast
