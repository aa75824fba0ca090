// The compiler beside ericw-tools, and the BSP builder's choices beside each other.
#include <sys/resource.h>

#include <cmath>

#include "leafcast/compile/hulls.h"
#include "leafcast/compile/plan.h"
#include "support/ericw.h"

namespace {

using namespace leafcast;
namespace fs = std::filesystem;

struct Source {
    const char* path;
    Game game;
};

constexpr Source kSources[] = {{"nzp/mapsrc/4all.map", Game::HalfLife},
                               {"nzp/mapsrc/Dung3on.map", Game::HalfLife},
                               {"librequake/mapsrc/lqdm8.map", Game::Quake},
                               {"librequake/mapsrc/start.map", Game::Quake}};

template <class Work>
double children_seconds(Work work) {
    const auto used = [] {
        rusage usage{};
        getrusage(RUSAGE_CHILDREN, &usage);
        return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
               static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    };
    const double before = used();
    if (!work()) refuse(Code::CannotRead, "a compiler failed");
    return used() - before;
}

/// The mean number of faces in the PVS, for both maps, from the same random points.
glm::dvec2 mean_faces_seen(const test::PlainBsp& ours, const test::PlainBsp& theirs) {
    constexpr int kPoints = 2000;
    std::mt19937 random(1);
    glm::dvec2 sum(0);
    for (int found = 0; found < kPoints;) {
        const dvec3 point = ours.random_open_point(random);
        if (!theirs.is_open(theirs.leaf_at(point))) continue;
        sum += glm::dvec2(ours.faces_seen_from(ours.leaf_at(point)).size(),
                          theirs.faces_seen_from(theirs.leaf_at(point)).size());
        ++found;
    }
    return sum / double{kPoints};
}

/// Prints one source's row. Returns our figures over theirs: CPU time, faces, and faces seen.
dvec3 race(const Source& source, const fs::path& corpus, const fs::path& folder) {
    const fs::path map = test::copy_for_ericw(corpus / source.path, folder);
    const fs::path theirs = fs::path(map).replace_extension(".bsp");
    const fs::path ours = folder / "ours.bsp";
    const fs::path log = folder / "log";
    // One bounce each, and neither lights water.
    // Entering the toolbox and starting a tool is not counted against theirs.
    const double entry =
        children_seconds([&] { return test::run_ericw("bspinfo", "", log), true; });
    const auto their_seconds = [&](const std::string& tool, const fs::path& file) {
        return children_seconds([&] { return test::run_ericw(tool, file, log); }) - entry;
    };
    const double tree = their_seconds(
        source.game == Game::Quake ? "qbsp -litwater 0" : "qbsp -litwater 0 -hlbsp", map);
    const double vis = their_seconds("vis", theirs);
    const double light = their_seconds("light -bounce 1", theirs);
    const double our_seconds = children_seconds([&] {
        return std::system(formatted("'{}' compile '{}' -o '{}' --full --bounces 1 >'{}' 2>&1",
                                     LEAFCAST_PROGRAM, map.string(), ours.string(), log.string())
                               .c_str()) == 0;
    });
    const test::PlainBsp our_map(test::text_of_file(ours));
    const test::PlainBsp their_map(test::text_of_file(theirs));
    const glm::dvec2 seen = mean_faces_seen(our_map, their_map);
    const dvec3 mine(our_seconds, our_map.bsp.faces.size(), seen.x);
    const dvec3 its(tree + vis + light, their_map.bsp.faces.size(), seen.y);
    std::puts(formatted("{:<10}{:6.2f} /{:6.2f} {:6} /{:5} {:6.0f} /{:5.0f}", map.stem().string(),
                        mine.x, its.x, mine.y, its.y, mine.z, its.z)
                  .c_str());
    return mine / its;
}

void compare_trees(const fs::path& corpus) {
    std::vector<std::vector<BspPolygon>> worlds;
    for (const Source& source : kSources) {
        const std::string text = test::text_of_file(corpus / source.path);
        Warnings ignored;
        const compiler::Plan plan = compiler::plan_of(
            require(read_map_source(Buffer(text.begin(), text.end()))), source.game, ignored);
        worlds.push_back(compiler::polygons_of(
            compiler::build_hulls(plan.models[0].brushes, plan.seeds, plan.game)[0]->facets));
    }
    std::puts("\nsplitter       polygons     splits   nodes  depth  (sums of the four worlds)");
    for (const auto& [splitter, name] : {std::pair(Splitter::FewestSplits, "fewest splits"),
                                         {Splitter::Balanced, "balanced"},
                                         {Splitter::Axial, "axial"}}) {
        for (const Keep keep : {Keep::OnNodes, Keep::InLeaves}) {
            std::array<size_t, 3> sums{};
            for (const std::vector<BspPolygon>& polygons : worlds) {
                const BspTree tree = build_bsp(polygons, {splitter, keep});
                sums = {sums[0] + tree.splits, sums[1] + tree.nodes.size(), sums[2] + tree.depth};
            }
            std::puts(formatted("{:<15}{:<11}{:8}{:8}{:7}", name,
                                keep == Keep::OnNodes ? "on nodes" : "in leaves", sums[0], sums[1],
                                sums[2])
                          .c_str());
        }
    }
}

}  // namespace

int main(int count, char** arguments) {
    std::string folder = fs::temp_directory_path() / "leafcast-XXXXXX";
    if (count != 2 || !mkdtemp(folder.data())) {
        std::fputs("usage: compile_bench CORPUS\n", stderr);
        return 2;
    }
    const Result<void> outcome = attempt([&] {
        test::run_ericw("bspinfo", "",
                        folder + "/log");  // so that it is installed before it is timed
        std::puts("ours / theirs  CPU seconds        faces    faces seen");
        dvec3 product(1);
        for (const Source& source : kSources) product *= race(source, arguments[1], folder);
        const dvec3 mean = pow(product, dvec3(1.0 / std::size(kSources)));
        std::puts(formatted("{:<10}{:14.2f}{:14.2f}{:14.2f}", "mean ratio", mean.x, mean.y, mean.z)
                      .c_str());
        compare_trees(arguments[1]);
    });
    fs::remove_all(folder);
    if (!outcome) std::fputs((outcome.error().message + "\n").c_str(), stderr);
    return outcome ? 0 : 1;
}
