// The program that `leafcast cook` joins levels to, or puts on a disc. It runs on the bare console.
#include <utility>

#include "host.h"
#include "machine.h"
#include "walkthrough.h"

namespace leafcast::dreamcast {
namespace {

/// A walk through levels that lead to each other.
class Tour final : Campaign::Host {
public:
    explicit Tour(const PlayerLabel& label)
        : host_(machine_, shelf_and_free_ram(label)[0], shelf_and_free_ram(label)[1]),
          next_(host_.levels.first()),
          campaign_(*this, start(), host_.levels.first()),
          save_name_("LC", checksum_of(host_.levels.first())) {
        host_.title = host_.levels.first();
        for (uint32_t slot = 0; slot < Console::kCardSlots; ++slot) {
            if (MemoryCard::Blocks* card = machine_.card(slot);
                card && MemoryCard(*card).has(save_name_.view()))
                say("Both triggers and B go on from the save");
        }
        machine_.restart_clock();
    }

    [[noreturn]] void run() {
        Monitor& monitor = leafcast_monitor;
        for (float seconds = 0;;) {
            if (monitor.visit.way != Monitor::Visit::kNone) go_to(std::exchange(monitor.visit, {}));
            if (monitor.turn != 0) walk().play().player().turn(0, monitor.turn);
            monitor.script.state == Monitor::Script::kOff ? play_on(seconds)
                                                          : follow_script(monitor.script);
            show_notice(seconds);
            loaded_->sound.update(walk().heard());
            host_.music.update();
            walk().world().set_other_cycles(machine_.cycles_so_far());
            const Frame& frame = walk().prepare(seconds, monitor.cycles, &monitor.chip);
            machine_.times_chip = walk().shows_counters();
            monitor.angles = walk().play().player().angles;
            seconds = machine_.present(walk().renderer(), frame);
        }
    }

private:
    struct Loaded {
        Loaded(Levels::Loaded own, float aspect)
            : level(own.level),
              sound(level, own.arena),
              walk(level, own.arena, Video::texture_memory(), aspect) {}

        Level level;
        SoundChip sound;
        Walkthrough walk;
    };

    Walkthrough& walk() { return loaded_->walk; }

    void play_on(float seconds) {
        const Inputs inputs = machine_.inputs();
        if (tend_saves(inputs.for_a_game().pads[0])) return;
        play_music(walk().play_on(machine_.maple.first_pad(), seconds, inputs));
        campaign_.follow();
    }

    /// Saves or resumes when both triggers are held with A or B. Returns whether they are, since
    /// the button must then not jump or crouch.
    bool tend_saves(const GamePad& pad) {
        const bool is_asking = std::min(pad.triggers.x, pad.triggers.y) > 0.5F &&
                               (pad.holds(Button::A) || pad.holds(Button::B));
        if (std::exchange(was_asking_, is_asking) || !is_asking) return is_asking;
        const bool saves = pad.holds(Button::A);
        if (saves && !walk().play().player().vitals.is_alive()) return true;
        const SaveOutcome outcome = saves ? save_game(host_, save_name_.view(), {}, &campaign_)
                                          : resume_game(host_, save_name_.view(), {}, &campaign_);
        walk().set_going();
        machine_.restart_clock();
        say(outcome != SaveOutcome::Done ? words_for(outcome) : saves ? "Saved" : "Resumed");
        return true;
    }

    /// A map asks for a track of the game's disc by its number.
    void play_music(GameEvents events) {
        for (const GameEvent& event : events) {
            if (event.kind != GameEvent::Kind::Music) continue;
            event.track < 0 ? host_.music.stop()
                            : void(host_.music.play(Text(int{event.track}).view(),
                                                    walk().level().settings->game == Game::Quake));
        }
    }

    void say(std::string_view words) {
        constexpr float kSeconds = 4;
        machine_.log(notice_ = words);
        notice_left_ = kSeconds;
    }

    void show_notice(float seconds) {
        if (notice_left_ <= 0) return;
        notice_left_ -= seconds;
        Overlay& overlay = walk().world().overlay();
        overlay.text({(Overlay::kHeight * machine_.aspect() - overlay.width_of(notice_)) / 2, 380},
                     notice_);
    }

    void go_to(const Monitor::Visit& visit) {
        walk().play().fly_to({visit.eye, vec3(visit.facing, 0)});
        if (visit.way == Monitor::Visit::kOnFoot) walk().play().land();
    }

    void follow_script(Monitor::Script& script) {
        constexpr int kStepsAFrame = 30;
        if (script.steps > 0 &&
            std::exchange(script.state, Monitor::Script::kBegun) == Monitor::Script::kFresh) {
            walk().play().player().angles = vec3(0);
            walk().play().player().turn(script.facing.x, script.facing.y);
            walk().play().release_keys();
        }
        Controls controls = controls_of({script.buttons});
        controls.move.x = script.forward;
        controls.use_shoots = true;
        for (int i = 0; i < kStepsAFrame && script.steps > 0; ++i, --script.steps) {
            play_music(campaign_.session().step(controls));
            campaign_.follow();
        }
    }

    /// RAM has room for only one level, so none is opened before start().
    const Level* open(std::string_view /*map*/) override { return nullptr; }

    bool find(std::string_view map) override {
        // The player may stand in such an exit for many frames.
        if (map == lacking_.view()) return false;
        const bool is_there = host_.levels.has(map);
        (is_there ? next_ : lacking_) = ShortName(map);
        if (!is_there) machine_.log(Text("there is no level named ", map).view());
        return is_there;
    }

    Session& start() override {
        const bool is_first = !loaded_;
        loaded_.emplace(host_.load(next_.view()), machine_.aspect());
        if (!is_first) walk().set_going();
        machine_.log(Text("in ", next_.view()).view());
        machine_.restart_clock();
        return walk().session();
    }

    std::span<std::byte> room(Store store, size_t /*bytes*/) override { return host_.room(store); }

    Machine machine_;
    dreamcast::Host host_;
    ShortName next_, lacking_;
    std::optional<Loaded> loaded_;
    Campaign campaign_;
    Text save_name_;
    bool was_asking_ = false;
    std::string_view notice_;
    float notice_left_ = 0;
};

}  // namespace

extern "C" [[gnu::used, noreturn]] void leafcast_play(const PlayerLabel* label) {
    Tour(*label).run();
}

}  // namespace leafcast::dreamcast
