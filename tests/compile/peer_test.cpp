// Against other compilers, on the corpus's sources. scripts/check-compile runs these.
#include "compile/soundness.h"
#include "leafcast/scene/map/cameras.h"
#include "support/ericw.h"
#include "support/pictures.h"

namespace leafcast::test {
namespace {

class Peer : public Corpus {
protected:
    /// Whether a hull has the same contents all round a point.
    static bool is_clear_of_surfaces(const PlainBsp& map, dvec3 point, Hull hull, size_t model) {
        constexpr double kMargin = 0.25;
        for (int corner = 0; corner < 8; ++corner) {
            const dvec3 way(corner % 2 * 2 - 1, corner / 2 % 2 * 2 - 1, corner / 4 * 2 - 1);
            if (map.contents_at(point + kMargin * way, hull, model) !=
                map.contents_at(point, hull, model))
                return false;
        }
        return true;
    }

    /// ericw-tools fills every pocket of a clip hull that has no entity's origin in it, and with it
    /// places where a player could stand up after crawling. We keep those, and there must match
    /// `unfilled`, for which it filled only the outside. Returns how many points were of that kind.
    static int expect_same_contents(const PlainBsp& ours, const PlainBsp& theirs,
                                    const PlainBsp& unfilled, size_t model, int points) {
        int in_pockets = 0;
        std::mt19937 random(1);
        std::uniform_real_distribution<double> part(-0.5, 0.5);
        const Box box = ours.bsp.models[model].bounds.grown(model == 0 ? 0 : 48);
        for (const Hull hull : {Hull::Point, Hull::Standing, Hull::Large, Hull::Crouching}) {
            if (hull == Hull::Crouching && ours.bsp.game() == Game::Quake) continue;
            int unlike = 0;
            std::string last;
            for (int i = 0; i < points; ++i) {
                const dvec3 point =
                    dvec3(box.center()) +
                    dvec3(box.size()) * dvec3{part(random), part(random), part(random)};
                const Contents mine = ours.contents_at(point, hull, model);
                const Contents its = theirs.contents_at(point, hull, model);
                if (mine == its || !is_clear_of_surfaces(theirs, point, hull, model)) continue;
                // ericw-tools takes a brush's contents from its first side. Sky is checked against
                // the maps that VHLT made instead.
                if (ours.bsp.game() == Game::HalfLife && mine == Contents::Sky &&
                    its == Contents::Solid)
                    continue;
                if (hull != Hull::Point && mine == Contents::Empty &&
                    unfilled.contents_at(point, hull, model) == mine) {
                    ++in_pockets;
                    continue;
                }
                ++unlike;
                last = formatted("{:.1f} {:.1f} {:.1f}: {} for {}", point.x, point.y, point.z,
                                 static_cast<int>(mine), static_cast<int>(its));
            }
            EXPECT_EQ(unlike, 0) << "model " << model << ", hull " << static_cast<int>(hull)
                                 << ", as at " << last;
        }
        return in_pockets;
    }

    TemporaryFolder folder;
};

TEST_F(Peer, LeaksAndContentsAgreeAndThePvsMissesNothing) {
    const Path log = folder.path / "log";
    for (const Path& source : sources_in(corpus)) {
        SCOPED_TRACE(source);
        bool leaks = false;
        const CompileOptions options{
            .bounces = 0, .allow_leaks = true, .on_leak = [&](auto /*path*/) { leaks = true; }};
        const PlainBsp ours(compile_on_disk(source, options).value().bsp);
        EXPECT_TRUE(run_ericw("bspinfo", folder.write("ours.bsp", ours.bytes), log));
        EXPECT_THAT(text_of_file(log),
                    testing::ContainsRegex(formatted(" {} faces", ours.bsp.faces.size())));

        const Path copy = copy_for_ericw(source, folder.path);
        const auto compiled_with = [&](const std::string& more) {
            EXPECT_TRUE(run_ericw(
                (ours.bsp.game() == Game::Quake ? "qbsp " : "qbsp -hlbsp ") + more, copy, log));
            return PlainBsp(text_of_file(Path(copy).replace_extension(".bsp")));
        };
        const PlainBsp theirs = compiled_with("");
        EXPECT_EQ(leaks, std::filesystem::exists(Path(copy).replace_extension(".pts")));
        const PlainBsp unfilled = compiled_with("-filltype outside -filldetail 0");
        ASSERT_EQ(ours.bsp.models.size(), theirs.bsp.models.size());
        RecordProperty(source.stem(), expect_same_contents(ours, theirs, unfilled, 0, 100000));
        for (size_t model = 1; model < ours.bsp.models.size(); ++model)
            EXPECT_EQ(expect_same_contents(ours, theirs, unfilled, model, 500), 0);
        if (!ours.bsp.vis.empty()) expect_pvs_misses_nothing(ours, 2000);
    }
}

TEST_F(Peer, ItHasSkyWhereTheMapsThatVhltMadeHaveIt) {
    int in_sky = 0;
    for (const Path& source : sources_in(corpus / "nzp")) {
        const PlainBsp ours(compile_on_disk(source, {.bounces = 0}).value().bsp);
        const PlainBsp shipped(
            text_of_file(corpus / "nzp/maps" / source.filename().replace_extension(".bsp")));
        const Box box = ours.bsp.models[0].bounds;
        std::mt19937 random(1);
        std::uniform_real_distribution<double> part(-0.5, 0.5);
        int unlike = 0;
        for (int i = 0; i < 100000; ++i) {
            const dvec3 point = dvec3(box.center()) +
                                dvec3(box.size()) * dvec3{part(random), part(random), part(random)};
            if (ours.contents_at(point, Hull::Point, 0) != Contents::Sky ||
                !is_clear_of_surfaces(shipped, point, Hull::Point, 0))
                continue;
            ++(shipped.contents_at(point, Hull::Point, 0) == Contents::Sky ? in_sky : unlike);
        }
        EXPECT_EQ(unlike, 0) << source;
    }
    EXPECT_GT(in_sky, 1000);
}

TEST_F(Peer, ItLooksLikeTheMapsThatVhltMade) {
    std::vector<double> scores;
    for (const Path& source : sources_in(corpus / "nzp")) {
        const std::vector<Path> game{corpus / "nzp"};
        const SceneOptions bare{.models = false, .sprites = false};
        const Scene shipped =
            scene_on_disk(game[0] / "maps" / source.filename().replace_extension(".bsp"), bare);
        const DiskSource disk;
        Warnings ignored;
        GameFiles files(
            disk, folder.write("ours.bsp", compile_on_disk(source, {.limiter = 188}).value().bsp),
            game, ignored);
        const Scene ours = load_scene(files, bare, ignored).value();
        for (Camera camera : player_starts(shipped)) {
            for (camera.angles.y = 20; camera.angles.y < 360; camera.angles.y += 120)
                scores.push_back(
                    psnr(draw(Backend::Soft, ours, camera), draw(Backend::Soft, shipped, camera)));
        }
    }
    std::ranges::sort(scores);
    ASSERT_GE(scores.size(), 12U);
    RecordProperty("db", formatted("{} views: worst {:.1f}, median {:.1f}", scores.size(),
                                   scores[0], scores[scores.size() / 2]));
    EXPECT_GT(scores[0], 35);
}

}  // namespace
}  // namespace leafcast::test
