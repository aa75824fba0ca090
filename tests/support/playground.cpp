#include "support/playground.h"

namespace leafcast::test {

TestMap hall(BspFormat format) {
    TestMap map{
        .format = format, .room = {{{-2048, -2048, 0}, {2048, 2048, 1024}}, 0, {}}, .hulls = true};
    return map.add_point("info_player_start", "origin 0,0,36");
}

Playground::Playground(Scene from)
    : scene(std::move(from)), level(scene), play(level.world()), player(play->player()) {
    if (!player.flying) put(feet(), player.angles.y, player.angles.x);
}

void Playground::run(float seconds, const Controls& controls) const {
    for (long step = 0; step < std::lround(seconds / kStep); ++step) {
        std::ranges::copy(play->step(controls), std::back_inserter(events));
        ASSERT_TRUE(player.flying || has_body ||
                    play->collision().fits(player.hull(), player.origin));
        ASSERT_EQ(play->rescues(), 0U);
    }
}

int Playground::fired(std::string_view name) const {
    return static_cast<int>(std::ranges::count_if(events, [&](const GameEvent& event) {
        return event.kind == GameEvent::Kind::Fired && event.entity == entity(name);
    }));
}

Actor& Playground::actor(std::string_view name) const {
    return *std::ranges::find(level.world().actors(), entity(name), &Actor::entity);
}

std::string_view Playground::printed() const {
    const GameEntities& tables = level.level().game_entities;
    const auto last = std::find_if(events.rbegin(), events.rend(),
                                   [](const GameEvent& event) { return event.text != kNone; });
    return last == events.rend() ? "" : tables.text_of(tables.texts[last->text].letters);
}

void Playground::use() const {
    run(kStep, {.use = true});
    run(kStep);
}

void Playground::put(vec3 feet, float yaw, float pitch) {
    const float height = standing_eye_height(scene.game) - box_of(Hull::Standing, scene.game).min.z;
    play->fly_to({feet + vec3(0, 0, height), {pitch, yaw, 0}});
    ASSERT_TRUE(play->land());
    for (int step = 0; step < 20; ++step) move_player(player, {}, play->collision());
}

vec3 Playground::feet() const {
    return player.origin + vec3(0, 0, box_of(player.hull(), scene.game).min.z);
}

uint32_t Playground::entity(std::string_view name) const {
    for (const char* key : {"targetname", "classname"}) {
        for (uint32_t i = 0; i < scene.entities.size(); ++i) {
            if (scene.entities[i].text(key) == name) return i;
        }
    }
    throw std::invalid_argument(std::string(name));
}

BrushEntity& Playground::brush(std::string_view name) const {
    return *std::ranges::find(level.world().brushes(), entity(name), &BrushEntity::entity);
}

void Playground::signal(std::string_view name, Signal signal) const {
    ASSERT_TRUE(play->signal(entity(name), signal));
}

uint16_t Playground::style(size_t number) const {
    return level.world().build_frame(play->camera(), 1).styles->at(number);
}

}  // namespace leafcast::test
