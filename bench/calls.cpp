// Times each call of the library that a program waits for, on a small and a large map, and prints
// the second table of bench/waits.md. Each figure is the least of three turns, on one thread.
#include "corpus.h"
#include "leafcast/audio/mixer.h"
#include "leafcast/check/resource_list.h"
#include "leafcast/cook/light_grid.h"
#include "leafcast/export/gltf/gltf.h"
#include "leafcast/export/png.h"
#include "leafcast/inspect/inspector.h"
#include "leafcast/leaf/leaf_file.h"
#include "leafcast/open/open.h"
#include "leafcast/render/gl/gl_renderer.h"
#include "leafcast/render/soft/soft_renderer.h"
#include "leafcast/survey/best_views.h"
#include "leafcast/survey/panorama.h"
#include "leafcast/survey/radar.h"
#include "leafcast/system/parallel.h"

namespace leafcast::bench {
namespace {

constexpr const char* kMaps[] = {"../mods/effects/maps/fx_water.bsp",
                                 "../mods/thrilltest/Maps/tr1a2.bsp", "hhdeath/maps/hd_house.bsp"};
constexpr RenderSettings kPicture{.width = 1280, .height = 720, .threads = 1};

/// The rows of the table, to each of which every map adds a cell.
class Table {
public:
    template <class Call>
    void time(const std::string& name, const Call& call) {
        double least = 1e9;
        for (int turn = 0; turn < 3; ++turn) least = std::min(least, cpu_seconds_of(call));
        const std::string label = "| " + name + " |";
        const auto row = std::ranges::find_if(
            rows_, [&](const std::string& each) { return each.starts_with(label); });
        (row == rows_.end() ? rows_.emplace_back(label) : *row) +=
            formatted(" {:.1f} |", 1000 * least);
    }

    void print() const {
        for (const std::string& row : rows_) fmt::print("{}\n", row);
    }

private:
    std::vector<std::string> rows_;
};

void time_files(const Path& map, const Scene& scene, Table& table) {
    const DiskSource disk;
    Warnings warnings;
    const auto files = [&] { return GameFiles(disk, DiskSource::full_path(map), {}, warnings); };
    table.time("`load_scene`", [&] { scene_at(map); });
    table.time("`load_scene`, with sounds", [&] { scene_at(map, {.sounds = true}); });
    table.time("`cook`", [&] { cook(scene); });
    table.time("`open_level`", [&] {
        GameFiles own = files();
        require(open_level(own, {}, warnings));
    });
    const std::vector<std::byte> block = cook(scene);
    const Buffer leaf = write_leaf(block);
    table.time("`write_leaf`", [&] { write_leaf(block); });
    table.time("`read_leaf`", [&] { require(read_leaf(leaf)); });
    table.time("`check_map` and `resource_list`", [&] {
        GameFiles own = files();
        resource_list(require(check_map(own, warnings)), own, warnings);
    });
    table.time("`export_glb`", [&] { require(export_glb(scene)); });
    table.time("`export_glb`, plain", [&] { require(export_glb(scene, {.plain = true})); });
}

void time_playing(const Scene& scene, Table& table) {
    const RunningLevel running(scene);
    Play& play = running.session().play();
    table.time("`Session::step`, 3,600 times", [&] {
        for (int step = 0; step < 3600; ++step) {
            play.player().turn(0, 0.3F);
            running.session().step({.move = {1, 0, 0}});
        }
    });
    table.time("`save` and `restore`", [&] { require(running.restore(running.save())); });
    Warnings warnings;
    std::vector<int16_t> second(size_t{2} * 44100);
    table.time("`Mixer::offline`, and its first second", [&] {
        const std::unique_ptr<Mixer> mixer =
            require(Mixer::offline(running.level(), 44100, warnings));
        mixer->update(play.heard(), play.room());
        mixer->render(second);
    });
    table.time("`bake_light_grid`, at 32 units",
               [&] { require(bake_light_grid(running.level(), 32)); });
}

void time_drawing(const Scene& scene, Table& table) {
    const RunningLevel running(scene);
    World& world = running.world();
    const auto frame = [&]() -> const Frame& {
        return world.build_frame(scene.start, kPicture.aspect());
    };
    table.time("`SoftRenderer`, and its first frame",
               [&] { SoftRenderer(kPicture).draw(frame()); });
    table.time("`GlRenderer`, and its first frame",
               [&] { require(GlRenderer::create(running.level(), kPicture))->draw(frame()); });
    SoftRenderer renderer(kPicture);
    table.time("`SoftRenderer::draw`", [&] { renderer.draw(frame()); });
    table.time("`encode_png` of that", [&] { require(encode_png(renderer.picture())); });
    table.time("`Inspector::apply`, first with a hull",
               [&] { Inspector(world).apply(frame(), {.hull = Hull::Standing}, kPicture.width); });
    table.time("`Inspector::pick`", [&] { Inspector(world).pick(frame(), {}, vec2(0)); });
    table.time("`best_views`",
               [&] { best_views(world, renderer, scene.start, kPicture.aspect(), 1); });
    table.time("`draw_panorama`, at 2048x1024",
               [&] { draw_panorama(world, renderer, scene.start, 2048, 1024); });
    table.time("`draw_radar`", [&] { draw_radar(world, renderer, overview_of(scene), "map"); });
}

void measure(const Path& corpus) {
    Table table;
    fmt::print("| Call |");
    for (const char* name : kMaps) {
        const Path map = corpus / name;
        fmt::print(" {} |", map.stem().string());
        const Scene scene = scene_at(map, {.sounds = true});
        Threads(1).run([&] {
            time_files(map, scene, table);
            time_playing(scene, table);
            time_drawing(scene, table);
            return true;
        });
    }
    fmt::print("\n|---|---|---|---|\n");
    table.print();
}

}  // namespace
}  // namespace leafcast::bench

int main(int count, char** arguments) {
    return leafcast::bench::run(count, arguments, leafcast::bench::measure);
}
