#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "console.h"
#include "leafcast/base/text.h"
#include "leafcast/files/wad_set.h"
#include "leafcast/formats/identify.h"
#include "leafcast/scene/bsp_scene.h"
#include "shot.h"

namespace leafcast::cli {
namespace {

using Json = nlohmann::ordered_json;

size_t count_normals(const std::vector<Plane>& planes) {
    std::set<std::array<float, 3>> normals;
    for (const Plane& plane : planes)
        normals.insert({plane.normal.x, plane.normal.y, plane.normal.z});
    return normals.size();
}

void describe_map(Json& facts, const File& file, GameFiles& files, Warnings& warnings) {
    const Buffer bytes = require(file.read());
    Bsp bsp = require(read_bsp(bytes, warnings));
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

    const Scene scene = require(build_scene(std::move(bsp), files, {}, warnings));
    facts["title"] = scene.worldspawn.text("message");
    facts["wads_named"] = listed_wad_names(scene.worldspawn.text("wad"));
    Json& missing = facts["missing_textures"] = Json::array();
    for (const SceneTexture& texture : scene.textures) {
        if (texture.missing && !texture.name.empty()) missing.push_back(texture.name);
    }
    facts["world_bytes"] = world_bytes(Level::in(cook(scene)));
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

Json describe(const Path& input, const Request& request, Warnings& warnings) {
    GameFiles files = files_of(input, request, warnings);
    const File file = require(files.input());
    const Buffer start = require(file.read(0, kSignatureBytes));
    Json facts{{"path", input.string()}};
    switch (identify(start)) {
    case FileKind::Bsp: describe_map(facts, file, files, warnings); break;
    case FileKind::Wad:
    case FileKind::Pak: describe_archive(facts, file, warnings); break;
    case FileKind::Other: throw wrong_kind(start, "a BSP map, WAD or PAK");
    }
    return facts;
}

std::string text_of(const Json& value) {
    if (value.is_string()) return printable(value.get<std::string>());
    if (!value.is_array()) return value.dump();
    std::string list;
    for (const Json& each : value) list += (list.empty() ? "" : ", ") + text_of(each);
    return list;
}

void print_text(const Json& facts) {
    print_to(stdout, "{}\n", text_of(facts["path"]));
    for (const auto& [key, value] : facts.items()) {
        if (key == "path" || key == "entries" || text_of(value).empty()) continue;
        std::string label = key;
        std::ranges::replace(label, '_', ' ');
        print_to(stdout, "  {:<18} {}\n", label, text_of(value));
    }
    for (const Json& entry : facts.value("entries", Json::array())) {
        print_to(stdout, "    {:>9}  {:<8} {}\n", text_of(entry["bytes"]), text_of(entry["type"]),
                 text_of(entry["name"]));
    }
}

}  // namespace

int info(const Request& request) {
    std::vector<Json> described;
    int status = kSuccess;
    {
        Console console(request.inputs.size());
        for (const Path& input : request.inputs) {
            Warnings warnings;
            const Result<void> outcome =
                attempt([&] { described.push_back(describe(input, request, warnings)); });
            console.finish(input, warnings, outcome);
        }
        status = console.exit_status();
    }
    if (!request.json) {
        std::ranges::for_each(described, print_text);
    } else if (request.inputs.size() > 1) {
        print_json(described);
    } else if (!described.empty()) {
        print_json(described[0]);
    }
    return status;
}

}  // namespace leafcast::cli
