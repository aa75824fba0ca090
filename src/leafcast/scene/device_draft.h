#pragma once

#include <map>

#include "leafcast/scene/entity_index.h"
#include "leafcast/scene/scene.h"
#include "leafcast/scene/stock_sounds.h"

namespace leafcast {

/// Numbers the names that a map's entities go by, and the sounds that they play.
class DeviceNames {
public:
    explicit DeviceNames(Scene& scene) : scene_(scene) {}

    /// kNone for an empty one. As in the games, letter case matters.
    uint32_t name(std::string_view text);
    uint32_t sound(std::string_view text);

private:
    Scene& scene_;
    std::map<std::string, uint32_t, std::less<>> names_, sounds_;
};

/// The device that is being made of one entity.
class DeviceDraft {
public:
    DeviceDraft(Scene& into, DeviceNames& names, const EntityIndex& entities, const Device& start);

    /// A number that is not 0, or the default.
    [[nodiscard]] float number_or(std::string_view key, float otherwise) const;
    [[nodiscard]] SceneBrush& brush() const { return scene.brushes[device.brush - 1]; }
    /// In the model's space.
    [[nodiscard]] Box bounds() const { return scene.models[brush().model].game_bounds(); }

    void send(std::string_view name, Moment moment = Moment::Fired, Signal signal = Signal::Toggle,
              float delay = 0);
    /// The keys `target` and `killtarget`, after `delay`.
    void send_to_targets(Moment moment = Moment::Fired, Signal signal = Signal::Toggle);
    void play(const NoiseNames& noises);

    /// Gives the device a record of its kind, and returns that.
    template <class Record>
    Record& add(DeviceKind kind, std::vector<Record>& table) {
        device.kind = kind;
        device.detail = size_of(table);
        return table.emplace_back(Record{.device = size_of(scene.devices.all)});
    }
    /// The space of its brush, for the player to touch.
    Zone& add_zone(DeviceKind kind);

    Scene& scene;
    const EntityIndex& index;
    const Entity& entity;
    const bool quake;
    Device device;

private:
    DeviceNames& names_;
};

}  // namespace leafcast
