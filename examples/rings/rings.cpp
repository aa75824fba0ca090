// Rings: fly through them all before night falls. docs/tutorial.md builds this step by step.
#include "leafcast/game/engine.h"

using namespace leafcast;

namespace {

constexpr float kDawn = 6.5F;
constexpr float kNight = 21;
constexpr float kSecondsAnHour = 5;

constexpr Rgba kGold{255, 214, 90, 255};

/// Moves a value towards its goal, by `rate` times the gap a second, whatever the frame rate.
template <class Value>
void ease(Value& value, Value goal, float rate, float seconds) {
    value += (goal - value) * std::min(rate * seconds, 1.0F);
}

class Ship {
public:
    explicit Ship(Engine& engine)
        : engine_(engine), actor_(engine.actor("ship")), hum_(engine.play("engine")) {
        engine.animate(actor_, "spin");
        chase_ = heading();
    }

    [[nodiscard]] vec3 place() const { return actor_.origin; }
    [[nodiscard]] int kilometres_an_hour() const {
        return static_cast<int>(speed_ / kMetre * 3.6F);
    }

    void fly(const GamePad& pad, float seconds) {
        steer(pad.stick, seconds);
        throttle(pad, seconds);
        move(heading() * speed_ * seconds);
        follow(seconds);
    }

private:
    static constexpr float kSlow = 18 * kMetre;
    static constexpr float kCruise = 32 * kMetre;
    static constexpr float kFast = 60 * kMetre;
    static constexpr float kRadius = 1.8F * kMetre;
    static constexpr float kCeiling = 220 * kMetre;
    static constexpr float kFarthest = 900 * kMetre;

    [[nodiscard]] vec3 heading() const { return Transform::from(vec3(0), actor_.angles).forward; }

    /// The stick banks and pitches; it is the bank that turns.
    void steer(vec2 stick, float seconds) {
        vec3& angles = actor_.angles;  // pitch, yaw and roll
        if (place().z > kCeiling) stick.y = -1;
        if (length(vec2(place())) > kFarthest && dot(place(), heading()) > 0) stick.x = 1;
        ease(angles.x, -35 * stick.y, 3, seconds);
        ease(angles.z, 50 * stick.x, 5, seconds);
        angles.y -= 1.3F * angles.z * seconds;
    }

    void throttle(const GamePad& pad, float seconds) {
        const bool boosts = pad.holds(Button::A) || pad.triggers.y > 0.5F;
        const bool brakes = pad.holds(Button::B) || pad.triggers.x > 0.5F;
        ease(speed_, boosts ? kFast : brakes ? kSlow : kCruise, 1.2F, seconds);
        engine_.tune(hum_, 0.4F + 0.6F * speed_ / kCruise, 0.5F);
    }

    void move(vec3 way) {
        const Sweep sweep = engine_.trace(place(), place() + way, kRadius);
        actor_.origin = sweep.end;
        if (!sweep.hit()) return;
        // It glances off, nose up, and loses its speed.
        actor_.origin = engine_.trace(place(), place() + sweep.normal * kRadius, kRadius).end;
        actor_.angles.x = -35;
        if (speed_ > kSlow) engine_.play("bump");
        speed_ = kSlow / 2;
    }

    /// The camera trails behind, and stays out of the hills.
    void follow(float seconds) {
        ease(chase_, heading(), 4, seconds);
        const vec3 above(0, 0, 3 * kMetre);
        const vec3 eye =
            engine_.trace(place(), place() - chase_ * 10.0F * kMetre + above, kMetre / 2).end;
        engine_.look_at(eye, place() + chase_ * 14.0F * kMetre + above / 3.0F);
        engine_.camera.angles.z = actor_.angles.z / 5;
        engine_.camera.fov = 68 + 16 * speed_ / kFast;
    }

    Engine& engine_;
    Actor& actor_;
    VoiceId hum_;
    float speed_ = kCruise;
    vec3 chase_{0};
};

/// The rings, which are to be taken in their order.
class Course {
public:
    explicit Course(Engine& engine) : engine_(engine), rings_(engine.count("ring")) { show_next(); }

    [[nodiscard]] uint32_t score() const { return score_; }
    [[nodiscard]] uint32_t rings() const { return rings_; }
    [[nodiscard]] bool is_done() const { return next_ == rings_; }

    /// Tests one frame's move against the next ring. If the ship passes close by it, the ring is
    /// missed, and the one after it is next.
    void pass(vec3 from, vec3 to) {
        if (is_done()) return;
        const Actor& ring = engine_.actor("ring", next_);
        const Transform hoop = Transform::from(ring.origin, ring.angles);
        const vec3 before = hoop.to_model(from);
        const vec3 after = hoop.to_model(to);
        if ((before.x < 0) == (after.x < 0)) return;
        const float off_centre = length(mix(before, after, before.x / (before.x - after.x)));
        if (off_centre > 8 * kRadius) return;
        if (off_centre < kRadius) {
            ++score_;
            engine_.play("chime", 1 + static_cast<float>(score_) / 24);
            engine_.log({"score ", score_});
        }
        ++next_;
        show_next();
    }

private:
    static constexpr float kRadius = 9 * kMetre;

    void show_next() {
        for (uint32_t i = 0; i < rings_; ++i)
            engine_.actor("ring", i).visible = i >= next_ && i < next_ + 3;
    }

    Engine& engine_;
    uint32_t rings_;
    uint32_t next_ = 0;
    uint32_t score_ = 0;
};

void show_dials(Engine& engine, const Ship& ship, const Course& course, float hour) {
    // Televisions hide their edges.
    constexpr float kMargin = 36;
    const int minutes = static_cast<int>(hour * 6) * 10;
    engine.write({kMargin, kMargin}, {course.score(), " / ", course.rings()}, kGold, 3);
    engine.write({engine.width() - kMargin - 56, kMargin},
                 {minutes / 60, ":", minutes % 60 / 10, "0"});
    engine.write({kMargin, 480 - kMargin - 20}, {ship.kilometres_an_hour(), " km/h"});
}

void show_result(Engine& engine, const Course& course) {
    engine.write_centred(130,
                         course.score() == course.rings() ? "Every ring!"
                         : course.is_done()               ? "Home again"
                                                          : "Night has fallen",
                         kGold, 4);
    engine.write_centred(190, "Start, or Enter, flies again");
}

/// One flight. Returns whether another is wanted.
bool fly_a_day(Engine& engine) {
    if (!engine.load("island")) return false;
    Ship ship(engine);
    Course course(engine);
    float hour = kDawn;
    do {
        if (engine.pressed(Button::Start) && hour > kDawn) return true;
        const vec3 from = ship.place();
        ship.fly(engine.pad(), engine.seconds());
        hour = std::min(hour + engine.seconds() / kSecondsAnHour, kNight);
        engine.set_hour(hour);
        if (hour < kNight) course.pass(from, ship.place());

        show_dials(engine, ship, course, hour);
        if (hour == kNight || course.is_done()) show_result(engine, course);
    } while (engine.next_frame());
    return false;
}

}  // namespace

void leafcast::run_game(Engine& engine) {
    while (fly_a_day(engine)) engine.log("again");
}
