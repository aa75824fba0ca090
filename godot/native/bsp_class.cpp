#include "classes.h"
#include "engine_files.h"
#include "entity_keys.h"
#include "leafcast/cook/light_grid.h"
#include "leafcast/formats/bsp_skeleton.h"
#include "leafcast/inspect/leaves.h"
#include "leafcast/runtime/trace.h"
#include "leafcast/scene/bsp_scene.h"
#include "leafcast/scene/entities/definitions.h"
#include "leafcast/scene/map/side_files.h"
#include "map_nodes.h"

namespace leafcast::godot {
namespace {

/// The images of one side of a light grid, in Godot's axes and as goldsrc-godot lays them out: a
/// slice for each Z, with rows along X.
Variant slices_of(const LightGrid& grid, size_t side) {
    constexpr std::array<size_t, 6> kGameSides{1, 0, 4, 5, 2, 3};
    const Buffer& colors = grid.sides[kGameSides[side]];
    Variant slices = array_of();
    Image slice(grid.cells.x, grid.cells.z);
    for (uint32_t y = 0; y < grid.cells.y; ++y) {
        for (uint32_t z = 0; z < grid.cells.z; ++z) {
            for (uint32_t x = 0; x < grid.cells.x; ++x)
                std::memcpy(&slice.at(grid.cells.x - 1 - x, z),
                            &colors[3 * grid.index_of({x, y, z})], 3);
        }
        slices.call("append", image_of({&slice, 1}, false));
    }
    return slices;
}

std::string occluder_report(const Level& level, const OccluderOptions& options) {
    const Occluders found = occluders_of(level, options);
    return formatted(
        "Occluders: {} from {} wall faces, covering {:.1f}% of their area\n"
        "  patches: {} solid, {} with solid holes, {} with real openings, {} whose outline is "
        "pinched\n"
        "  overfilled: {}\n"
        "  of pairs of leaves that the PVS parts, {:.1f}% have an occluder between them",
        found.polygons.size(), found.faces, 100 * found.area / std::max(found.face_area, 1.0F),
        found.whole, found.with_solid_holes, found.with_openings, found.pinched,
        count_overfilled(level, found.polygons),
        100 * share_of_hidden_pairs(level, found.polygons));
}

int number_of(Contents contents) {
    return clip_leaf(contents);  // a clip leaf's number is also the files' number for its contents
}

class BspClass : public Instance {
public:
    static constexpr const char* kName = "GoldSrcBSP";
    static constexpr const char* kParent = "Node3D";

    Error load_bsp(const std::string& path) {
        return take(path, [&](GameFiles& files) { return require(require(files.input()).read()); });
    }
    Error load_bsp_from_data(const Buffer& data) {
        return take("res://maps/from_data.bsp", [&](GameFiles& /*files*/) { return data; });
    }
    /// The side files next to a source belong to some other compile, so the map is given a name
    /// that does not match them.
    Error load_compiled(const std::string& source, const Buffer& data) {
        return take(source + ".bsp", [&](GameFiles& /*files*/) { return data; });
    }

    void set_wad(const Object<"GoldSrcWAD">& wad) {
        wads_.clear();
        add_wad(wad);
    }
    void add_wad(const Object<"GoldSrcWAD">& wad) {
        if (!wad.is_nil()) wads_.push_back(wad.call("get_source_path").as<std::string>());
        if (!light_) cooked_.reset();
    }

    Error build_mesh() {
        return try_to(path_, [&](Warnings& warnings) {
            check_scale(options.space.scale);
            if (light_ || cooked_with_ != sources()) forget();
            CookedScene& map = cooked(warnings);
            light_.emplace(map.frame, shader_lightstyles);
            options.occluders.excluded_normal =
                options.space.game_direction(occluder_exclude_normal);
            rebuild([&](const Variant& root) {
                build_map(root, map, *light_, options, definitions_, warnings);
                child_of(root, "Level").set("source", spelling_of(EngineFiles().full_path(path_)));
            });
            self().call("set_meta", "bsp_data", get_bsp_blob());
            self().call("set_meta", "pvs_data", self().call("get_meta", "bsp_data"));
            for (const auto& [style, brightness] : styles_) set_lightstyle(style, brightness);
            if (debug_occluders)
                load("runtime/files.gd")
                    .call("say", occluder_report(map.level(), options.occluders));
        });
    }

