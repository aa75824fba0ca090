#include <nlohmann/json.hpp>

#include "batch.h"
#include "commands.h"
#include "leafcast/open/open.h"
#include "play_script.h"
#include "recorder.h"
#include "request/map_files.h"

namespace leafcast::cli {
namespace {

/// To a thousandth, and without the digits that a float's rounding would add.
double rounded(float number) {
    return std::round(double{number} * 1000) / 1000 + 0.0;
}

Json list_of(vec3 vector) {
    return {rounded(vector.x), rounded(vector.y), rounded(vector.z)};
}

/// Takes a campaign through the steps of a script, and notes what happens.
class ScriptedPlayer {
public:
    ScriptedPlayer(const Request& request, RunningLevel first)
        : request_(request),
          maps_(request, request.inputs[0]),
          campaign_(std::move(first), request.inputs[0].stem().string(), maps_.opener()),
          recorder_(request, campaign_) {
        note(play().take_events());
    }

    void take(const ScriptStep& step) {
        switch (step.verb) {
        case ScriptStep::Verb::At: return put_at(step.numbers);
        case ScriptStep::Verb::Face:
            play().player().angles = vec3(0);
            return play().player().turn(step.numbers.x, step.numbers.y);
        case ScriptStep::Verb::Hold: return hold(step.controls, step.numbers.x);
        case ScriptStep::Verb::Fire: return fire(step.name);
        case ScriptStep::Verb::Save: return require(write_save(campaign_, {step.name}));
        case ScriptStep::Verb::Load:
            require(load_save(campaign_, step.name));
            return note_arrival("loaded");
        }
    }

    [[nodiscard]] Buffer recording() { return std::move(recorder_).finish(); }

    void print_end() const {
        const Player& player = play().player();
        const float time = campaign_.session().state().time();
        if (request_.json) {
            return print_json({{"map", map()},
                               {"origin", list_of(player.origin)},
                               {"angles", list_of(player.angles)},
                               {"time", rounded(time)},
                               {"health", rounded(player.vitals.health)},
                               {"armor", rounded(player.vitals.armor)},
                               {"events", events_}});
        }
        print_to(stdout,
                 "{}, after {:.2f} s: at {:.1f} {:.1f} {:.1f}, facing {:.1f} {:.1f}, with {:.0f} "
                 "health\n",
                 printable(map()), time, player.origin.x, player.origin.y, player.origin.z,
                 player.angles.x, player.angles.y, player.vitals.health);
    }

private:
    [[nodiscard]] Play& play() const { return campaign_.session().play(); }
    [[nodiscard]] std::string map() const { return maps_.path_of(campaign_.map()).stem().string(); }

    void put_at(vec3 origin) const {
        const Level& level = campaign_.level().level();
        play().fly_to({origin + vec3(0, 0, standing_eye_height(level.settings->game)),
                       play().player().angles});
        if (can_be_walked(level) && !play().land())
            refuse(Code::BadValue, "there is no room to stand there");
    }

    void hold(Controls controls, float seconds) {
        controls.use_shoots = true;
        play().release_keys();
        const long steps = std::max(std::lround(seconds / kStep), seconds > 0 ? 1L : 0L);
        for (long step = 0; step < steps; ++step) {
            const GameEvents events = campaign_.session().step(controls);
            recorder_.record_step();
            follow(events);
        }
    }

    void fire(const std::string& name) {
        if (play().fire(name) == 0)
            refuse(Code::BadValue, "{} has no entity named '{:.60}'{}", map(), name,
                   campaign_.level().level().entity_named(name) == kNone
                       ? ""
                       : " that a signal does anything to");
        follow(play().take_events());
    }

    void follow(GameEvents events) {
        note(events);
        const Result<Campaign::Turn> turn = campaign_.follow();
        if (!turn) return report(maps_.path_of(campaign_.map()), "warning", turn.error());
        if (turn != Campaign::Turn::None)
            note_arrival(turn == Campaign::Turn::Arrived ? "arrived" : "loaded");
    }

