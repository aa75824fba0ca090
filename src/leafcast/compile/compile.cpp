#include "leafcast/compile/compile.h"

#include "leafcast/compile/groups.h"
#include "leafcast/compile/light/embedded_light.h"
#include "leafcast/compile/light/model_shadows.h"
#include "leafcast/compile/light/rad_files.h"
#include "leafcast/compile/light/styles.h"
#include "leafcast/compile/moved_brushes.h"
#include "leafcast/compile/notes.h"
#include "leafcast/compile/textures.h"
#include "leafcast/core/limits.h"
#include "leafcast/formats/bsp_writer.h"
#include "leafcast/system/parallel.h"

namespace leafcast {
namespace {

using namespace compiler;

/// Part of the fingerprints: raise it with any change to what the compiler makes, or to its notes.
constexpr uint32_t kCompilerVersion = 5;

Plan plan_input(GameFiles& files, const CompileOptions& options, Warnings& warnings) {
    MapSource source = require(read_map_source(require(require(files.input()).read())));
    drop_unexported(source.entities);
    move_brushes(source, files);
    const Game game = !options.format                      ? game_of(source, files)
                      : options.format == BspFormat::Bsp30 ? Game::HalfLife
                                                           : Game::Quake;
    name_loose_textures(source, files);
    return plan_of(std::move(source), game, warnings, options.clip_type);
}

Effort effort_of(Quality quality) {
    constexpr Effort kEfforts[] = {{1, 32, 96}, {2, 96, 48}, {4, 255, 16}};
    return kEfforts[static_cast<size_t>(quality)];
}

void add_pictures(Digest& digest, std::span<const SceneTexture> pictures) {
    for (const SceneTexture& picture : pictures) {
        digest.add_all(picture.name);
        digest.add_all(picture.palette);
        digest.add_all(picture.texels);
    }
}

class Compilation {
public:
    Compilation(GameFiles& files, const CompileOptions& options, Warnings& warnings)
        : options_(options),
          warnings_(warnings),
          plan_(plan_input(files, options, warnings)),
          thin_walls_(plan_),
          textures_(gather_textures(plan_, files, options, warnings)),
          lights_(lights_of(plan_, texture_lights_of(plan_, files, options.rad_files, warnings))),
          forced_sights_(forced_sights_in(plan_)) {
        LightSettings& settings = lights_.settings;
        settings.bounces = std::min(options.bounces.value_or(settings.bounces), limits::kBounces);
        settings.most = std::clamp(options.limiter.value_or(settings.most), 1.0F, 255.0F);
        if (options.ambient != vec3(0)) settings.ambient = ambient_light_of(options.ambient);
        stage_.lightings = plan_.lightings;
        stage_.thin_walls = &thin_walls_;
        stage_.pictures = textures_.pictures;
        for (const PlannedModel& model : plan_.models) stage_.origins.push_back(model.lit_origin);
        add_model_shadows(plan_.entities, files, stage_, warnings);
    }

    CompiledMap run() {
        prints_ = fingerprints();
        Warnings ignored;
        const Result<Bsp> earlier =
            read_bsp(options_.wants_portals ? Bytes() : options_.earlier, ignored);
        const Fingerprints before =
            earlier ? Fingerprints::in(*earlier, options_.earlier) : Fingerprints();
        const auto has_earliers_shape = [&] {
            return before.shape == prints_.shape && is_filled_alike(before, *earlier);
        };
        if (before.light == prints_.light && has_earliers_shape())
            return finished(options_.earlier, Reused::AllButEntities);

        const bool is_recalled = recall();
        const bool has_its_shape = is_recalled || has_earliers_shape();
        if (!has_its_shape && options_.on_draft && quality_ != Quality::Draft) {
            quality_ = Quality::Draft;
            options_.on_draft();
            return run();
        }
        if (!is_recalled) make_shape(has_its_shape ? &*earlier : nullptr);

        return finished(lit_map(), is_recalled     ? Reused::AllButLight
                                   : has_its_shape ? Reused::Vis
                                                   : Reused::Nothing);
    }

private:
    CompiledMap finished(Bytes map, Reused reused) {
        if (plan_.game == Game::HalfLife) give_lights_game_classes(plan_.entities);
        prints_.put_in(plan_.entities[0], map);
        return {require(with_entities(map, plan_.entities)), reused, textures_.missing,
                std::move(portals_)};
    }

