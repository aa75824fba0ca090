#include "leafcast/cook/running_level.h"
#include "leafcast/export/output_file.h"
#include "leafcast/export/png.h"
#include "leafcast/render/soft/soft_renderer.h"
#include "leafcast/scene/load.h"

int main(int count, char** arguments) {
    using namespace leafcast;
    if (count != 3) return 2;
    const Result<void> outcome = attempt([&] {
        const DiskSource disk;
        Warnings warnings;
        GameFiles files(disk, DiskSource::full_path(arguments[1]), {}, warnings);
        const Scene scene = require(load_scene(files, {}, warnings));
        const RunningLevel running(scene);
        const RenderSettings settings;
        SoftRenderer renderer(settings);
        renderer.draw(running.world().build_frame(scene.start, settings.aspect()));
        require(write_file(arguments[2], require(encode_png(renderer.picture()))));
    });
    return outcome ? 0 : 1;
}
