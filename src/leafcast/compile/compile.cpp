#include "leafcast/compile/compile.h"

#include "leafcast/compile/assembly.h"
#include "leafcast/compile/incremental.h"
#include "leafcast/compile/light/bake.h"
#include "leafcast/compile/light/styles.h"
#include "leafcast/compile/textures.h"
#include "leafcast/compile/vis.h"
#include "leafcast/formats/bsp_writer.h"
#include "leafcast/system/parallel.h"

namespace leafcast {
namespace {

using namespace compiler;

/// Part of the fingerprints: raise it with any change to what the compiler makes.
constexpr uint32_t kCompilerVersion = 4;

Plan plan_input(GameFiles& files, std::optional<BspFormat> format, Warnings& warnings) {
    MapSource source = require(read_map_source(require(require(files.input()).read())));
    const Game game = !format                      ? game_of(source, files)
                      : format == BspFormat::Bsp30 ? Game::HalfLife
                                                   : Game::Quake;

    name_loose_textures(source, files);
    return plan_of(std::move(source), game, warnings);
}

/// Half-Life's own textures that give light have a ~ in their names.
void warn_of_no_rad(const Plan& plan, Warnings& warnings) {
    const auto gives_light = [](const Entity& entity) {
        return is_among(entity.class_name(), "info_texlights light_surface");
    };
    if (plan.rules != LightRules::HalfLife || std::ranges::any_of(plan.entities, gives_light))
        return;
    std::vector<std::string> lamps;
    std::ranges::copy_if(plan.textures, std::back_inserter(lamps), [](const std::string& name) {
        return name.find('~') != std::string::npos;
    });
    if (!lamps.empty())
        warnings.push_back(diagnose(
            Code::LostLight,
            "no lights.rad was found, so these textures give no light: {}. Name one with --lights",
            some_of(lamps)));
}

TextureLights texture_lights_of(const Plan& plan, GameFiles& files, std::span<const Path> named,
                                Warnings& warnings) {
    const DiskSource disk;
    std::vector<std::optional<File>> found{files.find("lights.rad"), files.beside_input(".rad")};
    for (const Path& path : named) {
        if (!found.emplace_back(File::open(disk, path)))
            refuse(Code::CannotRead, "there is no file {}", path.string());
    }
    if (std::ranges::none_of(found, &std::optional<File>::has_value))
        warn_of_no_rad(plan, warnings);
    TextureLights lights;
    for (const std::optional<File>& file : found) {
        if (!file) continue;
        const Result<std::string> text = file->read_text();
        if (!text) {
            warnings.push_back(unusable(*file, text.error()));
        } else if (const std::vector<std::string> unread = read_texture_lights(*text, lights);
                   !unread.empty()) {
            warnings.push_back(diagnose(Code::UnreadText,
                                        "{} has lines that are not used: {}. Each is to be a name "
                                        "and numbers, with a point and no comma for decimals",
                                        file->path().string(), some_of(unread)));
        }
    }
    return lights;
}

class Compilation {
public:
    Compilation(GameFiles& files, const CompileOptions& options, Warnings& warnings)
        : options_(options),
          warnings_(warnings),
          plan_(plan_input(files, options.format, warnings)),
          thin_walls_(plan_),
          textures_(gather_textures(plan_, files, options.embed_textures, warnings)),
          lights_(lights_of(plan_.entities, plan_.rules, plan_.textures,
                            texture_lights_of(plan_, files, options.rad_files, warnings))) {
        lights_.settings.bounces = options.bounces.value_or(lights_.settings.bounces);
        lights_.settings.most =
            std::clamp(options.limiter.value_or(lights_.settings.most), 1.0F, 255.0F);
        lights_.settings.ambient = 128.0F * clamp(options.ambient, 0.0F, 1.0F);
        if (plan_.game == Game::HalfLife) give_lights_game_classes(plan_.entities);
        prints_ = fingerprints();
    }

    CompiledMap run() {
        Warnings ignored;
        Result<Bsp> earlier = read_bsp(options_.earlier, ignored);
        const Fingerprints before =
            earlier ? Fingerprints::in(*earlier, options_.earlier) : Fingerprints();
        const bool has_its_shape =
            before.shape == prints_.shape &&
            attempt([&] { return fills_alike(plan_, *earlier); }).value_or(false);
        if (has_its_shape && before == prints_)
            return finished(options_.earlier, Reused::AllButEntities);

        const Reused reused = make_shape_and_vis(has_its_shape ? &*earlier : nullptr);
        if (plan_.game == Game::Quake) add_ambience(bsp_);
        light();
        return finished(require(write()), reused);
    }

private:
    CompiledMap finished(Bytes map, Reused reused) {
        prints_.put_in(plan_.entities[0], map);
        return {require(with_entities(map, plan_.entities)), reused, textures_.missing};
    }

    /// What vis is made from.
    struct BuiltWorld {
        BuiltHull hull;
        std::vector<Child> leaf_cells;
    };

    [[nodiscard]] Fingerprints fingerprints() const {
        constexpr BspFormat kUnstated = BspFormat::Bsp2Psb;  // one that is never written
        Digest shape;
        shape.add(kCompilerVersion, plan_.game, options_.format.value_or(kUnstated),
                  options_.quality == Quality::Draft);
        shape.add_shape(plan_);
        shape.add_all(thin_walls_.middles);
        Digest light;
        light.add(options_.quality, lights_.settings);
        light.add_all(lights_.lamps);
        light.add_all(lights_.suns);
        light.add_all(lights_.glows);
        light.add_all(plan_.lightings);
        for (const PlannedModel& model : plan_.models) light.add(model.lit_origin);
        light.add_all(lights_.floors);
        for (const Buffer& record : textures_.records) light.add_all(record);
        for (const SceneTexture& picture : textures_.pictures) {
            light.add_all(picture.palette);
            light.add_all(picture.texels);
        }
        return {shape.sum(), light.sum()};
    }

