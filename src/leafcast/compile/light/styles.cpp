#include "leafcast/compile/light/styles.h"

#include "leafcast/base/text.h"

namespace leafcast::compiler {
namespace {

/// Values of a brush entity's `style` that give its texture lights a style of their own. With any
/// other value below 0, they share the style of a light of the same name.
constexpr int kOwnStyle = -1, kOwnStyleBackwards = -2;
constexpr std::string_view kQuakesShadowKey = "switchshadstyle";

std::string_view switching_name(const Entity& entity) {
    const std::string_view other = entity.text("zhlt_usestyle");
    return other.empty() ? entity.text("targetname") : same_name(other, "null") ? "" : other;
}

class StyleNumbers {
public:
    /// The style for a name. An empty name gets a new style each time.
    int for_name(const std::string& name) {
        const int number = name.empty() ? count_ : numbers_.try_emplace(name, count_).first->second;
        count_ = std::max(count_, number + 1);
        return kFirstSwitchedStyle + number;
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

uint32_t style_of(const Entity& entity, std::string_view key) {
    const int64_t style = std::abs(int64_t{entity.integer(key)});
    return style < kLightStyles ? static_cast<uint32_t>(style) : 0;
}

void number_switched_lights(std::span<MapEntity> entities, LightRules rules) {
    StyleNumbers styles;
    for (MapEntity& entity : entities) {
        const int style = entity.integer("style");
        const std::string name(switching_name(entity));
        if (entity.integer("_switchableshadow") == 1 && !entity.brushes.empty())
            entity.set(kQuakesShadowKey, std::to_string(styles.for_name(name)));
        if (entity.has("_surflight_targetname"))
            entity.set(
                "_surflight_style",
                std::to_string(styles.for_name(std::string(entity.text("_surflight_targetname")))));
        if (is_light(entity)) {
            // Quake's tools leave a light its animation, and so no way to be switched.
            if (!name.empty() && (style == 0 || rules == LightRules::HalfLife))
                entity.set("style", std::to_string(styles.for_name(name)));
        } else if (style < 0 && !entity.brushes.empty()) {
            entity.set("style", std::to_string(styles.for_brush(style, name)));
        }
    }
    check_limit(styles.count(), kLightStyles - 1 - kFirstSwitchedStyle, "names of switched lights");
}

StylesByName styles_by_target(std::span<const MapEntity> entities, std::string_view class_name) {
    StylesByName styles;
    for (const Entity& entity : entities) {
        if (entity.class_name() == class_name && entity.has("target"))
            styles.try_emplace(std::string(entity.text("target")), style_of(entity));
    }
    return styles;
}

void switch_shadow(FaceLighting& lighting, const Entity& entity, const StylesByName& shadows) {
    if (entity.integer("_switchableshadow") == 1) {
        lighting.shadow_style = static_cast<uint32_t>(entity.integer(kQuakesShadowKey));
    } else if (const auto shadow = shadows.find(entity.text("targetname"));
               shadow != shadows.end() && lighting.has(FaceLighting::CastsShadow)) {
        lighting.shadow_style = shadow->second;
    } else {
        return;
    }
    lighting.flags &= ~FaceLighting::CastsShadow;
}

void give_lights_game_classes(std::vector<Entity>& entities) {
    // The game lights its models by the last sun.
    std::stable_partition(entities.begin(), entities.end(), [](const Entity& entity) {
        return entity.class_name() != "info_sunlight";
    });
    for (Entity& entity : entities) {
        if (entity.class_name() == "info_sunlight") {
            entity.set("classname", "light_environment");
            entity.set("_fake", "1");
        }
        if (!is_among(entity.class_name(), "light_surface light_shadow light_bounce")) continue;
        const std::string wanted(entity.text("convertto"));
        entity.set("classname", wanted.empty() ? "light" : wanted);
        entity.set("convertto", "");
    }
}

}  // namespace leafcast::compiler