    Array get_entities() {
        Array all{array_of()};
        const Scene& scene = cooked().scene;
        for (const Entity& entity : std::span(scene.entities).first(scene.own_entities()))
            all.call("append", keys_of(entity));
        return all;
    }

    [[nodiscard]] Dictionary get_needs() const {
        return {dictionary_of({{"folders", std::vector(listed_.begin(), listed_.end())},
                               {"names", std::vector(sought_.begin(), sought_.end())}})};
    }

    void set_lightstyle(uint32_t index, float brightness) {
        check_style(index);
        styles_[index] = brightness;
        if (!light_) return;
        light_->set(index, brightness);
        if (const Variant animator = styles_node(); !animator.is_nil())
            animator.call("set_lightstyle", index, brightness);
    }
    float get_lightstyle(uint32_t index) {
        check_style(index);
        if (const Variant animator = styles_node();
            !animator.is_nil() && animator.ask("is_node_ready"))
            return animator.call("get_lightstyle", index).as<float>();
        return light_ ? light_->get(index) : styles_.contains(index) ? styles_[index] : 1;
    }
    Object<"Image"> get_lightstyle_image() { return {light_ ? light_->style_image() : Variant()}; }
    Object<"ImageTexture"> get_lightstyle_texture() {
        return {light_ ? light_->style_texture() : Variant()};
    }

    int point_contents(vec3 position) {
        return number_of(bytes_.empty() ? Contents::Empty
                                        : contents_at(level(), in_game(position)));
    }
    bool is_in_hull(vec3 position, uint32_t hull) {
        if (hull > kClipHulls) refuse(Code::BadIndex, "there is no hull {}", hull);
        return Collision(level(), level().brushes)
            .overlaps(0, static_cast<Hull>(hull), in_game(position));
    }

    Object<"ImageTexture"> get_texture(const std::string& name) {
        const std::vector<SceneTexture>& textures = cooked().scene.textures;
        const auto found = std::ranges::find_if(textures, [&](const SceneTexture& texture) {
            return !texture.missing && same_name(texture.name, name);
        });
        return {found == textures.end()
                    ? Variant()
                    : cooked().materials.texture(static_cast<uint32_t>(found - textures.begin()))};
    }

    Array get_face_axes(vec3 position, vec3 normal) {
        constexpr float kReach = 4;
        const vec3 out = options.space.game_direction(normal) * kReach;
        const uint32_t surface =
            first_seen_surface(level(), in_game(position) + out, in_game(position) - out).surface;
        if (surface == kNone) return {array_of()};
        const Projection& texture = level().mappings[level().surfaces[surface].mapping].texture;
        const auto axis = [&](vec3 along) {
            return Variant(options.space.direction(along / std::max(length(along), 1e-9F)));
        };
        return {array_of(std::array{axis(texture.u), axis(texture.v)})};
    }

    Dictionary bake_light_grid(float cell_size) {
        const LightGrid grid = require(leafcast::bake_light_grid(level(), cell_size));
        if (grid.cells.x == 0) return {dictionary_of()};
        const Variant sides = array_of();
        for (size_t side = 0; side < grid.sides.size(); ++side)
            sides.call("append", slices_of(grid, side));
        const vec3 corner = grid.origin + vec3(static_cast<float>(grid.cells.x) * cell_size, 0, 0);
        return {dictionary_of({{"grid_origin", options.space.point(corner)},
                               {"grid_dims", glm::ivec3(grid.cells.x, grid.cells.z, grid.cells.y)},
                               {"cell_size", cell_size * options.space.scale},
                               {"dir_slices", sides}})};
    }

