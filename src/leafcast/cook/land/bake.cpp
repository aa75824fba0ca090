#include "leafcast/cook/land/bake.h"

#include <map>

#include "leafcast/cook/land/collapse.h"
#include "leafcast/cook/land/lighting.h"
#include "leafcast/cook/land/palette.h"
#include "leafcast/cook/land/prototypes.h"
#include "leafcast/cook/land/recall.h"
#include "leafcast/cook/land/trees.h"
#include "leafcast/cook/simplify/chains.h"
#include "leafcast/core/limits.h"
#include "leafcast/geometry/triangle.h"
#include "leafcast/leaf/block.h"

namespace leafcast::baker {
namespace {

/// Whether a mesh has no holes to speak of, so that its triangles' vector areas cancel out.
bool is_closed(const MeshPart& part) {
    vec3 sum(0);
    float area = 0;
    for (const TriangleCorners& corners : part.triangles) {
        sum += front_of(part.points_of(corners));
        area += length(front_of(part.points_of(corners)));
    }
    return length(sum) < 1e-3F * area;
}

bool suits_a_prototype(std::span<const MeshPart> parts,
                       std::span<const SceneryPlacing* const> placings) {
    constexpr size_t kFewestCopies = 3;
    constexpr float kTileSide = 16 / kMetresAUnit;
    constexpr size_t kMostOfTiles = 1U << 20;
    Box box;
    size_t triangles = 0;
    for (const MeshPart& part : parts) {
        if (part.points.size() > Fragment::kMostPoints ||
            part.triangles.size() > Fragment::kMostTriangles)
            return false;
        for (const RigPoint& point : part.points) box.add(point.position);
        triangles += part.triangles.size();
    }
    if (placings.size() < kFewestCopies || triangles == 0) return false;
    // Instances meet only to within their rounding, so tiles of ground are better joined to it.
    const vec3 size = placings[0]->placement.to_world(box).size();
    return std::min(size.x, size.y) < std::max(kTileSide, size.z) ||
           triangles * placings.size() > kMostOfTiles;
}

class Baker {
public:
    explicit Baker(const Scene& scene) : scene_(scene) {}

    std::vector<std::byte> run() {
        sort_out();
        colors_ = light_land(ground_, backdrop_, prototypes_, traits_);
        settle();
        const Palette palette = palette_for(colors_);
        land_.palette = palette.entries;
        const std::span<const uint16_t> indices = palette.indices;
        const size_t first_backdrop_color = ground_.points.size();

        std::vector<Draft> opaque = cut_up(ground_, range_ / 4);
        snap(ground_, opaque);
        const auto clear =
            std::stable_partition(opaque.begin(), opaque.end(), [&](const Draft& draft) {
                return !traits_[ground_.coat_of(draft.triangles.back()[0])].is_translucent;
            });
        const std::vector<Draft> far = cut_up(backdrop_, range_);
        snap(backdrop_, far);

        std::array<Range, 2> solid;
        solid[0] = add_fragments(TreeKind::Opaque, ground_, {opaque.begin(), clear}, indices);
        add_instances(indices.subspan(first_backdrop_color + backdrop_.points.size()));
        add_fragments(TreeKind::Backdrop, backdrop_, far, indices.subspan(first_backdrop_color));
        solid[1] = add_fragments(TreeKind::Translucent, ground_, {clear, opaque.end()}, indices);
        check_limit(land_.fragments.size(), 1U << 19, "fragments");  // SolidTriangle has 19 bits
        land_.settings.solid_root = add_solid_tree(solid, land_);
        add_actors();
        if (land_.trees.empty()) return {};
        land_.settings.bounds = Sphere::around(std::span<const Sphere>(land_.spheres));
        return pack_block(LandHeader{land_.settings, {}}, land_);
    }

private:
    /// Thousands of coats may share one large texture, so each is looked through only once.
    bool is_textured(const Material& material) {
        const auto [known, is_new] = textured_.try_emplace(material.texture);
        if (is_new) known->second = !scene_.textures[material.texture].image().is_one_color();
        return known->second;
    }

    uint32_t coat_for(const MeshPart& part) {
        const Skin& skin = scene_.scenery_skins[part.skin_slot];
        const Material& material = scene_.materials[skin.material];
        const bool is_translucent = material.amount < 255;
        size_t alphas = 0;
        for (const RigPoint& point : part.points) alphas += point.color.a;
        const auto amount = static_cast<uint8_t>(
            is_translucent && !part.points.empty() ? alphas / part.points.size() : 255);
        const bool is_sheet = part.two_sided && !is_closed(part);
        const auto [known, is_new] = coats_.try_emplace(
            {part.skin_slot, amount, part.two_sided, is_sheet}, size_of(traits_));
        if (!is_new) return known->second;
        land_.coats.push_back({skin.material, amount, part.two_sided, part.is_solid});
        traits_.push_back({!skin.fullbright, material.kind == MaterialKind::Cel,
                           is_textured(material), is_translucent, is_sheet,
                           !is_translucent && !part.is_outline});
        return known->second;
    }

