// Open worlds made by rule, for the tests and the benchmark.
#pragma once

#include <numbers>
#include <random>

#include "leafcast/cook/land/bake.h"
#include "leafcast/geometry/triangle.h"
#include "leafcast/runtime/frame.h"
#include "leafcast/scene/models/model_scene.h"

namespace leafcast::test {

/// `point_at(column, row)` gives a RigPoint. From the front, columns run right and rows up.
template <class PointAt>
MeshPart grid_of(uint32_t columns, uint32_t rows, uint32_t skin_slot, PointAt point_at) {
    MeshPart part{skin_slot};
    for (uint32_t row = 0; row <= rows; ++row) {
        for (uint32_t column = 0; column <= columns; ++column) {
            const uint32_t at = size_of(part.points);
            part.points.push_back(point_at(column, row));
            if (row == 0 || column == 0) continue;
            part.triangles.push_back({at, at - columns - 1, at - columns - 2});
            part.triangles.push_back({at, at - columns - 2, at - 1});
        }
    }
    return part;
}

inline RigPoint point_of(vec3 position, vec3 normal, Rgba color = kWhite, vec2 uv = vec2(0)) {
    return {position, uv, color, pack_normal(normal), {}, {255}, {}};
}

/// A closed globe, with a texture seam down one side and at each pole. `radius_at` takes a
/// direction.
template <class RadiusAt>
MeshPart globe_of(uint32_t rows, uint32_t skin_slot, Rgba color, RadiusAt radius_at) {
    return grid_of(2 * rows, rows, skin_slot, [&](uint32_t column, uint32_t row) {
        const vec2 angles =
            vec2(column % (2 * rows), row) * (std::numbers::pi_v<float> / static_cast<float>(rows));
        const float girth = row % rows == 0 ? 0 : std::sin(angles.y);
        const vec3 way(girth * std::cos(angles.x), girth * std::sin(angles.x), -std::cos(angles.y));
        return point_of(way * radius_at(way), way, color, vec2(column, row) / 8.0F);
    });
}

/// The height in map units of rolling hills, made of six octaves of bumps.
inline float hill_height(vec2 place) {
    float height = 0;
    for (int octave = 0; octave < 6; ++octave) {
        const float size = 3000 * std::pow(0.47F, static_cast<float>(octave));
        place = vec2(0.8F * place.x + 0.6F * place.y, 0.8F * place.y - 0.6F * place.x) + 977.0F;
        height += 0.16F * size * std::sin(place.x / size + std::sin(place.y / size)) *
                  std::cos(place.y / size);
    }
    return height;
}

class TestLand {
public:
    enum Slot : uint32_t { kPlain, kUnlit, kChequered, kGlass };

    TestLand() {
        file.tables.settings = {.kind = ModelKind::Rigged, .skin_slots = 4};
        file.scenery.is_world = true;
        file.rig.joints.push_back({kNone, {}, {}});
        Image chequer(16, 16, kWhite);
        for (size_t i = 0; i < chequer.pixels.size(); ++i) {
            if ((i / 8 + i / 128) % 2 == 0) chequer.pixels[i] = {190, 190, 190, 255};
        }
        for (const Image& image : {Image(8, 8, kWhite), chequer})
            file.images.push_back(
                {"skin", image.width, image.height, {}, {}, Transparency::None, image});
        file.materials = {{{0, 1}}, {{1, 1}}, {.images{0, 1}, .is_translucent = true}};
        file.tables.skins = {
            {0}, {.material = 0, .fullbright = true}, {1}, {.material = 2, .fullbright = true}};
    }

    /// Returns the mesh's number, to place it again.
    uint32_t add(std::vector<MeshPart> parts, const Transform& placement = {},
                 bool is_backdrop = false) {
        file.scenery.meshes.push_back(std::move(parts));
        file.scenery.placings.push_back({size_of(file.scenery.meshes) - 1, placement, is_backdrop});
        return file.scenery.placings.back().mesh;
    }
    void place(uint32_t mesh, const Transform& placement) {
        file.scenery.placings.push_back({mesh, placement});
    }

    /// Textured hills round the origin, of two triangles to each cell of two metres, with trees.
    static TestLand hills(uint32_t cells, uint32_t trees) {
        constexpr float kCell = 2 / kMetresAUnit;
        const float half = static_cast<float>(cells) * kCell / 2;
        TestLand land;
        land.add({grid_of(cells, cells, kChequered, [&](uint32_t column, uint32_t row) {
            const vec2 place = vec2(column, row) * kCell - half;
            const auto rise = [&](vec2 step) {
                return hill_height(place + step) - hill_height(place - step);
            };
            const vec3 normal = normalize(vec3(-rise({kCell, 0}), -rise({0, kCell}), 2 * kCell));
            const glm::vec<3, uint8_t> color = mix(vec3(170, 150, 130), vec3(110, 190, 80),
                                                   glm::smoothstep(0.8F, 0.97F, normal.z));
            return point_of({place, hill_height(place)}, normal, {color.r, color.g, color.b, 255},
                            place / (4 * kCell));
        })});
        for (const float lumps : {3.0F, 5.0F, 7.0F, 9.0F}) {
            MeshPart crown = globe_of(
                8, kPlain, {50, static_cast<uint8_t>(100 + 8 * lumps), 50, 255}, [&](vec3 way) {
                    return 80 + 12 * std::sin(lumps * way.x) * std::cos(lumps * way.z);
                });
            MeshPart trunk = globe_of(3, kPlain, {110, 80, 50, 255}, [](vec3 way) {
                return 14 + 70 * way.z * way.z * way.z * way.z;
            });
            for (RigPoint& point : crown.points) point.position.z += 140;
            land.file.scenery.meshes.push_back({crown, trunk});
        }
        std::mt19937 random(5);
        const auto dice = [&] { return static_cast<float>(random() % 65536) / 65536; };
        for (uint32_t i = 0; i < trees; ++i) {
            const vec2 place{half * (2 * dice() - 1), half * (2 * dice() - 1)};
            const Transform turn =
                Transform::from({place, hill_height(place)}, {0, 360 * dice(), 0});
            const float size = 0.7F + 0.6F * dice();
            land.place(1 + i % 4, {turn.forward * size, turn.left * size, turn.up * (1.3F * size),
                                   turn.origin});
        }
        return land;
    }

    [[nodiscard]] Scene scene(const LandCache& cache = {}) const {
        const DiskSource disk;
        Warnings warnings;
        GameFiles files(disk, "/nowhere/land.glb", {}, warnings);
        Scene made = model_scene("land", file, files, warnings);
        bake_or_recall_land(made, cache);
        return made;
    }

    ModelFile file;
};

inline size_t land_triangles(const Frame& frame) {
    size_t count = 0;
    for (const LandFrame& land : frame.lands) {
        for (const LandMesh& mesh : land.solid)
            count += mesh.draw_state.is_clear ? 0 : mesh.corners.count / 3;
    }
    return count;
}

}  // namespace leafcast::test