    Buffer get_bsp_blob() { return bytes_.empty() ? Buffer() : require(skeleton_of(bytes_)); }
    int64_t point_to_leaf(vec3 position) {
        return bytes_.empty() ? -1 : int64_t{level().leaf_at(in_game(position))};
    }
    int64_t get_leaf_count() { return bytes_.empty() ? 0 : level().leaf_count(); }
    std::vector<int32_t> get_leaves_in_aabb(Aabb box) {
        return leaves_in(level(), options.space.game_box(box));
    }
    std::vector<int32_t> get_leaf_pvs(int64_t leaf) {
        const std::vector<bool> seen = seen_from(level(), leaf);
        std::vector<int32_t> leaves;
        for (size_t i = 0; i < seen.size(); ++i) {
            if (seen[i]) leaves.push_back(static_cast<int32_t>(i));
        }
        return leaves;
    }

    MapOptions options;
    SceneOptions contents{.sounds = true};
    bool shader_lightstyles = true;
    bool debug_occluders = false;
    int occluder_pvs_min_gain = 500;  ///< scripts may set it, but no step of the occluders uses it
    vec3 occluder_exclude_normal{0, 1, 0};
    std::string wad_directory, model_directory;

private:
    /// All that a Scene depends on, and that a script may change after it has asked a question.
    using Sources = std::tuple<SceneOptions, std::string, std::string>;
    [[nodiscard]] Sources sources() const { return {contents, wad_directory, model_directory}; }

    static void check_style(uint32_t index) {
        if (index >= kLightStyles)
            refuse(Code::BadIndex, "there is no light style {}", static_cast<int32_t>(index));
    }

    [[nodiscard]] Variant styles_node() const { return child_of(self(), "LightStyles"); }
    [[nodiscard]] vec3 in_game(vec3 position) const { return options.space.game_point(position); }

    void forget() {
        light_.reset();
        cooked_.reset();
    }

    GameFiles files_of(const EngineFiles& source, Warnings& warnings) const {
        std::vector<Path> more;
        for (const std::string& folder : {wad_directory, model_directory, std::string("res://")}) {
            if (!folder.empty()) more.push_back(source.full_path(folder));
        }
        GameFiles files(source, source.full_path(path_), more, warnings);
        for (const std::string& wad : wads_) files.prefer_wad(wad);
        return files;
    }

    void note_needs(const EngineFiles& source, const GameFiles& files) {
        listed_.insert(source.listed().begin(), source.listed().end());
        sought_.insert(files.sought().begin(), files.sought().end());
    }

    template <class Read>
    Error take(const std::string& path, Read read) {
        forget();
        if (!bytes_.empty()) styles_.clear();
        bytes_.clear();
        path_ = path;
        listed_.clear();
        sought_.clear();
        return try_to(path, [&](Warnings& warnings) {
            const EngineFiles source;
            Warnings told_later;
            GameFiles files = files_of(source, told_later);
            Buffer bytes = read(files);
            records_ = require(read_input_map(bytes, files, warnings));
            bytes_ = std::move(bytes);
            note_needs(source, files);
        });
    }

    /// The scene is built when it is first needed, since WADs may be added after the map is loaded.
    CookedScene& cooked(Warnings& warnings) {
        if (bytes_.empty()) refuse(Code::CannotRead, "no map is loaded");
        if (cooked_) return *cooked_;
        const EngineFiles source;
        GameFiles files = files_of(source, warnings);
        cooked_with_ = sources();
        cooked_.emplace(require(build_scene(records_, files, contents, warnings)));
        Warnings told_already;
        definitions_ = read_definitions(files, told_already);
        note_needs(source, files);
        return *cooked_;
    }
    CookedScene& cooked() {
        if (!cooked_ && !bytes_.empty())
            try_to(path_, [&](Warnings& warnings) { cooked(warnings); });
        Warnings none;
        return cooked(none);
    }
    const Level& level() { return cooked().level(); }