    void tell_of(const LeakPath& leak) {
        if (options_.on_leak) options_.on_leak(leak.points);
        const Seed& seed = plan_.seeds[leak.seed];
        const Entity& entity = plan_.entities[seed.entity];
        const Diagnostic fault =
            diagnose(Code::Leak, "line {}: the map leaks: {} at {} can reach the outside",
                     seed.line, entity.class_name(), entity.text("origin"));
        options_.allow_leaks ? warnings_.push_back(fault) : throw fault;
    }

    /// `twin` is an earlier map of the same shape, if there is one.
    Reused make_shape_and_vis(const Bsp* twin) {
        const BuiltWorld world = build();
        require(write());  // so that a limit is met before the slow stages
        if (twin && twin->leaves.size() == bsp_.leaves.size()) {
            take_vis(*twin);
            return Reused::Vis;
        }
        if (world.hull.is_filled) make_vis(world);
        return Reused::Nothing;
    }

    BuiltWorld build() {
        bsp_.format = options_.format.value_or(plan_.game == Game::Quake ? BspFormat::Bsp29
                                                                         : BspFormat::Bsp30);
        bsp_.entities = plan_.entities;
        bsp_.texinfos = plan_.texinfos;
        for (const std::string& name : plan_.textures)
            bsp_.textures.push_back({name, 0, 0, {}, {}});

        std::vector<BuiltHulls> built(plan_.models.size());
        StageMeter meter(options_.progress, "trees", built.size());
        parallel_for(built.size(), [&](size_t i) {
            built[i] = build_hulls(plan_.models[i].brushes,
                                   i == 0 ? plan_.seeds : std::span<const Seed>(), plan_.game);
            meter.step();
        });
        if (built[0][0]->leak) {
            tell_of(*built[0][0]->leak);
        } else if (!built[0][0]->is_filled) {
            warnings_.push_back(diagnose(
                Code::Leak,
                "no entity is in the open, so the outside is not filled and there is no vis"));
        }

        Assembly assembly(bsp_, thin_walls_);
        for (uint32_t i = 0; i < built.size(); ++i) {
            assembly.add_model(built[i],
                               plan_.models[i].stated_bounds.value_or(plan_.models[i].bounds()));
            // Quake's mappers use `skip` for walls and roofs that let light in.
            if (i == 0 && plan_.rules == LightRules::Quake) continue;
            for (Facet& facet : built[i][0]->facets) {
                if (!facet.finish.is_drawn() && facet.finish.lighting != kNone &&
                    is_opaque(facet.contents))
                    stage_.blanks.push_back({std::move(facet.winding), i, facet.finish.lighting});
            }
        }
        for (const Finish& finish : assembly.finishes)
            stage_.face_lightings.push_back(finish.lighting);
        return {std::move(*built[0][0]), std::move(assembly.leaf_cells)};
    }

    void make_vis(const BuiltWorld& world) {
        const VisGraph graph = vis_graph_of(world.hull.space, world.hull.box, world.leaf_cells);
        vis_ = compute_vis(graph, options_.quality == Quality::Draft, bsp_, options_.progress);
        bsp_.vis = vis_;
    }

    void take_vis(const Bsp& earlier) {
        bsp_.vis = earlier.vis;
        for (size_t i = 0; i < bsp_.leaves.size(); ++i)
            bsp_.leaves[i].vis_offset = earlier.leaves[i].vis_offset;
    }

    void light() {
        stage_.lightings = plan_.lightings;
        stage_.thin_walls = &thin_walls_;
        stage_.pictures = textures_.pictures;
        for (const PlannedModel& model : plan_.models) stage_.origins.push_back(model.lit_origin);
        constexpr Effort kEfforts[] = {{1, 32, 2}, {2, 128, 2}, {4, 255, 1}};  // by Quality
        bake_light(bsp_, stage_, lights_, kEfforts[static_cast<size_t>(options_.quality)],
                   options_.progress, warnings_);
    }

    Result<Buffer> write() {
        Result<Buffer> file = write_bsp(bsp_, textures_.records);
        if (file || options_.format || bsp_.format != BspFormat::Bsp29) return file;
        warnings_.push_back(diagnose(Code::OverLimit,
                                     "written as BSP2, which the original engine cannot load: {}",
                                     file.error().message));
        bsp_.format = BspFormat::Bsp2;
        return write();
    }

    const CompileOptions& options_;
    Warnings& warnings_;
    Plan plan_;
    ThinWalls thin_walls_;
    MapTextures textures_;
    Lights lights_;
    Fingerprints prints_;
    Bsp bsp_;
    Buffer vis_;  ///< which `bsp_` only points to
    LightStage stage_;
};

}  // namespace

Result<CompiledMap> compile_map(GameFiles& files, const CompileOptions& options,
                                Warnings& warnings) {
    return Threads(thread_count(static_cast<unsigned>(std::max(options.threads, 0)))).run([&] {
        return attempt([&] { return Compilation(files, options, warnings).run(); });
    });
}

}  // namespace leafcast
