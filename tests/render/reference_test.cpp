// Against another engine's pictures of real maps.
#include <fstream>
#include <sstream>

#include "leafcast/formats/picture.h"
#include "support/console.h"
#include "support/pictures.h"

namespace leafcast::test {
namespace {

/// Values of PSNR in dB, for pictures at full size and shrunk to an eighth.
struct Scores {
    double worst_small, median_small, median_full;
};

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

class Reference : public Corpus {
protected:
    void expect_at_least(Scores least, Backend backend, Filter filter,
                         Target target = Target::Desktop) const {
        std::ifstream table(reference / "VIEWS.tsv");
        std::string line;
        std::getline(table, line);
        std::vector<double> small;
        std::vector<double> full;
        std::map<std::string, RunningLevel> levels;
        while (std::getline(table, line)) {
            std::string picture;
            std::string map;
            Camera camera;
            float time = 0;
            std::istringstream(line) >> picture >> map >> camera.eye.x >> camera.eye.y >>
                camera.eye.z >> camera.angles.x >> camera.angles.y >> camera.angles.z >>
                camera.fov >> time;
            if (!levels.contains(map)) {
                const Scene scene = scene_on_disk(
                    corpus / map,
                    {.random_tiles = false, .models = false, .sprites = false, .decals = false});
                levels.emplace(map,
                               target == Target::Desktop ? cook(scene) : for_console(scene).block);
            }
            levels.at(map).world().set_time(time);
            const Image ours = draw(backend, levels.at(map), camera, {.filter = filter});
            const Image theirs = read_picture(read_file(reference / picture)).value();
            full.push_back(psnr(ours, theirs));
            small.push_back(psnr(shrunk(ours, 8), shrunk(theirs, 8)));
            EXPECT_GE(small.back(), least.worst_small) << picture;
        }
        ASSERT_GE(small.size(), 38U);
        EXPECT_GE(median(small), least.median_small);
        EXPECT_GE(median(full), least.median_full);
    }
};

TEST_F(Reference, Soft) {
    expect_at_least({34, 46, 38}, Backend::Soft, Filter::Bilinear);
}

TEST_F(Reference, SoftNearest) {
    expect_at_least({30, 38, 0}, Backend::Soft, Filter::Nearest);
}

TEST_F(Reference, OnTheConsole) {
    expect_at_least({27, 36, 0}, Backend::Soft, Filter::Bilinear, Target::Dreamcast);
}

TEST_F(Reference, Gl) {
    expect_at_least({34, 46, 38}, Backend::Gl, Filter::Bilinear);
}

TEST_F(Reference, GlNearest) {
    expect_at_least({30, 38, 0}, Backend::Gl, Filter::Nearest);
}

}  // namespace
}  // namespace leafcast::test
