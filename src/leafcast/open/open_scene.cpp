#include "leafcast/formats/identify.h"
#include "leafcast/formats/map_source.h"
#include "leafcast/open/idle_options.h"
#include "leafcast/open/open.h"
#include "leafcast/scene/load.h"

namespace leafcast {
namespace {

/// Gives a model by itself the sequence, skin, body and pose that were asked for.
void dress(Scene& scene, const ModelOptions& options) {
    const SceneModel& model = scene.models[0];
    const ModelTables<Vector>& tables = model.tables;
    if (tables.settings.kind == ModelKind::Sprite) return;
    Actor& actor = scene.actors[0];
    if (options.sequence) {
        const std::optional<uint32_t> found = model.find_sequence(*options.sequence);
        if (!found)
            refuse(Code::BadIndex, "it has no sequence {}, only {}", *options.sequence,
                   some_of(model.names.sequences));
        actor.playback.sequence = *found;
    }
    uint64_t bodies = 1;
    for (const BodyPart& part : tables.parts)
        bodies = std::max(bodies, uint64_t{part.base} * part.shapes.count);
    if (options.body >= bodies)
        refuse(Code::BadIndex, "it has no body {}: the last is {}", options.body, bodies - 1);
    if (options.skin >= tables.skin_families()) {
        refuse(Code::BadIndex, "it has no skin {}: the last is {}", options.skin,
               tables.skin_families() - 1);
    }
    actor.body = options.body;
    actor.skin = options.skin;
    actor.playback.blend = options.blend;
    actor.playback.controllers = options.controllers;
}

Scene compiled_scene(GameFiles& files, const OpenOptions& options, Warnings& warnings) {
    const std::optional<File> beside = files.beside_input(".bsp");
    const Buffer earlier = options.last_compile && !options.last_compile->empty()
                               ? *options.last_compile
                           : beside ? beside->read().value_or(Buffer())
                                    : Buffer();
    CompileOptions compile = options.compile;
    compile.allow_leaks = true;
    compile.earlier = earlier;
    const Buffer bytes = require(options.compiler ? options.compiler(files, compile, warnings)
                                                  : compile_map(files, compile, warnings))
                             .bsp;
    if (options.last_compile) *options.last_compile = bytes;
    // The compiler has told of the textures that it did not find.
    Warnings later;
    Scene scene =
        require(build_scene(require(read_bsp(bytes, later)), files, options.scene, later));
    std::ranges::copy_if(later, std::back_inserter(warnings), [&](const Diagnostic& each) {
        return (each.code != Code::MissingTexture && each.code != Code::MissingPalette) ||
               std::ranges::count(warnings, each.code, &Diagnostic::code) == 0;
    });
    return scene;
}

}  // namespace

Result<Scene> open_scene(GameFiles& files, const OpenOptions& options, Warnings& warnings) {
    return attempt([&] {
        const bool is_source =
            is_map_source(require(require(files.input()).read(0, kTextStartBytes)));
        Scene scene = is_source ? compiled_scene(files, options, warnings)
                                : require(load_scene(files, options.scene, warnings));
        if (scene.has_map() || scene.models[0].tables.settings.kind == ModelKind::Sprite)
            warn_of_model_options(options, "it is not a model", warnings);
        if (!scene.has_map()) dress(scene, options.model);
        return scene;
    });
}

}  // namespace leafcast
