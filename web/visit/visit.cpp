#include "visit/visit.h"

#include "leafcast/cook/framing.h"
#include "leafcast/explore/dress.h"
#include "leafcast/leaf/block.h"
#include "leafcast/web/parcel.h"

namespace leafcast::web {
namespace {

/// Takes out of an address what the level cannot do, with a warning for each.
void keep_possible(Address& asked, const CookedInput& input, Warnings& warnings) {
    const auto drop_if = [&](bool is_impossible, auto& part, std::string_view reason) {
        if (!part || !is_impossible) return;
        part.reset();
        warnings.push_back(diagnose(Code::IgnoredOption, "the address asks for {}", reason));
    };
    const Level level = Level::in(input.block);
    drop_if(level.land.empty(), asked.camera.hour, "an hour, which only an open world has");
    drop_if(!asked.camera.frozen && asked.camera.time > limits::kRunUpSeconds, asked.camera.time,
            "a later time than a level is run to, unless it is frozen");
    const std::optional<Model> model =
        input.model ? std::optional(level.model(level.actors[0].model)) : std::nullopt;
    drop_if(!model || asked.sequence >= model->sequences.size(), asked.sequence,
            "a sequence that is not there");
    drop_if(!model || asked.skin >= model->skin_families(), asked.skin, "a skin that is not there");
    drop_if(!model, asked.body, "a body, which only a model has");
}

/// A model is dressed first, since it is framed for its sequence.
Camera first_camera(CookedInput& input, const Address& asked, float aspect) {
    const Camera camera = moved(input.camera, asked.camera);
    if (!input.model) return camera;
    const Level level = Level::in(input.block);
    Actor& actor = in_block(input.block, level.actors[0]);
    actor.playback.sequence = asked.sequence.value_or(actor.playback.sequence);
    actor.skin = asked.skin.value_or(actor.skin);
    actor.body = asked.body.value_or(actor.body);
    return input.is_framed && !asked.camera.eye ? framed(camera, level, actor, aspect) : camera;
}

}  // namespace

Visit::Visit(const std::string& map, Bytes parcel, std::string_view fragment, float aspect) {
    Warnings warnings;
    asked_ = read_address(fragment, warnings);
    CookedInput input = require(unpack_parcel(parcel));
    keep_possible(asked_, input, warnings);
    start_ = first_camera(input, asked_, aspect);
    overview_ = input.overview;
    hide(input.block, asked_.shown);
    set_start(input.block, asked_.camera, {});
    const bool has_start = Level::in(input.block).settings->has_player_start;
    const bool walks = !asked_.is_bare && asked_.camera.starts_on_foot(asked_.flies, has_start);
    explorer_ =
        std::make_unique<Explorer>(Explorer::Start{RunningLevel(std::move(input.block)), map,
                                                   start_, std::move(input.model), walks, warnings},
                                   [this](std::string_view /*map*/) { return open_next(); });
    take_up_level();
}

Result<RunningLevel> Visit::open_next() {
    return attempt([&] {
        if (!next_) refuse(Code::LeadsNowhere, "it has not come");
        hide(next_->block, asked_.shown);
        return RunningLevel(std::move(next_->block));
    });
}

void Visit::take_up_level() {
    renderer_.reset();
    mixer_.reset();
    frame_ = nullptr;
    inspector_.emplace(explorer_->world());
}

std::optional<std::string> Visit::advance(const Gestures& gestures, float seconds) {
    Play& play = explorer_->play();
    explorer_->advance(wishes_of(gestures, seconds, play.player().flying), seconds);
    if (mixer_) mixer_->update(play.heard(), play.room());
    const World& world = explorer_->world();
    const uint32_t exit = world.tables().play[0].requests.exit;
    if (exit == kNone) return go_on({}), std::nullopt;
    const GameEntities& entities = world.level().game_entities;
    return lower_case(entities.text_of(entities.exits[exit].map));
}

void Visit::go_on(Bytes parcel) {
    Result<void> unpacked = attempt([&] {
        if (!parcel.empty()) next_ = require(unpack_parcel(parcel));
    });
    std::ignore = explorer_->campaign().follow();  // the page knows best why a map has not come
    if (explorer_->has_arrived()) {
        overview_ = next_ ? next_->overview : std::nullopt;
        take_up_level();
    }
    next_.reset();
    require(std::move(unpacked));
}

void Visit::start_renderer(GlContext context) {
    renderer_.reset();
    renderer_ = require(GlRenderer::create(explorer_->world().level(), picture_, context));
}

GlRenderer& Visit::renderer() const {
    if (!renderer_) refuse(Code::NoOpenGl, "there is nothing to draw with");
    return *renderer_;
}

Camera Visit::camera(float aspect) const {
    if (asked_.is_bare) return start_;
    Camera camera = explorer_->camera();
    if (!explorer_->is_map()) return camera;
    // On a phone that is held upright, the usual width would take in 130 degrees from top to
    // bottom.
    constexpr float kTallest = 1.3F;  // the tangent of half of 105 degrees
    camera.fov = std::min(camera.fov, glm::degrees(2 * std::atan(kTallest * aspect)));
    return camera;
}

void Visit::draw(uint32_t width, uint32_t height) {
    if (width != picture_.width || height != picture_.height) renderer().resize(width, height);
    picture_ = {width, height};
    World& world = explorer_->world();
    world.set_detail(detail_for_width(width));
    world.set_look(look());
    frame_ = &world.build_frame(camera(picture_.aspect()), picture_.aspect());
    renderer().draw(*frame_);
}

void Visit::render_sound(uint32_t rate, std::span<int16_t> samples) {
    if (!mixer_) {
        mixer_ = require(Mixer::offline(explorer_->world().level(), rate, explorer_->warnings));
        mixer_->update(explorer_->play().heard(), explorer_->play().room());
    }
    mixer_->render(samples);
}

std::optional<Pick> Visit::pick(vec2 place) {
    return frame_ && inspector_ ? inspector_->pick(*frame_, {}, place) : std::nullopt;
}

Camera Visit::overview_camera() const {
    if (!overview_) refuse(Code::WrongKind, "only a map has an overview");
    return overview_->camera(1);
}

const Image& Visit::draw_overview(uint32_t side) {
    const Camera above = overview_camera();
    renderer().resize(side, side);
    picture_ = {side, side};
    frame_ = nullptr;
    renderer().draw(explorer_->world().build_frame(above, 1));
    return renderer().picture();
}

void Visit::jump_to(vec2 place_in_overview) {
    const Camera above = overview_camera();
    explorer_->jump_to({vec2(above.eye) + place_in_overview * (above.parallel_width / 2),
                        above.roof_cut.value_or(above.eye.z)});
}

std::optional<vec2> Visit::place_in_overview() const {
    if (!overview_) return std::nullopt;
    const Camera above = overview_camera();
    return vec2(explorer_->camera().eye - above.eye) / (above.parallel_width / 2);
}

Address Visit::address() const {
    const World& world = explorer_->world();
    const Player& player = explorer_->play().player();
    Address address;
    const Camera shown = explorer_->camera();
    address.camera.eye = shown.eye;
    address.camera.angles = shown.angles;
    address.camera.fov = shown.fov;
    address.camera.frozen = asked_.camera.frozen;
    // Only a frozen level's time is kept: one that runs would go another way with no player in it.
    if (asked_.camera.frozen) address.camera.time = world.time();
    address.shown = asked_.shown;
    if (!world.level().land.empty()) address.camera.hour = world.hour();
    if (explorer_->is_map()) {
        if (!player.flying) address.flies = false;
    } else if (!dress_of(world, {}).empty()) {
        const Actor& actor = world.actors()[0];
        address.sequence = actor.playback.sequence;
        address.skin = actor.skin;
        address.body = actor.body;
    }
    return address;
}

}  // namespace leafcast::web