    void add_mesh(std::span<const MeshPart> parts,
                  std::span<const SceneryPlacing* const> placings) {
        std::vector<uint32_t> coats;
        // Only triangles count toward the limit, so the other parts must cost a placing nothing.
        std::vector<size_t> with_triangles;
        bool can_be_copied = prototypes_.size() < UINT16_MAX && suits_a_prototype(parts, placings);
        for (const MeshPart& part : parts) {
            if (!part.triangles.empty()) with_triangles.push_back(coats.size());
            coats.push_back(coat_for(part));
            can_be_copied &= !traits_[coats.back()].is_translucent;
        }
        std::vector<Transform> copies;
        for (const SceneryPlacing* each : placings) {
            if (can_be_copied && !each->is_backdrop && each->placement.volume() > 0) {
                copies.push_back(each->placement);
                continue;
            }
            Soup& soup = each->is_backdrop ? backdrop_ : ground_;
            for (const size_t i : with_triangles) soup.add(parts[i], coats[i], each->placement);
        }
        if (!copies.empty()) prototypes_.emplace_back(parts, coats, copies);
    }

    /// Sorts the meshes into the ground, the backdrop and the prototypes.
    void sort_out() {
        const Scenery& scenery = scene_.scenery;
        std::vector<std::vector<const SceneryPlacing*>> placings(scenery.meshes.size());
        for (const SceneryPlacing& each : scenery.placings) {
            if (std::abs(each.placement.volume()) > 1e-20F) placings[each.mesh].push_back(&each);
        }
        for (size_t mesh = 0; mesh < placings.size(); ++mesh)
            add_mesh(scenery.meshes[mesh], placings[mesh]);
        ground_.weld();
        backdrop_.weld();
    }

    /// Fills in the settings, and nests the ground's details.
    void settle() {
        LandSettings& settings = land_.settings;
        settings.hour = scene_.scenery.hour;
        settings.view_distance = scene_.scenery.view_distance;
        settings.plain_texture = size_of(scene_.textures);
        Box box;
        for (const SoupPoint& point : ground_.points) box.add(point.position);
        range_ = settings.view_distance > 0 ? settings.view_distance
                 : box.empty()              ? 1
                                            : length(box.size());
        // A detail is of no use unless it takes over well within sight, at the usual tolerance.
        settings.errors =
            nest_details(ground_, colors_, traits_,
                         {kUsualTolerance * range_ / 2, kUsualTolerance * range_ / 5});
    }

    void count_for_frame(const Draft& draft) {
        LandSettings& settings = land_.settings;
        settings.frame_points += size_of(draft.points);
        ++settings.frame_meshes;
    }

    Range add_fragments(TreeKind kind, const Soup& soup, std::span<const Draft> drafts,
                        std::span<const uint16_t> colors) {
        const Range run{size_of(land_.fragments), size_of(drafts)};
        std::vector<Sphere> spheres;
        for (const Draft& draft : drafts) spheres.push_back(sphere_of(soup, draft));
        for (const uint32_t i : add_drawable_trees(kind, spheres, run.first, land_)) {
            add_fragment(soup, drafts[i], colors, land_);
            count_for_frame(drafts[i]);
        }
        return run;
    }

    void add_instances(std::span<const uint16_t> colors) {
        land_.instance_colors.assign(colors.begin(), colors.end());
        std::vector<Instance> instances;
        std::vector<Sphere> spheres;
        uint32_t first_color = 0;
        for (const PrototypeDraft& prototype : prototypes_) {
            for (Instance instance : prototype.instances) {
                instance.prototype = static_cast<uint16_t>(land_.prototypes.size());
                instance.first_color =
                    std::exchange(first_color, first_color + size_of(prototype.soup.points));
                instances.push_back(instance);
                spheres.push_back(prototype.sphere_of(instance));
                for (const Draft& draft : prototype.drafts) count_for_frame(draft);
            }
            const Range fragments{size_of(land_.fragments), size_of(prototype.drafts)};
            for (const Draft& draft : prototype.drafts)
                add_fragment(prototype.soup, draft, {}, land_);
            land_.prototypes.push_back(
                {fragments, prototype.errors, add_solid_tree({&fragments, 1}, land_)});
        }
        for (const uint32_t i : add_drawable_trees(TreeKind::Instances, spheres, 0, land_))
            land_.instances.push_back(instances[i]);
    }

    /// Adds a tree for culling the actors, unless there is a map, whose own tree does that.
    void add_actors() {
        if (scene_.has_map()) return;
        std::vector<Sphere> spheres;
        for (const Actor& actor : scene_.actors) spheres.push_back({actor.origin, 0});
        land_.actor_order = add_drawable_trees(TreeKind::Actors, spheres, 0, land_);
    }

    const Scene& scene_;
    LandTables<Vector> land_;
    std::map<std::tuple<uint32_t, uint8_t, bool, bool>, uint32_t> coats_;
    std::vector<CoatTraits> traits_;
    std::map<uint32_t, bool> textured_;  ///< by texture
    Soup ground_, backdrop_;
    std::vector<PrototypeDraft> prototypes_;
    std::vector<DayColors> colors_;
    float range_ = 1;  ///< the distance from which the ground can be seen
};

}  // namespace
}  // namespace leafcast::baker

namespace leafcast {

void bake_land(Scene& scene) {
    bake_or_recall_land(scene, {});
}

void bake_or_recall_land(Scene& scene, const LandCache& cache) {
    for (SceneModel& model : scene.models) {
        if (model.tables.settings.kind == ModelKind::Rigged) add_simpler_shapes(model);
    }
    if (scene.scenery.is_world) {
        scene.land = baker::recalled_or(scene, cache, [&] { return baker::Baker(scene).run(); });
        scene.textures.push_back({"plain", 8, 8, {}, Buffer(sizeof(Rgba) * 8 * 8, 255), {}});
    }
    scene.scenery = {};
}

}  // namespace leafcast