    Json* add_event(std::string_view kind) {
        constexpr size_t kMostEvents = 100000;
        if (!request_.json || events_.size() > kMostEvents) return nullptr;
        const bool is_last = events_.size() == kMostEvents;
        events_.push_back({{"map", map()},
                           {"time", rounded(campaign_.session().state().time())},
                           {"kind", is_last ? name_of(GameEvent::Kind::TooMany) : kind}});
        return is_last ? nullptr : &events_.back();
    }

    void note_arrival(std::string_view kind) {
        add_event(kind);
        recorder_.leave_level();
        const Path& path = maps_.path_of(campaign_.map());
        const bool is_new = warned_.insert(path).second;
        for (const Diagnostic& warning : std::exchange(maps_.warnings, {})) {
            if (is_new) warn(path, warning);
        }
    }

    void note(GameEvents events) {
        const Level& level = campaign_.level().level();
        for (const GameEvent& event : events) {
            Json* entry = add_event(name_of(event.kind));
            if (!entry || event.entity == kNone) continue;
            (*entry)["entity"] = event.entity;
            for (const char* key : {"classname", "targetname"}) {
                if (const std::string_view value = level.value_of(event.entity, key);
                    !value.empty())
                    (*entry)[key] = value;
            }
            if (event.kind == GameEvent::Kind::Music) (*entry)["track"] = event.track;
            if (event.text != kNone)
                (*entry)["text"] =
                    level.game_entities.text_of(level.game_entities.texts[event.text].letters);
            if ((event.kind != GameEvent::Kind::Touched &&
                 event.kind != GameEvent::Kind::Signalled) ||
                event.entity >= level.map_entities.size())
                continue;
            for (const KeyValue& pair : level.keys_of(event.entity))
                (*entry)["keys"][std::string(level.text_at(pair.key))] = level.text_at(pair.value);
        }
    }

    const Request& request_;
    MapFiles maps_;
    RunningCampaign campaign_;
    Recorder recorder_;
    Json events_ = Json::array();
    std::set<Path> warned_{request_.inputs[0]};
};

}  // namespace

int play(const Request& asked) {
    Request request = asked;
    const bool makes_video = Recorder::makes_video(request.output);
    request.open.scene.sounds =
        makes_video && VideoWriter::has_sound(extension_of(request.output.filename().string()));
    RunFiles disk(request);
    if (!request.output.empty() && !has_extension(request.output, ".png") && !makes_video)
        return wrong_call(formatted(
            "play writes its last frame as PNG, or a video, so {} must end in .png or one of {}",
            request.output.string(), VideoWriter::kExtensions));
    const Path* at_fault = &request.script;
    const Result<void> outcome = attempt([&] {
        const std::optional<File> script = File::open(disk, request.script);
        if (!script)
            refuse(Code::CannotRead, "{}",
                   type_at(request.script) == FileType::Absent
                       ? "there is no such file"
                       : disk.why_not_a_file(request.script));
        const std::vector<ScriptStep> steps =
            require(read_play_script(require(script->read_text())));

        at_fault = request.inputs.data();
        Warnings warnings;
        GameFiles files = disk.open(request.inputs[0], warnings);
        OpenedLevel opened = require(open_level(files, request.to_open(), warnings));
        if (opened.model)
            refuse(Code::WrongKind, "it is a model or a sprite, and play needs a map");
        for (const Diagnostic& warning : warnings) warn(request.inputs[0], warning);
        ScriptedPlayer player(request, std::move(opened.level));

        at_fault = &request.script;
        for (const ScriptStep& step : steps) {
            if (const Result<void> taken = attempt([&] { player.take(step); }); !taken)
                refuse(taken.error().code, "line {}: {}", step.line, taken.error().message);
        }
        at_fault = request.inputs.data();
        if (!request.output.empty())
            require(disk.outputs().write({request.output}, player.recording()));
        player.print_end();
    });
    if (!outcome) report(*at_fault, "error", outcome.error());
    return disk.finish(outcome ? kSuccess : kUnusableInput);
}

}  // namespace leafcast::cli
