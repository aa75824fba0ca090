#include "leafcast/compile/light/styles.h"

#include "leafcast/base/text.h"

namespace leafcast::compiler {
namespace {

constexpr int kFirstSwitched = 32;
/// A brush's `style`, for its texture lights. With any other below 0 they go with a light of its
/// name.
constexpr int kOwnStyle = -1, kOwnStyleBackwards = -2;
constexpr std::string_view kQuakesShadowKey = "switchshadstyle";

std::string_view switching_name(const Entity& entity) {
    const std::string_view other = entity.text("zhlt_usestyle");
    return other.empty() ? entity.text("targetname") : same_name(other, "null") ? "" : other;
}

class StyleNumbers {
public:
    /// With no name, a new one each time.
    int for_name(const std::string& name) {
        const int number = name.empty() ? count_ : numbers_.try_emplace(name, count_).first->second;
        count_ = std::max(count_, number + 1);
        return kFirstSwitched + number;
    }

    int for_brush(int style, const std::string& name) {
        if (style == kOwnStyle) return for_name("");
        if (style == kOwnStyleBackwards) return -for_name("");
        return name.empty() ? 0 : for_name(name);
    }

    [[nodiscard]] size_t count() const { return static_cast<size_t>(count_); }

private:
    std::map<std::string, int> numbers_;
    int count_ = 0;
};

}  // namespace

bool is_light(const Entity& entity) {
    return entity.class_name().starts_with("light");
}

uint32_t style_of(const Entity& entity) {
    const int64_t style = std::abs(int64_t{entity.integer("style")});
    return style < kLightStyles ? static_cast<uint32_t>(style) : 0;
}

void number_switched_lights(std::span<MapEntity> entities, LightRules rules) {
    StyleNumbers styles;
    for (MapEntity& entity : entities) {
        const int style = entity.integer("style");
        const std::string name(switching_name(entity));
        if (entity.integer("_switchableshadow") == 1 && !entity.brushes.empty())
            entity.set(kQuakesShadowKey, std::to_string(styles.for_name(name)));
        if (is_light(entity)) {
            // Quake's tools leave a light its animation, and so no way to be switched.
            if (!name.empty() && (style == 0 || rules == LightRules::HalfLife))
                entity.set("style", std::to_string(styles.for_name(name)));
        } else if (style < 0 && !entity.brushes.empty()) {
            entity.set("style", std::to_string(styles.for_brush(style, name)));
        }
    }
    check_limit(styles.count(), kLightStyles - 1 - kFirstSwitched, "names of switched lights");
}

SwitchedShadows switched_shadows_in(std::span<const MapEntity> entities) {
    SwitchedShadows shadows;
    for (const Entity& entity : entities) {
        if (entity.class_name() == "light_shadow" && entity.has("target"))
            shadows.try_emplace(std::string(entity.text("target")), style_of(entity));
    }
    return shadows;
}

void switch_shadow(FaceLighting& lighting, const Entity& entity, const SwitchedShadows& shadows) {
    if (entity.integer("_switchableshadow") == 1) {
        lighting.shadow_style = static_cast<uint32_t>(entity.integer(kQuakesShadowKey));
    } else if (const auto shadow = shadows.find(entity.text("targetname"));
               shadow != shadows.end() && (lighting.flags & FaceLighting::CastsShadow) != 0) {
        lighting.shadow_style = shadow->second;
    } else {
        return;
    }
    lighting.flags &= ~FaceLighting::CastsShadow;
}

void give_lights_game_classes(std::span<Entity> entities) {
    for (Entity& entity : entities) {
        if (!is_among(entity.class_name(), "light_surface light_shadow light_bounce")) continue;
        const std::string wanted(entity.text("convertto"));
        entity.set("classname", wanted.empty() ? "light" : wanted);
        entity.set("convertto", "");
    }
}

}  // namespace leafcast::compiler
