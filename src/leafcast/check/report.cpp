#include "leafcast/check/report.h"

#include "leafcast/check/engine_rules.h"
#include "leafcast/check/parts.h"
#include "leafcast/files/wad_set.h"
#include "leafcast/scene/bsp_scene.h"
#include "leafcast/scene/map/side_files.h"

namespace leafcast {
namespace {

bool is_told_as_a_need(const Diagnostic& warning) {
    constexpr std::array kCodes{Code::MissingTexture, Code::MissingSky, Code::MissingPalette,
                                Code::MissingModel, Code::MissingCompanion};
    return std::ranges::count(kCodes, warning.code) > 0;
}

/// The map's textures, at the sizes of their pixels in the map or in a WAD.
std::vector<LoadedTexture> loaded_textures(const Bsp& bsp, GameFiles& files) {
    constexpr size_t kHeaderBytes = 40;
    Warnings ignored;
    WadSet wads(files, bsp.entities.empty() ? "" : bsp.entities[0].text("wad"), ignored);
    std::vector<LoadedTexture> textures;
    for (const Miptex& record : bsp.textures) {
        const bool is_embedded = !record.indices.empty();
        const auto lump =
            is_embedded || record.name.empty() ? std::nullopt : wads.find_texture(record.name);
        // One that is nowhere is told of as missing, and is taken to be as the map says.
        const Miptex pixels =
            lump ? lump->file.read(0, kHeaderBytes).and_then(read_miptex_header).value_or(record)
                 : record;
        textures.push_back({record.name, pixels.width, pixels.height, is_embedded});
    }
    return textures;
}

void add_needs(Bsp bsp, GltfReader read_gltf, NeedList& needs, Report& report, Warnings& warnings) {
    const size_t textures = bsp.textures.size();
    const Scene scene = require(build_scene(std::move(bsp), needs.files(),
                                            {.effects = false, .read_gltf = read_gltf}, warnings));
    add_listed_needs(scene, needs);
    add_needs_of(scene, textures, needs);
    report.loose_targets = loose_targets_of(scene);
}

/// A server opens a map by its name, under `maps`.
void add_the_map_itself(NeedList& needs, Warnings& warnings) {
    GameFiles& files = needs.files();
    const File map = require(files.input());
    const std::string name = "maps/" + map.path().stem().string() + ".bsp";
    const std::string found_as = files.name_of(map.path());
    if (!same_name(found_as, name)) return;
    if (found_as != name && !map.is_in_an_archive() && needs.is_new(Need::Kind::Map, name))
        needs.add(Need::Kind::Map, name, map);
    if (const std::optional<File> first = files.find(found_as);
        first && first->path() != map.path())
        warnings.push_back(diagnose(Code::StaleSideFile, "the game opens {} in its place",
                                    first->path().string()));
}

}  // namespace

Report check_alone(const Bsp& bsp, GameFiles& files, MapEngine engine) {
    const std::vector<LoadedTexture> textures = loaded_textures(bsp, files);
    const float most_entities = std::max({parse_numbers(files.setting("edicts")).x,
                                          parse_numbers(files.setting("max_edicts")).x, 0.0F});
    return {engine,
            {},
            {},
            limits_of(bsp, textures, engine, static_cast<uint32_t>(most_entities)),
            faults_of(bsp, textures, engine)};
}

Result<Report> check_map(GameFiles& files, Warnings& warnings, GltfReader read_gltf) {
    return attempt([&] {
        const Buffer bytes = require(require(files.input()).read());
        std::vector<File> side_files;
        Bsp bsp = require(read_input_map(bytes, files, warnings, {.used = &side_files}));
        // Whether an `.ent` counts is up to the server, so what either set of entities needs is
        // listed.
        std::optional<Bsp> plain;
        Warnings given;
        if (bsp.has_outside_entities && !reads_ent_files(files.engine())) {
            plain = require(read_input_map(bytes, files, given, {.entities = false}));
            warnings.push_back(
                diagnose(Code::StaleSideFile,
                         "{} does not read the map's .ent file, but what that needs is listed too",
                         title_of(files.engine())));
        }
        Report report = check_alone(plain ? *plain : bsp, files, files.engine());
        report.side_files = std::move(side_files);
        NeedList needs(files, read_gltf);
        add_the_map_itself(needs, warnings);
        add_needs(std::move(bsp), read_gltf, needs, report, warnings);
        if (plain) add_needs(std::move(*plain), read_gltf, needs, report, given);
        std::erase_if(warnings, is_told_as_a_need);
        report.needs = needs.sorted();
        report.faults.insert(report.faults.end(), needs.faults().begin(), needs.faults().end());
        count_precached(report.needs, report.limits);
        return report;
    });
}

}  // namespace leafcast
