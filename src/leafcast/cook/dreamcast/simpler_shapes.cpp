#include "leafcast/cook/dreamcast/simpler_shapes.h"

#include <map>
#include <numeric>

#include "leafcast/cook/dreamcast/welded_meshes.h"
#include "leafcast/cook/simplify/simplifier.h"
#include "leafcast/formats/model_file.h"
#include "leafcast/leaf/block.h"
#include "leafcast/render/mips.h"
#include "leafcast/runtime/models/actors.h"
#include "leafcast/runtime/pose.h"

namespace leafcast::dreamcast {
namespace {

using Tables = ModelTables<Vector>;

/// The errors, in units, that a chain's simpler shapes may have.
constexpr std::array kErrors{1.0F, 2.0F, 4.0F, 8.0F, 16.0F, 32.0F};

Tables copy_of(const Model& model) {
    Tables copy;
    copy.settings = model.settings;
    Model::with_tables(model, [&](const auto&... from) {
        Tables::with_tables(copy, [&](auto&... to) { (to.assign(from.begin(), from.end()), ...); });
    });
    return copy;
}

/// The pictures of a level's skins, decoded as they are needed.
class SkinPictures {
public:
    explicit SkinPictures(const Level& level)
        : level_(level), tables_(level.settings->look, level.settings->rules) {}

