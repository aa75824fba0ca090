#include "describe.h"

#include <algorithm>
#include <set>

#include "leafcast/cook/cook.h"
#include "leafcast/files/wad_set.h"
#include "leafcast/formats/gltf/reader.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/pvr.h"
#include "leafcast/leaf/leaf_file.h"
#include "leafcast/runtime/world.h"
#include "leafcast/scene/bsp_scene.h"
#include "leafcast/scene/map/side_files.h"
#include "leafcast/scene/models/model_scene.h"

namespace leafcast::cli {
namespace {

size_t count_normals(const std::vector<Plane>& planes) {
    std::set<std::array<float, 3>> normals;
    for (const Plane& plane : planes)
        normals.insert({plane.normal.x, plane.normal.y, plane.normal.z});
    return normals.size();
}

void describe_map(Json& facts, Bytes bytes, GameFiles& files, Warnings& warnings) {
    Bsp bsp = require(read_input_map(bytes, files, warnings));
    facts["format"] = name_of(bsp.format);
    facts["planes"] = bsp.planes.size();
    facts["unique_normals"] = count_normals(bsp.planes);
    facts["nodes"] = bsp.nodes.size();
    facts["leaves"] = bsp.leaves.size();
    facts["faces"] = bsp.faces.size();
    facts["models"] = bsp.models.size();
    facts["textures"] = bsp.textures.size();
    facts["embedded_textures"] = std::ranges::count_if(
        bsp.textures, [](const Miptex& each) { return !each.indices.empty(); });
    facts["entities"] = bsp.entities.size();
    facts["lighting_bytes"] = bsp.light_lump.size();
    facts["vis_bytes"] = bsp.vis.size();
    facts["bspx_lumps"] = bsp.bspx_lumps;

    const Scene scene = require(
        build_scene(std::move(bsp), files, {.effects = false, .read_gltf = read_gltf}, warnings));
    facts["title"] = scene.worldspawn.text("message");
    facts["wads_named"] = listed_wad_names(scene.worldspawn.text("wad"));
    Json& missing = facts["missing_textures"] = Json::array();
    for (const SceneTexture& texture : scene.textures) {
        if (texture.missing && !texture.name.empty()) missing.push_back(texture.name);
    }
    facts["actors"] = scene.actors.size();
    facts["decals"] = scene.decals.size();
    facts["world_bytes"] = world_bytes(Level::in(cook(scene)));
}

void describe_level(Json& facts, const Level& level) {
    facts["format"] = "leaf";
    facts["target"] = level.is_for_console() ? "dreamcast" : "desktop";
    facts["nodes"] = level.nodes.size();
    facts["leaves"] = level.leaf_count();
    facts["faces"] = level.surface_count();
    facts["models"] = level.brush_models.size();
    facts["textures"] = level.textures.size();
    facts["actors"] = level.actors.size();
    facts["entities"] = level.map_entities.size();
    facts["sounds"] = level.sounds.size();
    facts["texture_bytes"] = level.texels.size();
    facts["lighting_bytes"] = level.light.size();
    facts["sound_bytes"] = level.sound_files.size();
    facts["world_bytes"] = world_bytes(level);
    if (level.land.empty()) return;
    facts["drawable_trees"] = level.land.trees.size();
    facts["fragments"] = level.land.fragments.size();
    facts["prototypes"] = level.land.prototypes.size();
    facts["instances"] = level.land.instances.size();
    facts["palette_entries"] = level.land.palette.size();
    facts["land_bytes"] = level.land_block.size();
}

void describe_texture(Json& facts, const Image& image) {
    facts["format"] = "PVR";
    facts["width"] = image.width;
    facts["height"] = image.height;
}

std::string_view type_of(const Archive& archive, const ArchiveEntry& entry) {
    if (archive.is_texture(entry)) return "texture";
    switch (entry.type) {
    case LumpType::None: return "file";
    case LumpType::PaletteOrSpray: return "palette";
    case LumpType::Picture: return "picture";
    case LumpType::Font: return "font";
    default: return "other";
    }
}

void describe_archive(Json& facts, const File& file, Warnings& warnings) {
    const Archive archive = require(file.read_archive(warnings));
    facts["format"] = name_of(archive.format);
    facts["lumps"] = archive.entries.size();
    Json& entries = facts["entries"] = Json::array();
    for (const ArchiveEntry& entry : archive.entries) {
        entries.push_back(
            {{"name", entry.name}, {"type", type_of(archive, entry)}, {"bytes", entry.size}});
    }
}

/// A float as its shortest decimal, not as the double that it equals.
double number(float value) {
    return std::stod(formatted("{}", value));
}

void describe_sprite(Json& facts, const ModelFile& sprite) {
    constexpr std::array kFacings{"parallel upright", "facing upright", "parallel", "oriented",
                                  "parallel oriented"};
    constexpr std::array kFormats{"normal", "alpha test", "index alpha"};
    facts["frames"] = sprite.tables.sprite_frames.size();
    facts["images"] = sprite.images.size();
    facts["orientation"] = kFacings.at(static_cast<size_t>(sprite.tables.settings.facing));
    facts["texture_format"] = sprite.is_additive
                                  ? "additive"
                                  : kFormats.at(static_cast<size_t>(sprite.images[0].transparency));
    facts["width"] = std::ranges::max_element(sprite.images, {}, &ModelImage::width)->width;
    facts["height"] = std::ranges::max_element(sprite.images, {}, &ModelImage::height)->height;
}

void list_sequences(Json& list, const ModelFile& model) {
    for (size_t i = 0; i < model.tables.sequences.size(); ++i) {
        const Sequence& sequence = model.tables.sequences[i];
        Json events = Json::array();
        for (const Event& event :
             std::span(model.tables.events).subspan(sequence.events.first, sequence.events.count)) {
            events.push_back(
                {{"frame", event.frame}, {"code", event.code}, {"options", event.options.data()}});
        }
        list.push_back({{"name", model.names.sequences[i]},
                        {"frames", sequence.frames},
                        {"fps", number(sequence.frames_per_second)},
                        {"loops", sequence.loops},
                        {"blends", sequence.blends[0] * sequence.blends[1]},
                        {"events", events}});
    }
}

void list_skeleton(Json& facts, const ModelFile& model) {
    constexpr std::array kChannels{"x", "y", "z", "about x", "about y", "about z"};
    const std::vector<std::string>& names = model.names.bones;
    Json& bones = facts["bone_list"] = Json::array();
    for (size_t i = 0; i < names.size(); ++i) {
        bones.push_back(
            {{"name", names[i]}, {"parent", static_cast<int32_t>(model.tables.bones[i].parent)}});
    }
    Json& controllers = facts["controller_list"] = Json::array();
    for (const Controller& each : model.tables.controllers) {
        controllers.push_back({{"name", names[each.bone]},
                               {"input", each.input},
                               {"channel", kChannels.at(each.channel)},
                               {"start", number(each.start)},
                               {"end", number(each.end)}});
    }
}

void list_bodies_and_skins(Json& facts, const ModelFile& model) {
    Json& groups = facts["body_group_list"] = Json::array();
    for (size_t i = 0; i < model.tables.parts.size(); ++i) {
        const BodyPart& part = model.tables.parts[i];
        groups.push_back(
            {{"name", model.names.parts[i]},
             {"step", part.base},
             {"choices",
              std::span(model.names.shapes).subspan(part.shapes.first, part.shapes.count)}});
    }
    Json& families = facts["skin_list"] = Json::array();
    for (size_t i = 0; i < model.tables.skins.size(); ++i) {
        if (i % model.tables.settings.skin_slots == 0)
            families.push_back({{"textures", Json::array()}});
        families.back()["textures"].push_back(
            model.images[model.materials[model.tables.skins[i].material].images.first].name);
    }
}

void describe_rig(Json& facts, const ModelFile& model) {
    facts["joints"] = model.rig.joints.size();
    facts["sequences"] = model.tables.sequences.size();
    facts["materials"] = model.materials.size();
    facts["points"] = model.rig.points.size();
    facts["triangles"] = model.tables.corners.size() / 3;
    list_sequences(facts["sequence_list"] = Json::array(), model);
    if (!model.scenery.is_world) return;
    size_t triangles = 0;
    for (const SceneryPlacing& placing : model.scenery.placings) {
        for (const MeshPart& part : model.scenery.meshes[placing.mesh])
            triangles += part.triangles.size();
    }
    facts["format"] = "glTF world";
    facts["land_meshes"] = model.scenery.meshes.size();
    facts["land_placings"] = model.scenery.placings.size();
    facts["land_triangles"] = triangles;
    facts["actors"] = model.roles.size();
    facts["sounds"] = model.sounds.size();
}

void describe_model(Json& facts, const ModelFile& model) {
    const ModelTables<Vector>& tables = model.tables;
    facts["format"] = model.format;
    if (tables.settings.kind == ModelKind::Sprite) return describe_sprite(facts, model);
    if (tables.settings.kind == ModelKind::Rigged) return describe_rig(facts, model);
    if (tables.settings.kind == ModelKind::Morphed) facts["frames"] = model.frame_poses.size();
    facts["bones"] = tables.bones.size();
    facts["sequences"] = tables.sequences.size();
    facts["bodyparts"] = tables.parts.size();
    facts["textures"] = model.materials.size();
    facts["skins"] = tables.skin_families();
    facts["triangles"] = tables.corners.size() / 3;
    facts["attachments"] = tables.attachments.size();
    facts["hit_boxes"] = tables.hit_boxes.size();
    list_sequences(facts["sequence_list"] = Json::array(), model);
    list_bodies_and_skins(facts, model);
    list_skeleton(facts, model);
}

}  // namespace

void describe(GameFiles& files, Json& facts, Warnings& warnings) {
    const File file = require(files.input());
    const Buffer start = require(file.read(0, kTextStartBytes));
    if (is_gltf(start))
        return describe_model(facts, require(read_input_model(require(file.read()), files, warnings,
                                                              read_gltf, GltfUse::AsItLooks)));
    switch (identify(start)) {
    case FileKind::Bsp: return describe_map(facts, require(file.read()), files, warnings);
    case FileKind::Wad:
    case FileKind::Pak:
    case FileKind::Zip: return describe_archive(facts, file, warnings);
    case FileKind::Leaf:
        return describe_level(facts, Level::in(require(read_leaf(require(file.read())))));
    case FileKind::Pvr: return describe_texture(facts, require(read_pvr(require(file.read()))));
    case FileKind::Other: throw wrong_kind(start, "a map, model, sprite, WAD or PAK");
    default:
        return describe_model(facts,
                              require(read_input_model(require(file.read()), files, warnings)));
    }
}

}  // namespace leafcast::cli
