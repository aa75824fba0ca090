#include "request.h"

#include "user_cache.h"

namespace leafcast::cli {

Result<CompiledMap> compile_with_meter(GameFiles& files, CompileOptions options,
                                       const Request& request, Warnings& warnings) {
    options.threads = static_cast<int>(request.picture.threads);
    use_notes_cache(options, files.input_path(), !request.compiles_anew);
    const bool has_meter = request.inputs.size() == 1 && errors_go_to_a_terminal();
    if (has_meter) {
        options.progress = [also = options.progress](std::string_view stage, float done) {
            if (also) also(stage, done);
            print_to(stderr, "\r{:<6}{} {:3.0f}%", stage, bar_of(done), 100 * done);
        };
    }
    Result<CompiledMap> map = compile_map(files, options, warnings);
    if (has_meter) erase_line();
    return map;
}

OpenOptions Request::to_open() const {
    OpenOptions options = open;
    options.aspect = cell().aspect();
    const bool runs = command == Command::View || command == Command::Play ||
                      command == Command::Cook || command == Command::Web ||
                      (command != Command::Export && (open.camera.time || sheet > 1));
    options.scene.effects = runs && !open.camera.frozen;
    options.detail = detail_in_picture();
    if (options.scene.bake_land)
        options.scene.bake_land = [](Scene& scene) { bake_or_recall_land(scene, land_cache()); };
    options.compiler = [this](GameFiles& files, const CompileOptions& asked, Warnings& warnings) {
        return compile_with_meter(files, asked, *this, warnings);
    };
    // With several inputs, an option that does nothing for one may be meant for another.
    options.warns_of_idle_options = inputs.size() == 1 && !is_folder(inputs[0]);
    return options;
}

}  // namespace leafcast::cli