    /// The source has no picture if the mesh's skin is not plainly opaque, or differs between
    /// families.
    WeldedMeshes::Source source_of(const Model& model, const ModelMesh& mesh) {
        WeldedMeshes::Source source{mesh.skin_slot,
                                    model.corners.subspan(mesh.corners.first, mesh.corners.count)};
        const Skin& skin = model.skin_of(mesh, 0);
        const Material& material = level_.materials[skin.material];
        bool is_plain =
            !skin.additive && !skin.fullbright && !material.cut_out && material.amount == 255;
        for (uint32_t family = 1; family < model.skin_families(); ++family)
            is_plain = is_plain && model.skin_of(mesh, family).material == skin.material;
        if (!is_plain) return source;
        const auto [entry, fresh] = pictures_.try_emplace(material.texture);
        if (fresh) entry->second = decode_texture(level_, material.texture, Layer::Lit, tables_);
        source.picture = &entry->second;
        source.can_stand_in = !skin.chrome;
        return source;
    }

private:
    const Level& level_;
    LookTables tables_;
    std::map<uint32_t, Image> pictures_;
};

std::vector<vec3> posed_points(const Pose& pose, Range points) {
    std::vector<vec3> posed;
    for (uint32_t i = points.first; i < points.end(); ++i) posed.push_back(pose.point(i).position);
    return posed;
}

uint32_t cycles_of(const Tables& tables, const BodyShape& shape) {
    Workload work;
    work.add(Job::Point, shape.points.count);
    work.add(Job::Mesh, shape.meshes.count);
    for (uint32_t i = shape.meshes.first; i < shape.meshes.end(); ++i)
        work.add(Job::Triangle, tables.meshes[i].corners.count / 3);
    return work.cycles();
}

void add_chain(const Model& model, const Pose& pose, uint32_t index, SkinPictures& pictures,
               Tables& out) {
    const BodyShape& shape = model.shapes[index];
    const std::vector<vec3> posed = posed_points(pose, shape.points);
    // The solid meshes go together, and each of the rest alone.
    std::vector<std::vector<WeldedMeshes::Source>> groups(1);
    for (const ModelMesh& mesh : model.meshes.subspan(shape.meshes.first, shape.meshes.count)) {
        const WeldedMeshes::Source source = pictures.source_of(model, mesh);
        (source.picture ? groups[0] : groups.emplace_back()).push_back(source);
    }
    std::vector<WeldedMeshes> welded;
    welded.reserve(groups.size());
    for (const auto& sources : groups)
        welded.emplace_back(model.points.subspan(shape.points.first), posed, sources);

    for (const float error : kErrors) {
        BodyShape simpler{{size_of(out.points), 0}, {size_of(out.meshes), 0}, kNone, error};
        const uint32_t first_corner = size_of(out.corners);
        for (const WeldedMeshes& group : welded) {
            const WeldedMeshes::Simpler left =
                group.simplified(error, static_cast<size_t>(std::max(8 / error, 1.0F)));
            for (const auto& [skin_slot, corners] : left.meshes) {
                out.meshes.push_back({skin_slot, {size_of(out.corners), size_of(corners)}});
                for (const MeshCorner& corner : corners)
                    out.corners.push_back(
                        {static_cast<uint16_t>(corner.point + simpler.points.count), corner.s,
                         corner.t});
            }
            std::ranges::copy(left.points, std::back_inserter(out.points));
            simpler.points.count += size_of(left.points);
        }
        simpler.meshes.count = size_of(out.meshes) - simpler.meshes.first;
        if (simpler.points.count > 0 && simpler.points.count <= shape.points.count &&
            cycles_of(out, simpler) < cycles_of(out, out.shapes[index]) / 4 * 3) {
            index = out.shapes[index].simpler = size_of(out.shapes);
            out.shapes.push_back(simpler);
        } else {
            out.points.resize(simpler.points.first);
            out.meshes.resize(simpler.meshes.first);
            out.corners.resize(first_corner);
        }
    }
}

/// A morphed model's shapes all use the first one's points. So those are put in the order in which
/// they go, the longest kept first.
void add_morphed_chain(const Model& model, const Pose& pose, Tables& out) {
    const BodyShape whole = model.shapes[0];
    if (whole.meshes.count != 1) return;
    const ModelMesh mesh = model.meshes[whole.meshes.first];
    const uint32_t count = whole.points.count;
    // As a model of one bone, in its first pose.
    const std::vector<vec3> posed = posed_points(pose, whole.points);
    std::vector<SkinnedPoint> still;
    for (uint32_t i = 0; i < count; ++i) still.push_back({posed[i], model.poses[i].normal, 0});
    const WeldedMeshes welded(
        still, posed,
        {{mesh.skin_slot, model.corners.subspan(mesh.corners.first, mesh.corners.count)}});

    std::vector<uint32_t> lives(count);  // the last shape that has it
    uint32_t corners = mesh.corners.count;
    for (const float error : kErrors) {
        const auto [points, sources, meshes] = welded.simplified(error, 1);
        if (meshes.empty() || meshes[0].corners.size() >= corners * 3 / 4) continue;
        corners = size_of(meshes[0].corners);
        out.shapes.back().simpler = size_of(out.shapes);
        for (const uint32_t point : sources) lives[point] = size_of(out.shapes);
        out.shapes.push_back({{}, {size_of(out.meshes), 1}, kNone, error});
        out.meshes.push_back({mesh.skin_slot, {size_of(out.corners), corners}});
        for (const MeshCorner& corner : meshes[0].corners)
            out.corners.push_back(
                {static_cast<uint16_t>(sources[corner.point]), corner.s, corner.t});
    }
    std::vector<uint32_t> order(count), places(count);
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, std::greater(), [&](uint32_t point) { return lives[point]; });
    for (uint32_t place = 0; place < count; ++place) {
        places[order[place]] = place;
        for (uint32_t shape = 1; shape <= lives[order[place]]; ++shape)
            ++out.shapes[shape].points.count;
    }
    for (MeshCorner& corner : out.corners)
        corner.point = static_cast<uint16_t>(places[corner.point]);
    for (size_t i = 0; i < out.poses.size() / count * count; ++i)
        out.poses[i] = model.poses[i - i % count + order[i % count]];
}

/// Posing loads a bone whenever the next point has another. Chrome's points stay apart from the
/// rest, since they are gone through once more.
void order_by_bone(const Model& model, const BodyShape& shape, Tables& tables) {
    const auto points = std::span(tables.points).subspan(shape.points.first, shape.points.count);
    const auto meshes = std::span(tables.meshes).subspan(shape.meshes.first, shape.meshes.count);
    const auto corners_of = [&](const ModelMesh& mesh) {
        return std::span(tables.corners).subspan(mesh.corners.first, mesh.corners.count);
    };
    std::vector<bool> is_chrome(points.size());
    for (const ModelMesh& mesh : meshes) {
        if (!model.skin_of(mesh, 0).chrome) continue;
        for (const MeshCorner& corner : corners_of(mesh)) is_chrome[corner.point] = true;
    }
    std::vector<uint32_t> order(points.size()), places(points.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, {}, [&](uint32_t point) {
        return std::pair<bool, uint8_t>(is_chrome[point], points[point].bone);
    });
    const std::vector<SkinnedPoint> unordered(points.begin(), points.end());
    for (uint32_t place = 0; place < points.size(); ++place) {
        points[place] = unordered[order[place]];
        places[order[place]] = place;
    }
    for (const ModelMesh& mesh : meshes) {
        for (MeshCorner& corner : corners_of(mesh))
            corner.point = static_cast<uint16_t>(places[corner.point]);
    }
}

/// Whether two of a triangle's corners are together in every pose. `points` are a skinned shape's,
/// or none.
bool is_collapsed(std::span<const MeshCorner> triangle, std::span<const SkinnedPoint> points) {
    constexpr float kRounding = 1e-4F;
    const auto are_together = [&](size_t one, size_t other) {
        const uint16_t a = triangle[one].point, b = triangle[other].point;
        return a == b ||
               (!points.empty() && distance(points[a].position, points[b].position) < kRounding &&
                points[a].bone == points[b].bone);
    };
    return are_together(0, 1) || are_together(1, 2) || are_together(2, 0);
}

/// Orders a mesh's triangles so that the pvr back end finds strips in them. Triangles that never
/// have an area are left out.
void order_in_strips(ModelMesh& mesh, std::span<const SkinnedPoint> points, Tables& tables) {
    const auto corners = std::span(tables.corners).subspan(mesh.corners.first, mesh.corners.count);
    std::map<std::tuple<uint16_t, int16_t, int16_t>, uint32_t> numbers;
    std::vector<MeshCorner> distinct;
    Triangles triangles;
    for (size_t first = 0; first < corners.size(); first += 3) {
        if (is_collapsed(corners.subspan(first, 3), points)) continue;
        for (const MeshCorner& corner : corners.subspan(first, 3)) {
            const auto [entry, is_new] =
                numbers.try_emplace({corner.point, corner.s, corner.t}, size_of(distinct));
            if (is_new) distinct.push_back(corner);
            triangles.push_back(entry->second);
        }
    }
    triangles = in_strips(triangles, distinct.size());
    std::ranges::transform(triangles, corners.begin(),
                           [&](uint32_t number) { return distinct[number]; });
    mesh.corners.count = size_of(triangles);
}

void order_for_console(const Model& model, Tables& tables) {
    const bool is_skinned = model.settings.kind == ModelKind::Skinned;
    for (const BodyShape& shape : tables.shapes) {
        if (is_skinned) order_by_bone(model, shape, tables);
        const auto points = is_skinned ? std::span(tables.points).subspan(shape.points.first)
                                       : std::span<SkinnedPoint>();
        for (ModelMesh& mesh :
             std::span(tables.meshes).subspan(shape.meshes.first, shape.meshes.count))
            order_in_strips(mesh, points, tables);
    }
}

}  // namespace

