// Checks of the records that both a level and a save hold.
#pragma once

#include <bit>
#include <cstring>

#include "leafcast/core/limits.h"
#include "leafcast/level/level.h"

namespace leafcast {

/// Tests the fields of a record, and calls `on_fault(what)` for each that is bad.
template <class OnFault>
class FieldCheck {
public:
    explicit FieldCheck(OnFault on_fault) : on_fault_(on_fault) {}

    void that(bool holds, const char* what) const {
        if (!holds) on_fault_(what);
    }

    template <class Table>
    void index(uint64_t value, const Table& table, const char* what) const {
        that(value < table.size(), what);
    }
    template <class Table>
    void index_or_none(uint32_t value, const Table& table, const char* what) const {
        that(value == kNone || value < table.size(), what);
    }
    template <class Table>
    void range(Range run, const Table& table, const char* what) const {
        that(uint64_t{run.first} + run.count <= table.size(), what);
    }

    /// Of values that are made of floats alone.
    template <class... Floats>
    void numbers(const Floats&... values) const {
        (numbers_within(values, kLargest), ...);
    }
    template <class Floats>
    void numbers_within(const Floats& value, float most) const {
        for (const float each : std::bit_cast<std::array<float, sizeof(Floats) / 4>>(value))
            that(std::abs(each) <= most, "number");
    }
    void box(const Box& box) const {
        if (box.min != Box().min || box.max != Box().max) numbers(box);
    }

    /// Of a one-byte enumeration, or a bool.
    template <class Choice>
    void choice(const Choice& value, Choice last) const {
        uint8_t byte = 0;
        std::memcpy(&byte, &value, 1);
        that(byte <= static_cast<uint8_t>(last), "kind or flag");
    }
    template <class... Bools>
    void flags(const Bools&... values) const {
        (choice(values, true), ...);
    }

private:
    /// Room for a map's own limit, times a texture's scale.
    static constexpr float kLargest = limits::kCoordinate * 4096;

    OnFault on_fault_;
};

template <class Check>
void check_appearance(const Check& check, const Appearance& appearance) {
    check.choice(appearance.blend, Blend::AlphaAdditive);
    check.flags(appearance.lit, appearance.glow);
}

template <class Check>
void check_render_keys(const Check& check, const RenderKeys& keys) {
    check.choice(keys.mode, RenderMode::Additive);
}

template <class Check>
void check_record(const Check& check, const Level& level, const BrushEntity& brush) {
    check.numbers(brush.placement, brush.scroll_speed, brush.wave_height, brush.conveyor_velocity);
    check.index(brush.model, level.brush_models, "brush model");
    check_appearance(check, brush.appearance);
    check.choice(brush.contents, Contents::Ladder);
    check.flags(brush.visible, brush.blocks, brush.owns_model, brush.toggled);
}

template <class Check>
void check_record(const Check& check, const Level& level, const Actor& actor) {
    const Playback& playback = actor.playback;
    check.index(actor.model, level.models, "model");
    check.numbers(actor.origin, actor.angles, actor.scale, playback.start_frame, playback.rate,
                  playback.blend, playback.controllers);
    check_appearance(check, actor.appearance);
    check.flags(actor.visible, playback.once, playback.stepped, playback.cross_fades);
}

template <class Check>
void check_record(const Check& check, const Level& level, const DecalPiece& piece) {
    check.that(piece.surface < level.surface_count(), "surface");
    check.index(piece.texture, level.textures, "texture");
    check.numbers(piece.origin);
}

}  // namespace leafcast