    std::string path_;
    Buffer bytes_;
    Bsp records_;  ///< they point into the bytes
    std::vector<std::string> wads_;
    std::optional<CookedScene> cooked_;
    Sources cooked_with_;
    ClassDefaults definitions_;
    std::set<std::string> listed_, sought_;
    std::optional<MapLight> light_;     ///< once it is built
    std::map<uint32_t, float> styles_;  ///< the brightnesses that a script has set
};

}  // namespace

void register_bsp() {
    using Self = BspClass;
    Class<Self> map(
        "Loads a Half-Life or Quake map at run time, and builds its nodes. Positions are in this "
        "node's local space.");
    const auto option = [&](const char* name, const char* help, auto... members) {
        map.property(name, help, &Self::options, members...);
    };
    option("scale_factor", "The size of one map unit, in metres.", &MapOptions::space,
           &Space::scale);
    option("overbright", "Multiplies the map's light. At 1 it is as bright as in the game.",
           &MapOptions::overbright);
    option(
        "flat_brush_entities",
        "If true, a brush entity's node is its physics body, and has no [code]Body[/code] child.",
        &MapOptions::flat_brush_entities);
    option("pvs_culling", "Whether the [code]PvsCuller[/code] node starts enabled.",
           &MapOptions::pvs_culling);
    option("nearest_filter", "If true, textures use nearest-neighbour filtering.",
           &MapOptions::nearest_filter);
    option("numbered_names",
           "If true, the names of entities' nodes end in a running number, which can change when "
           "the map is edited.",
           &MapOptions::numbered_names);
    option("model_scenes",
           "If true, a model that Godot has imported is placed as an instance of that scene.",
           &MapOptions::model_scenes);
    option("light_probes",
           "If true, light probes are baked, so that a saved scene can light models without the "
           "native library.",
           &MapOptions::light_probes);
    option("clip_layers",
           "The physics layers of clip brushes, as a bit mask. At 0 they are left out.",
           &MapOptions::clip_layers);
    option("occluder_min_area",
           "The least area of an occluder, in square map units, after coplanar faces are joined.",
           &MapOptions::occluders, &OccluderOptions::least_area);
    option("occluder_boundary_margin",
           "A wall with fewer units of the map behind it than this is not made an occluder.",
           &MapOptions::occluders, &OccluderOptions::boundary_margin);
    option("occluder_exclude_threshold",
           "A face is not made an occluder if its normal has more than this along [member "
           "occluder_exclude_normal], either way. At 0 no face is excluded.",
           &MapOptions::occluders, &OccluderOptions::exclusion);
    option("occluder_max_count",
           "The most occluders to make; the largest are kept. At 0 there is no limit.",
           &MapOptions::occluders, &OccluderOptions::most);
    map.property("occluder_exclude_normal",
                 "Faces that point along this axis are not made occluders. The default excludes "
                 "floors and ceilings.",
                 &Self::occluder_exclude_normal)
        .property("occluder_pvs_min_gain",
                  "Has no effect. It exists for scripts written for goldsrc-godot.",
                  &Self::occluder_pvs_min_gain)
        .property("debug_occluders",
                  "If true, [method build_mesh] prints a report on the occluders.",
                  &Self::debug_occluders)
        .property("shader_lightstyles",
                  "If true, a shader animates the light styles. If false, the lightmaps are baked "
                  "with each style's starting brightness.",
                  &Self::shader_lightstyles)
        .property("random_tiles",
                  "If false, a face with a randomly tiled ([code]-0name[/code]) texture shows "
                  "exactly the one that it names.",
                  &Self::contents, &SceneOptions::random_tiles)
        .property("models", "If false, the map is built without its models.", &Self::contents,
                  &SceneOptions::models)
        .property("sprites", "If false, the map is built without its sprites.", &Self::contents,
                  &SceneOptions::sprites)
        .property("decals", "If false, the map is built without its decals.", &Self::contents,
                  &SceneOptions::decals)
        .property("sounds", "If false, the map is built without its sounds.", &Self::contents,
                  &SceneOptions::sounds)
        .property("wad_directory", "An extra game folder to search for the map's files.",
                  &Self::wad_directory)
        .property("model_directory",
                  "A second extra game folder, searched after [member wad_directory].",
                  &Self::model_directory);
    map.method("load_bsp path", &Self::load_bsp,
               "Loads a map. A relative path starts at [code]res://[/code]. Call [method "
               "build_mesh] to make its nodes.")
        .method("load_bsp_from_data data", &Self::load_bsp_from_data,
                "Loads a map from bytes. Its other files are looked for as if it were in "
                "[code]res://maps[/code].")
        .method(
            "load_compiled source data", &Self::load_compiled,
            "Loads [param data], the compiled form of the map source at the path [param source].")
        .method("set_wad wad", &Self::set_wad,
                "Replaces all the WADs that were added with this one.")
        .method("add_wad wad", &Self::add_wad,
                "Adds a WAD, which is searched for textures before those that the map names.")
        .method("build_mesh", &Self::build_mesh,
                "Builds the map's nodes as children, replacing those of an earlier build.")
        .method("get_entities", &Self::get_entities,
                "Returns a dictionary of keys and values for each entity.")
        .method("get_needs", &Self::get_needs,
                "Returns the [code]folders[/code] that were searched for the map's files, and the "
                "[code]names[/code] that were looked for.")
        .method("set_lightstyle index brightness", &Self::set_lightstyle,
                "Holds a light style at a brightness, where 1 is normal.")
        .method("get_lightstyle index", &Self::get_lightstyle,
                "Returns a light style's current brightness.")
        .method("get_lightstyle_image", &Self::get_lightstyle_image,
                "Returns the brightness of the 64 light styles as one row of floats, or null "
                "before [method build_mesh].")
        .method(
            "get_lightstyle_texture", &Self::get_lightstyle_texture,
            "Returns the texture of [method get_lightstyle_image], which the map's materials read.")
        .method("point_contents position", &Self::point_contents,
                "Returns the contents at a point, as the games number them: -1 is empty, -2 solid "
                "and -3 water.")
        .method("is_in_hull position hull", &Self::is_in_hull,
                "Returns whether a collision hull's box would be in solid at a point. Hull 0 is a "
                "point, 1 a standing player, 2 a large monster and 3 a crouching player.")
        .method("get_texture name", &Self::get_texture,
                "Returns the map's texture of that name, ignoring case, or null.")
        .method("get_face_axes position normal", &Self::get_face_axes,
                "Returns the U and V directions of the texture on the face at a point, or an empty "
                "array if no face is there.")
        .method("bake_light_grid cell_size", &Self::bake_light_grid,
                "Bakes a grid of ambient cubes, with cells of [param cell_size] map units. Returns "
                "[code]grid_origin[/code], [code]grid_dims[/code], [code]cell_size[/code] in "
                "metres, and [code]dir_slices[/code]: for each of +X, -X, +Y, -Y, +Z and -Z, an "
                "image for each slice along Z. The dictionary is empty if the map has no light.")
        .method("get_bsp_blob", &Self::get_bsp_blob,
                "Returns a copy of the map's file with only its BSP trees and visibility data.")
        .method("get_pvs_blob", &Self::get_bsp_blob,
                "Returns the same as [method get_bsp_blob], for [method "
                "VisibilityManager.setup_from_data].")
        .method("point_to_leaf position", &Self::point_to_leaf,
                "Returns the BSP leaf that contains a point. Leaf 0 is all solid space.")
        .method("get_leaf_count", &Self::get_leaf_count,
                "Returns the number of BSP leaves, including leaf 0.")
        .method("get_leaf_pvs leaf_index", &Self::get_leaf_pvs,
                "Returns the leaves that are potentially visible from a leaf.")
        .method("get_leaves_in_aabb aabb", &Self::get_leaves_in_aabb,
                "Returns the leaves that a box touches.");
}

}  // namespace leafcast::godot
