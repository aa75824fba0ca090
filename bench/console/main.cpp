// Runs the player on a model of the console, and prints what each frame would cost, as TSV.
// bench/console-sweep reads it. The model is not calibrated: no console has checked its times.
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <fstream>

#include "chip.h"
#include "leafcast/cook/dreamcast/program.h"
#include "leafcast/cook/dreamcast/worst_views.h"
#include "leafcast/core/random.h"
#include "leafcast/leaf/leaf_file.h"
#include "monitor.h"
#include "sh4.h"

namespace leafcast::bench {
namespace {

using dreamcast::Monitor;
using dreamcast::Pad;

struct Options {
    std::string player, level, profile;
    uint32_t walks = 12, frames = 40, seed = 1, fill_every = 16, profile_over = 0;
    std::vector<float> view;
    bool visits_worst = false;
};

Buffer bytes_of(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

class Trial {
public:
    Trial(const Options& options, const Buffer& program)
        : options_(options),
          board_(program),
          cpu_(board_, dreamcast::kLoadAddress),
          monitor_(board_.in_ram<Monitor>(
              board_.in_ram<dreamcast::PlayerLabel>(dreamcast::kLoadAddress).monitor_address)) {
        fmt::print(
            "part\tmame\testimate\tcpu_least\tcpu_most\tchip_least\tchip_most\ttriangles\t"
            "thrift\tx\ty\tz\tpitch\tyaw\tothers\tjobs\n");
        run("load");
        if (!options.profile.empty()) profile_.resize(dreamcast::kMostPlayerBytes / 2);
    }

    /// From a jump, as through a teleporter. It goes forward, and changes its turn now and then.
    void walk(vec3 eye, Random& random) {
        monitor_.visit = {
            Monitor::Visit::kOnFoot, eye, {random.between(-15, 15), random.between(0, 360)}};
        for (uint32_t i = 0; i < options_.frames; ++i) {
            if (i % 16 == 0)
                board_.pad = {random.next() % 4 == 0 ? Pad::kA : 0U,
                              {static_cast<int>(random.between(-128, 127)), -128}};
            run("walk");
        }
        board_.pad = {};
    }

    void look(const Camera& camera) {
        monitor_.visit = {Monitor::Visit::kFlying, camera.eye, camera.angles};
        for (uint32_t i = 0; i < options_.frames; ++i) run("view");
    }

    /// Returns whether the console would have let it all pass.
    [[nodiscard]] bool finish() const {
        for (const auto& [what, place] : board_.faults)
            fmt::print(stderr, "{}: {} at {:08x}\n", options_.level, what, place);
        std::ofstream file(options_.profile);
        for (size_t i = 0; i < profile_.size(); ++i) {
            if (const auto [mame, modelled] = profile_[i]; mame > 0)
                file << fmt::format("{:x} {} {}\n", dreamcast::kLoadAddress + 2 * i, mame,
                                    modelled);
        }
        return board_.faults.empty();
    }

private:
    void run(std::string_view part) {
        const Tally before = board_.tally;
        cpu_.profile.assign(profile_.size(), {});
        if (!cpu_.run_frame()) {
            std::ignore = finish();
            refuse(Code::BadValue, "the player has stopped: {}", monitor_.log.data());
        }
        const uint64_t cycles = board_.tally.mame_cycles - before.mame_cycles;
        for (size_t i = 0; i < profile_.size() && cycles > options_.profile_over; ++i) {
            profile_[i].mame_cycles += cpu_.profile[i].mame_cycles;
            profile_[i].modelled_cycles += cpu_.profile[i].modelled_cycles;
        }
        const bool fills = frames_++ % options_.fill_every == 0;
        const ChipWork chip = work_of(board_.take_frame(), fills, board_);
        std::array<uint32_t, Workload::kJobs> jobs{};
        for (size_t job = 0; job < jobs.size(); ++job)
            jobs[job] = monitor_.workload.count_of(static_cast<Job>(job));
        const auto milliseconds = [&](const MemoryTimes& times) {
            return static_cast<double>(board_.tally.cycles(times) - before.cycles(times)) / 200e3;
        };
        fmt::print(
            "{}\t{}\t{}\t{:.2f}\t{:.2f}\t{:.2f}\t{:.2f}\t{}\t{}\t{:g}\t{:g}\t{:g}\t{:g}\t{:g}\t{}"
            "\t{}"
            "\n",
            part, cycles, monitor_.workload.cycles() + monitor_.other_cycles,
            milliseconds(kQuickMemory), milliseconds(kSlowMemory),
            fills ? 1000 * chip.least_seconds() : 0, fills ? 1000 * chip.most_seconds() : 0,
            chip.triangles, monitor_.thrift, monitor_.eye.x, monitor_.eye.y, monitor_.eye.z,
            monitor_.angles.x, monitor_.angles.y, monitor_.other_cycles, fmt::join(jobs, ","));
    }

    const Options& options_;
    Board board_;
    Sh4 cpu_;
    Monitor& monitor_;
    uint32_t frames_ = 0;
    std::vector<Sh4::Profile> profile_;
};

bool measure(const Options& options) {
    const std::array levels{
        dreamcast::NamedLevel{"level", require(read_leaf(bytes_of(options.level)))}};
    const Level level = Level::in(levels[0].block);
    Trial trial(options, require(dreamcast::link_program(bytes_of(options.player),
                                                         require(dreamcast::shelve(levels)))));
    const std::vector<vec3> places = dreamcast::places_to_stand(level);
    Random random{scrambled(options.seed)};
    for (uint32_t i = 0; i < options.walks; ++i)
        trial.walk(places[i == 0 ? 0 : random.next() % places.size()], random);
    if (options.visits_worst) trial.look(dreamcast::worst_views_of(level).slowest.camera);
    if (const std::vector<float>& view = options.view; !view.empty())
        trial.look({{view[0], view[1], view[2]}, {view[3], view[4], 0}});
    return trial.finish();
}

}  // namespace
}  // namespace leafcast::bench

int main(int count, char** arguments) {
    leafcast::bench::Options options;
    CLI::App app("What the Dreamcast player's frames would cost");
    app.add_option("player", options.player, "leafcast-player.bin")->required();
    app.add_option("level", options.level, "A .leaf for the console")->required();
    app.add_option("--walks", options.walks, "How many, from the start and from random places");
    app.add_option("--frames", options.frames, "Frames in each walk and view");
    app.add_option("--seed", options.seed, "The walks' random seed");
    app.add_flag("--worst", options.visits_worst, "Then look at the view that cook finds slowest");
    app.add_option("--view", options.view, "Then look from X,Y,Z,PITCH,YAW")
        ->expected(5)
        ->delimiter(',');
    app.add_option("--fill-every", options.fill_every, "Time the chip in one frame of so many")
        ->check(CLI::PositiveNumber);
    app.add_option("--profile", options.profile, "A file for the cycles at each address");
    app.add_option("--profile-over", options.profile_over, "Only in frames of more cycles");
    CLI11_PARSE(app, count, arguments);
    const auto passed = leafcast::attempt([&] { return leafcast::bench::measure(options); });
    if (!passed) fmt::print(stderr, "{}: {}\n", options.level, passed.error().message);
    return passed.value_or(false) ? 0 : 1;
}