    [[nodiscard]] Fingerprints fingerprints() const {
        constexpr BspFormat kUnstated = BspFormat::Bsp2Psb;  // one that is never written
        Digest shape;
        shape.add(kCompilerVersion, plan_.game, plan_.rules, options_.format.value_or(kUnstated),
                  quality_ == Quality::Draft);
        add_shape(plan_, shape);
        shape.add_all(thin_walls_.middles());
        shape.add_all(forced_sights_);
        Digest seeds;
        for (const Seed& seed : plan_.seeds) seeds.add(seed.origin, seed.is_monster);

        const LightSettings& settings = lights_.settings;
        Digest light;
        light.add(quality_, settings.bounces > 0, settings.sky_slant, settings.dirt_depth,
                  settings.dirt_scale, settings.dirt_gain, settings.smooth_cosine);
        light.add_all(plan_.lightings);
        light.add_all(lights_.textures);
        light.add_all(stage_.origins);
        light.add_all(stage_.casters);
        add_pictures(light, stage_.pictures);
        add_pictures(light, stage_.skins);
        const std::string stage = light.sum();
        light.add(settings, lights_.least_kept);
        light.add_all(lights_.lamps);
        light.add_all(lights_.suns);
        light.add_all(lights_.glows);
        light.add_all(lights_.copies);
        for (const Buffer& record : textures_.records) light.add_all(record);
        return {shape.sum(), seeds.sum(), stage, light.sum()};
    }

    /// Whether the plan's entities would fill the same space as in `bsp`, a map of the same
    /// brushes.
    [[nodiscard]] bool is_filled_alike(const Fingerprints& before, const Bsp& bsp) const {
        return before.seeds != Fingerprints::kUnfilled &&
               (before.seeds == prints_.seeds ||
                attempt([&] { return fills_alike(plan_, bsp); }).value_or(false));
    }

    /// Takes the shape from the notes, if they have it.
    bool recall() {
        if (!options_.recall_notes || options_.wants_portals) return false;
        std::optional<Notes> notes = read_notes(options_.recall_notes(), prints_.shape);
        if (!notes || !is_filled_alike(notes->prints, notes->shape.bsp)) return false;
        if (notes->prints.stage != prints_.stage) notes->light = {};
        notes_ = std::move(*notes);
        add_plan_to(notes_.shape.bsp, plan_, options_.format);
        return true;
    }

    /// `twin` is an earlier map of the same shape, if there is one.
    void make_shape(const Bsp* twin) {
        BuiltShape built = build_shape(plan_, thin_walls_, options_, warnings_);
        Shape& shape = notes_.shape = std::move(built.shape);
        require(write(shape.bsp));  // so that a limit is met before the slow stages
        if (!built.graph) {
            prints_.seeds = std::string(Fingerprints::kUnfilled);
        } else if (twin && twin->leaves.size() == shape.bsp.leaves.size()) {
            shape.vis.assign(twin->vis.begin(), twin->vis.end());
            for (size_t i = 0; i < twin->leaves.size(); ++i)
                shape.bsp.leaves[i].vis_offset = twin->leaves[i].vis_offset;
        } else {
            shape.vis = compute_vis(*built.graph, forced_sights_, quality_ == Quality::Draft,
                                    shape.bsp, options_.progress);
        }
        shape.bsp.vis = shape.vis;
        if (built.graph && options_.wants_portals) portals_ = portal_file_of(*built.graph);
        if (plan_.game == Game::Quake) add_ambience(shape.bsp);
    }

    Buffer lit_map() {
        Bsp bsp = notes_.shape.bsp;
        stage_.face_lightings = notes_.shape.face_lightings;
        stage_.blanks = notes_.shape.blanks;
        bake_light(bsp, stage_, lights_, effort_of(quality_), notes_.light, options_.progress,
                   warnings_);
        embed_light(bsp, stage_, textures_.records, warnings_);
        notes_.prints = prints_;
        if (options_.keep_notes && quality_ == options_.quality &&
            prints_.seeds != Fingerprints::kUnfilled)
            options_.keep_notes(write_notes(notes_));
        return require(write(bsp));
    }

    Result<Buffer> write(Bsp& bsp) {
        Result<Buffer> file = write_bsp(bsp, textures_.records);
        if (file || options_.format || bsp.format != BspFormat::Bsp29) return file;
        warnings_.push_back(diagnose(Code::OverLimit,
                                     "written as BSP2, which the original engine cannot load: {}",
                                     file.error().message));
        bsp.format = BspFormat::Bsp2;
        return write(bsp);
    }

    const CompileOptions& options_;
    Warnings& warnings_;
    Quality quality_ = options_.quality;
    Plan plan_;
    ThinWalls thin_walls_;
    MapTextures textures_;
    Lights lights_;
    std::vector<ForcedSight> forced_sights_;
    LightStage stage_;
    Fingerprints prints_;
    Notes notes_;
    std::string portals_;
};

}  // namespace

std::optional<ClipType> clip_type_named(std::string_view name) {
    constexpr std::string_view kNames[] = {"simple", "precise", "normalized", "legacy", "smallest"};
    const auto* found = std::ranges::find(kNames, lower_case(name));
    if (found == std::end(kNames)) return std::nullopt;
    return static_cast<ClipType>(found - kNames);
}

Result<CompiledMap> compile_map(GameFiles& files, const CompileOptions& options,
                                Warnings& warnings) {
    return Threads(thread_count(static_cast<unsigned>(std::max(options.threads, 0)))).run([&] {
        return attempt([&] { return Compilation(files, options, warnings).run(); });
    });
}

}  // namespace leafcast