CookedModels with_simpler_shapes(const Level& level) {
    CookedModels cooked;
    SkinPictures pictures(level);
    for (uint32_t i = 0; i < level.models.size(); ++i) {
        const Model model = level.model(i);
        Tables tables = copy_of(model);
        std::vector<Transform> bones(std::max(model.bones.size(), level.rig(i).joints.size()));
        if (model.settings.kind == ModelKind::Skinned) {
            const Pose pose(model, {}, 0, {}, bones);
            for (uint32_t shape = 0; shape < model.shapes.size(); ++shape)
                add_chain(model, pose, shape, pictures, tables);
        } else if (model.settings.kind == ModelKind::Morphed && model.shapes.size() == 1 &&
                   model.shapes[0].points.count > 0) {
            add_morphed_chain(model, Pose(model, {}, 0, {}, bones), tables);
        }
        if (model.settings.kind != ModelKind::Rigged) order_for_console(model, tables);
        const uint32_t first = level.models[i].first_bounds,
                       sequences = std::max(size_of(model.sequences), 1U);
        cooked.bounds.resize(std::max<size_t>(cooked.bounds.size(), first + sequences));
        for (uint32_t sequence = 0; sequence < sequences; ++sequence)
            cooked.bounds[first + sequence] = bounds_through(level, i, sequence, bones);
        cooked.entries.push_back({size_of(cooked.blocks), first});
        pack_model(tables, level.rig(i), cooked.blocks);
    }
    return cooked;
}

}  // namespace leafcast::dreamcast
