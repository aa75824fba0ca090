#include "leafcast/cook/dreamcast/textures.h"

#include <numeric>
#include <queue>

#include "leafcast/cook/dreamcast/texture_encoder.h"
#include "leafcast/geometry/triangle.h"
#include "leafcast/render/mips.h"
#include "leafcast/system/parallel.h"

namespace leafcast::dreamcast {
namespace {

float area_of(const Level& level, uint32_t surface) {
    const std::span<const uint32_t> corners = level.corners_of(surface);
    vec3 twice(0);
    for (size_t i = 2; i < corners.size(); ++i) {
        const vec3 hub = level.vertices[corners[0]];
        twice += cross(level.vertices[corners[i - 1]] - hub, level.vertices[corners[i]] - hub);
    }
    return length(twice) / 2;
}

/// The area of each of the land's fragments, counted as often and as large as it is placed.
std::vector<float> fragment_areas(const Land& land) {
    std::vector<float> areas;
    for (const Fragment& fragment : land.fragments) {
        const Range corners = fragment.corners_of(kDetails - 1);
        const auto point = [&](uint32_t corner) {
            return fragment.position_of(land.points[fragment.first_point + land.corners[corner]]);
        };
        float twice = 0;
        for (uint32_t i = corners.first; i < corners.end(); i += 3)
            twice += length(front_of({point(i), point(i + 1), point(i + 2)}));
        areas.push_back(twice / 2);
    }
    std::vector<float> copies(land.prototypes.size());
    for (const Instance& instance : land.instances)
        copies[instance.prototype] += instance.scale * instance.scale;
    for (size_t i = 0; i < copies.size(); ++i) {
        const Range own = land.prototypes[i].fragments;
        for (float& area : std::span(areas).subspan(own.first, own.count)) area *= copies[i];
    }
    return areas;
}

/// The textures of pictures and decals, once for each use.
std::vector<uint32_t> pictures_and_decals(const Level& level) {
    std::vector<uint32_t> textures;
    for (const Label& label : level.labels) {
        if (label.kind == Label::Kind::Picture) textures.push_back(label.index);
    }
    for (const DecalPiece& piece : level.decals) textures.push_back(piece.texture);
    for (const GameEntity& entity : level.game_entities.all) {
        if (entity.kind == EntityKind::Decal) textures.push_back(entity.as<Decal>().texture);
    }
    return textures;
}

/// The area in square units that each texture covers. What is drawn near the eye counts for more.
std::vector<float> areas_seen(const Level& level) {
    constexpr float kCloseUp = 4;
    std::vector<float> areas(level.textures.size());
    const auto add_material = [&](const Material& material, float area) {
        areas[material.texture] += area;
        for (const Range cycle : material.cycles) {
            for (const uint32_t frame : level.frames.subspan(cycle.first, cycle.count))
                areas[frame] += area / static_cast<float>(cycle.count);
        }
    };
    const auto add_texels = [&](uint32_t texture, float weight) {
        areas[texture] += weight * static_cast<float>(level.textures[texture].width *
                                                      level.textures[texture].height);
    };
    const auto add_sprite = [&](uint32_t sprite) {
        const Model model = level.model(sprite);
        for (const SpriteImage& image : model.sprite_images)
            add_texels(image.texture, kCloseUp / static_cast<float>(model.sprite_images.size()));
    };
    float sky = 0;
    for (uint32_t i = 0; i < level.surface_count(); ++i) {
        const Material& material = level.material_of(i);
        material.kind == MaterialKind::Sky ? void(sky += area_of(level, i))
                                           : add_material(material, area_of(level, i));
    }
    for (uint32_t i = 0; i < areas.size(); ++i) {
        if (level.settings->sky.has(i)) areas[i] = sky / 6;
    }
    const std::vector<float> of_land = fragment_areas(level.land);
    for (size_t i = 0; i < of_land.size(); ++i)
        add_material(level.materials[level.land.coats[level.land.fragments[i].coat].material],
                     of_land[i]);
    for (const Actor& actor : level.actors) {
        // About a player's size, since a model's own would have to be posed.
        constexpr float kModelArea = 32 * 72;
        const Model model = level.model(actor.model);
        for (const Skin& skin : model.skins)
            add_material(level.materials[skin.material], kCloseUp * kModelArea);
        add_sprite(actor.model);
    }
    for (const Beam& beam : level.game_entities.beams) add_sprite(beam.sprite);
    for (const Emitter& emitter : level.game_entities.emitters) {
        add_sprite(emitter.sprite);
        add_sprite(emitter.streak);
    }
    for (const uint32_t texture : pictures_and_decals(level)) add_texels(texture, kCloseUp);
    return areas;
}

/// The whole texture, and its fullbright texels alone.
std::array<Image, 2> layers_of(const Level& level, uint32_t texture, const LookTables& tables) {
    Image whole = decode_texture(level, texture, Layer::Lit, tables);
    if (!level.textures[texture].traits.fullbright) return {std::move(whole), {}};
    Image glow = decode_texture(level, texture, Layer::Glow, tables);
    for (size_t i = 0; i < glow.pixels.size(); ++i) {
        Rgba& own = glow.pixels[i];
        const bool glows = own.a > 0 && own.r + own.g + own.b > 0;
        if (glows) whole.pixels[i] = own;
        // Filtering blends in the colour of the clear ones.
        own = whole.pixels[i];
        own.a = glows ? 255 : 0;
    }
    return {std::move(whole), std::move(glow)};
}

}  // namespace

TexturePlan::TexturePlan(const Level& level) : level_(level) {
    const LookTables tables(level.settings->look, level.settings->rules);
    const std::vector<float> areas = areas_seen(level);
    for (uint32_t i = 0; i < level.textures.size(); ++i) {
        Texture record = level.textures[i];
        record.first_color = kNone;
        record.chip = layout_for(decode_texture(level, i, Layer::Lit, tables), has_mips(level, i));
        // What is enlarged on the screen would show its blocks.
        if (!record.chip.mipped) record.chip.quantised = false;
        if (areas[i] == 0 && !record.traits.flat) {
            while (record.chip.side() > kLeastChipSide) record.chip = shrunk(record.chip);
        }
        bytes_ += entries_.emplace_back(Entry{record, record.chip, areas[i]}).record.chip_bytes();
    }
}

void TexturePlan::fit(uint64_t room) {
    using Candidate = std::pair<float, size_t>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> least_seen;
    const auto offer = [&](size_t index) {
        const Entry& entry = entries_[index];
        if (!entry.record.traits.flat && entry.record.chip.side() > kLeastChipSide)
            least_seen.emplace(entry.seen / static_cast<float>(entry.record.chip_bytes()), index);
    };
    for (size_t i = 0; i < entries_.size(); ++i) offer(i);
    while (bytes_ > room && !least_seen.empty()) {
        const size_t index = least_seen.top().second;
        least_seen.pop();
        Entry& entry = entries_[index];
        bytes_ -= entry.record.chip_bytes();
        entry.record.chip = shrunk(entry.record.chip);
        bytes_ += entry.record.chip_bytes();
        offer(index);
    }
}

std::vector<ShrunkTexture> TexturePlan::shrunk_ones() const {
    std::vector<ShrunkTexture> list;
    for (const Entry& entry : entries_) {
        if (entry.record.chip.bytes() != entry.best.bytes())
            list.push_back(
                {std::string(level_.name_of(entry.record)), entry.best, entry.record.chip});
    }
    return list;
}

TexturePlan::Choice TexturePlan::encode(uint32_t index, const LookTables& tables) const {
    const Entry& entry = entries_[index];
    const Texture& record = entry.record;
    const bool repeats = !record.traits.clamped;
    const std::array<Image, 2> layers = layers_of(level_, index, tables);
    const auto encoded = [&](ChipLayout layout) {
        Encoded own{layout, encode_texture(layers[0], layout, repeats)};
        own.error = texture_error(layers[0], layout, own.texels, repeats) * entry.seen;
        return own;
    };
    Choice choice{encoded(record.chip), {}};
    if (record.traits.fullbright) {
        std::ranges::copy(encode_texture(layers[1], record.glow_chip(), repeats),
                          std::back_inserter(choice.planned.texels));
    } else if (record.chip.quantised && record.chip.pixel == ChipPixel::Rgb565 &&
               level_.land.empty()) {
        // Not on land, since neighbours would want the same palettes at the same time.
        choice.paletted =
            encoded({ChipPixel::Paletted, record.chip.side_bits, false, record.chip.mipped});
        const auto error_of = [&](const Encoded& own) {
            return mips_error(layers[0], own.layout, own.texels, repeats);
        };
        choice.gain = (error_of(choice.planned) - error_of(choice.paletted)) * entry.seen;
    }
    return choice;
}

CookedTextures TexturePlan::cook(uint64_t room) const {
    const LookTables tables(level_.settings->look, level_.settings->rules);
    std::vector<Choice> choices(entries_.size());
    parallel_for(size_of(entries_), [&](uint32_t i) { choices[i] = encode(i, tables); });

    CookedTextures cooked;
    for (const Entry& entry : entries_) cooked.records.push_back(entry.record);
    std::vector<uint32_t> order(entries_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](uint32_t i) { return choices[i].gain; });
    uint64_t bytes = bytes_;
    uint8_t palettes = 0;
    for (const uint32_t i : order) {
        Choice& choice = choices[i];
        if (!(choice.gain > 0) || palettes == kChipPalettes) break;
        const uint64_t with_it =
            bytes - choice.planned.texels.size() + choice.paletted.texels.size();
        if (with_it > room) continue;
        bytes = with_it;
        choice.planned = std::move(choice.paletted);
        cooked.records[i].chip_palette = palettes++;
    }

    double error = 0;
    for (size_t i = 0; i < choices.size(); ++i) {
        const Encoded& chosen = choices[i].planned;
        cooked.records[i].chip = chosen.layout;
        cooked.records[i].first_texel = size_of(cooked.texels);
        cooked.texels.insert(cooked.texels.end(), chosen.texels.begin(), chosen.texels.end());
        error += chosen.error;
    }
    double area = 1;
    for (const Entry& entry : entries_) area += entry.seen;
    cooked.psnr = decibels(error / area);
    return cooked;
}

}  // namespace leafcast::dreamcast
