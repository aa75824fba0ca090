#include "leafcast/scene/models/models.h"

#include <algorithm>

#include "leafcast/core/limits.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/quake_model.h"
#include "leafcast/formats/sprite.h"
#include "leafcast/formats/studio.h"

namespace leafcast {
namespace {

/// A Quake skin's pieces lie on a plain background (the "ground"), often bright blue, which would
/// bleed into them in the mip levels. So the ground takes the colours of the pieces beside it.
void hide_skin_ground(ModelImage& skin) {
    Buffer& texels = skin.indices;
    const uint8_t ground = texels[0];
    const auto for_each_neighbour = [&](size_t at, auto visit) {
        if (at % skin.width > 0) visit(at - 1);
        if (at % skin.width + 1 < skin.width) visit(at + 1);
        if (at >= skin.width) visit(at - skin.width);
        if (at + skin.width < texels.size()) visit(at + skin.width);
    };
    // Outward from the corner to find it, and then inward from its shore to cover it.
    enum class State : uint8_t { Piece, Ground, Shore };
    std::vector<State> states(texels.size(), State::Piece);
    std::vector<uint32_t> found{0};
    std::vector<uint32_t> shore;
    states[0] = State::Ground;
    for (size_t i = 0; i < found.size(); ++i) {
        for_each_neighbour(found[i], [&](size_t next) {
            if (states[next] != State::Piece) return;
            states[next] = texels[next] == ground ? State::Ground : State::Shore;
            (texels[next] == ground ? found : shore).push_back(static_cast<uint32_t>(next));
        });
    }
    for (size_t i = 0; i < shore.size(); ++i) {
        for_each_neighbour(shore[i], [&](size_t next) {
            if (states[next] != State::Ground) return;
            states[next] = State::Shore;
            texels[next] = texels[shore[i]];
            shore.push_back(static_cast<uint32_t>(next));
        });
    }
}

/// Whether the first texel's colour is a background: that is, no triangle's middle shows it.
bool has_skin_ground(const ModelImage& skin, std::span<const MeshCorner> corners) {
    constexpr uint8_t kBlackIndex = 0;
    if (skin.transparency != Transparency::None || skin.indices[0] == kBlackIndex) return false;
    for (size_t i = 0; i < corners.size(); i += 3) {
        const auto middle = [&](int16_t MeshCorner::*axis, uint32_t size) {
            return static_cast<size_t>(
                std::clamp((corners[i].*axis + corners[i + 1].*axis + corners[i + 2].*axis) / 3, 0,
                           static_cast<int>(size) - 1));
        };
        if (skin.indices[middle(&MeshCorner::t, skin.height) * skin.width +
                         middle(&MeshCorner::s, skin.width)] == skin.indices[0])
            return false;
    }
    return true;
}

/// Half-Life gives the "top" and "bottom" colours of some skins a player's hues. A map's entities
/// have hue 0, which is red.
void remap_colors(ModelImage& skin) {
    const std::string name = lower_case(skin.name);
    glm::ivec2 range(160, 223);
    if (const std::vector<std::string_view> parts = split(name, "_.");
        name.starts_with("remap") && parts.size() > 3) {
        range = {std::min(parse_numbers(parts[1]).x, parse_numbers(parts[2]).x + 1),
                 std::max(parse_numbers(parts[2]).x, parse_numbers(parts[3]).x)};
    } else if (!name.starts_with("dm_base")) {
        return;
    }
    for (int index = std::max(range.x, 0);
         index <= range.y && 3 * index + 2 < std::ssize(skin.palette); ++index) {
        const std::span<uint8_t> rgb =
            std::span(skin.palette).subspan(3 * static_cast<size_t>(index), 3);
        const auto [least, most] = std::ranges::minmax(rgb);
        std::ranges::copy(std::array{most, least, least}, rgb.begin());
    }
}

/// For a model whose textures were lost.
void give_placeholder_skin(ModelFile& file) {
    uint32_t slots = 1;
    for (const ModelMesh& mesh : file.tables.meshes) slots = std::max(slots, mesh.skin_slot + 1);
    file.tables.settings.skin_slots = slots;
    file.tables.skins.assign(slots, {});
    file.materials = {{{0, 1}}};
    file.images.resize(1);
}

void prepare_skin(ModelImage& skin, const ModelFile& file) {
    const ModelKind kind = file.tables.settings.kind;
    if (kind == ModelKind::Morphed && has_skin_ground(skin, file.tables.corners))
        hide_skin_ground(skin);
    if (kind == ModelKind::Skinned) remap_colors(skin);
}

}  // namespace

Result<ModelFile> read_model_file(Bytes bytes, const Path& path, const FindCompanion& find,
                                  Warnings& warnings) {
    switch (identify(bytes)) {
    case FileKind::Sprite: return read_sprite(bytes, warnings);
    case FileKind::QuakeModel: return read_quake_model(bytes, warnings);
    case FileKind::StudioModel:
        return read_studio_model(
            bytes, path.stem().string(),
            [&](const std::string& suffix) -> Result<Buffer> {
                const std::optional<File> file = find(suffix);
                if (file) return file->read();
                return tl::make_unexpected(
                    diagnose(Code::CannotRead, "not found in {}", path.parent_path().string()));
            },
            warnings);
    default: return tl::make_unexpected(wrong_kind(bytes, "a map, model or sprite"));
    }
}

Result<ModelFile> read_gltf_model(Bytes bytes, const Path& path, GameFiles& files,
                                  GltfReader reader, GltfUse use, Warnings& warnings) {
    if (!reader)
        return tl::make_unexpected(
            diagnose(Code::WrongKind, "glTF is not read for export or by the Godot add-on"));

    return reader(
        bytes,
        [&](const std::string& name) -> Result<Buffer> {
            const std::optional<File> file = files.find_from(path, name);
            if (file) return file->read();
            return tl::make_unexpected(diagnose(
                Code::CannotRead, "it was not found from {}{}", path.parent_path().string(),
                with_plain_slashes(name).starts_with("..")
                    ? ". Outside a game, a model may name only what is in or below its own folder, "
                      "or in one that --game names"
                    : ""));
        },
        warnings, use);
}

uint32_t add_model(Scene& scene, std::string name, ModelFile file, TextureLoader& textures) {
    const ModelKind kind = file.tables.settings.kind;
    if (kind != ModelKind::Sprite && file.tables.skins.empty()) give_placeholder_skin(file);
    // The runtime takes a root for granted, even in an empty model.
    if (kind == ModelKind::Skinned && file.tables.bones.empty()) {
        file.tables.bones.push_back({kNone, {}, {}, {vec3(0), vec3(0)}});
        file.names.bones = {"root"};
    }

    uint64_t texels = 0;
    for (const ModelImage& image : file.images) texels += uint64_t{image.width} * image.height;
    textures.check_room(texels);
    if (texels > 0)
        check_limit(scene.textures.size() + file.images.size(), limits::kLevelTextures,
                    "textures in one level");

    const uint32_t first_texture = size_of(scene.textures);
    for (ModelImage& image : file.images) {
        prepare_skin(image, file);
        const bool clamped = image.clamped || kind == ModelKind::Sprite;
        SceneTexture& texture = scene.textures.emplace_back(textures.load(std::move(image)));
        texture.traits.clamped = clamped;
        if (kind == ModelKind::Sprite) texture.traits.fullbright = false;
    }
    for (SpriteImage& image : file.tables.sprite_images) image.texture += first_texture;

    for (Skin& skin : file.tables.skins) skin.material += size_of(scene.materials);
    for (const ModelMaterial& source : file.materials) {
        Material& material = scene.materials.emplace_back();
        material.texture = first_texture + source.images.first;
        material.cut_out = scene.textures[material.texture].traits.masked;
        if (source.is_translucent) material.amount = Material::kAlmostWhole;
        if (source.is_cel) material.kind = MaterialKind::Cel;
        if (source.images.count == 1) continue;
        material.frames_per_second = static_cast<uint8_t>(std::lround(source.frames_per_second));
        material.cycles.fill({size_of(scene.frames), source.images.count});
        for (uint32_t i = 0; i < source.images.count; ++i)
            scene.frames.push_back(material.texture + i);
    }
    scene.models.push_back({std::move(name), std::move(file.tables), std::move(file.names),
                            std::move(file.activities), std::move(file.frame_poses),
                            std::move(file.rig), file.is_additive, std::move(file.strides)});
    return size_of(scene.models) - 1;
}

ModelFile placeholder_model() {
    ModelFile file;
    ModelTables<Vector>& box = file.tables;
    box.bones.push_back({kNone, {}, {}, {{-8, -8, 0}, {8, 8, 16}}});
    for (int side = 0; side < 6; ++side) {
        const vec3 out = Plane::across(side / 2, 0).normal * (side % 2 == 0 ? 1.0F : -1.0F);
        const vec3 across = Plane::across((side / 2 + 1) % 3, 0).normal;
        const vec3 down = cross(across, out);
        for (const vec2 corner :
             {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1)}) {
            const vec3 position = 8.0F * (out + across * (2 * corner.x - 1) +
                                          down * (2 * corner.y - 1) + vec3(0, 0, 1));
            box.corners.push_back({static_cast<uint16_t>(box.points.size()),
                                   static_cast<int16_t>(16 * corner.x),
                                   static_cast<int16_t>(16 * corner.y)});
            box.points.push_back({position, pack_normal(out), 0});
        }
    }
    box.meshes.push_back({0, {0, size_of(box.corners)}});
    box.shapes.push_back({{0, size_of(box.points)}, {0, 1}});
    box.parts.push_back({{0, 1}, 1});
    file.names = {{"root"}, {}, {}, {"body"}, {"box"}};
    give_placeholder_skin(file);
    box.skins[0].fullbright = true;
    return file;
}

ModelFile dot_sprite() {
    constexpr uint32_t kSide = 16;
    constexpr float kHalf = kSide / 2.0F;
    ModelFile file;
    file.tables.settings = {.kind = ModelKind::Sprite, .takes_light = false};
    file.tables.sprite_frames.push_back({0, 1});
    file.tables.sprite_images.push_back({0, {-kHalf, kHalf}, 1});
    ModelImage& image =
        file.images.emplace_back(ModelImage{.name = "0",
                                            .width = kSide,
                                            .height = kSide,
                                            .indices = {},
                                            .palette = {},
                                            .true_color = Image(kSide, kSide, kWhite)});
    for (uint32_t y = 0; y < kSide; ++y) {
        for (uint32_t x = 0; x < kSide; ++x) {
            const float range = length(vec2(x, y) + 0.5F - kHalf) / kHalf;
            image.true_color.at(x, y).a =
                static_cast<uint8_t>(255 * glm::smoothstep(0.0F, 0.7F, 0.95F - range));
        }
    }
    return file;
}

}  // namespace leafcast
