#include "source.h"

#include <unistd.h>

#include "leafcast/formats/identify.h"
#include "leafcast/formats/map_source.h"
#include "leafcast/scene/load.h"
#include "terminal.h"

namespace leafcast::cli {

Result<CompiledMap> compile_with_meter(GameFiles& files, CompileOptions options,
                                       const Request& request, Warnings& warnings) {
    options.threads = static_cast<int>(request.picture.threads);
    const bool has_meter = request.inputs.size() == 1 && isatty(STDERR_FILENO) != 0;
    if (has_meter) {
        options.progress = [](std::string_view stage, float done) {
            print_to(stderr, "\r{:<6}{} {:3.0f}%", stage, bar_of(done), 100 * done);
        };
    }
    Result<CompiledMap> map = compile_map(files, options, warnings);
    if (has_meter) std::fputs(kEraseLine, stderr);
    return map;
}

Scene load_input(GameFiles& files, const Request& request, Warnings& warnings) {
    if (!is_map_source(require(require(files.input()).read(0, kTextStartBytes))))
        return require(load_scene(files, request.scene, warnings));
    // The viewer compiles at every save, and most saves change little.
    static Buffer last_viewed;
    const bool is_viewed = request.command == Command::View;
    const std::optional<File> beside = files.beside_input(".bsp");
    const Buffer earlier = is_viewed && !last_viewed.empty() ? last_viewed
                           : beside                          ? beside->read().value_or(Buffer())
                                                             : Buffer();
    CompileOptions options = request.compile;
    options.allow_leaks = true;
    options.earlier = earlier;
    const Buffer bytes = require(compile_with_meter(files, options, request, warnings)).bsp;
    if (is_viewed) last_viewed = bytes;
    // The compiler has told of the textures that it did not find.
    Warnings later;
    Scene scene =
        require(build_scene(require(read_bsp(bytes, later)), files, request.scene, later));
    std::ranges::copy_if(later, std::back_inserter(warnings), [&](const Diagnostic& each) {
        return (each.code != Code::MissingTexture && each.code != Code::MissingPalette) ||
               std::ranges::count(warnings, each.code, &Diagnostic::code) == 0;
    });
    return scene;
}

}  // namespace leafcast::cli
