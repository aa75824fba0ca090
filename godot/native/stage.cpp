#include "stage.h"

#include "classes.h"
#include "leafcast/runtime/draw/screen.h"

namespace leafcast::godot {
namespace {

constexpr const char* kPlayed = "_played";

/// A camera's horizontal field of view, in degrees.
float fov_of(const Variant& camera, float aspect) {
    constexpr int kKeepsWidth = 0;
    const auto own = camera["fov"].as<float>();
    return camera["keep_aspect"].as<int>() == kKeepsWidth
               ? own
               : glm::degrees(2 * std::atan(std::tan(glm::radians(own) / 2) * aspect));
}

}  // namespace

Stage::Stage(const MapScene& map, Session& session)
    : map_(map),
      session_(session),
      all_(map.root().ask("has_meta", kPlayed)),
      holder_(add_node(map.root(), "Node3D", "Playing")),
      brushes_(map, session.level()),
      actors_(map, session.level()),
      sounds_(map, session.level(), holder_.get()),
      effects_(map, build_frame(), holder_.get()),
      fog_texture_(map.stored("fog")),
      fog_(session.level().settings->rules.fog) {
    map.root().call("set_meta", kPlayed, true);
    const Level& level = session.level();
    gone_.resize(level.game_entities.all.size());
    for (const EntityTraits& traits : level.game_entities.traits)
        std::fill_n(gone_.begin() + traits.children.first, traits.children.count, true);
    for (uint32_t style = 0; style < kLightStyles; ++style) {
        const Range letters = level.settings->light_styles[style];
        patterns_[style].assign(level.style_letters.data() + letters.first, letters.count);
    }
}

Stage::~Stage() {
    guarded("LeafcastSession", [&] {
        // The next instance of the map shares the texture.
        set_fog(session_.level().settings->rules.fog);
        holder_.with([](const Variant& holder) {
            if (holder.ask("is_inside_tree")) holder.call("queue_free");
        });
    });
}

/// Builds the effects for the viewport's camera, or for the player's view if there is none.
const Frame& Stage::build_frame() {
    // The camera may turn before the frame is drawn.
    constexpr float kSpareDegrees = 30;
    constexpr float kWidest = 160;
    Camera camera = session_.play().camera();
    const Variant viewport = map_.root().call("get_viewport");
    const vec2 size = viewport.call("get_visible_rect").as<Rect2>().size;
    if (size.x > 0 && size.y > 0) aspect_ = size.x / size.y;
    if (const Variant own = viewport.call("get_camera_3d"); !own.is_nil()) {
        const Transform eye = map_.placing().game_facing(own["global_transform"].as<Transform3D>());
        camera = {eye.origin, eye.angles(),
                  std::min(fov_of(own, aspect_) + kSpareDegrees, kWidest)};
    }
    return session_.world().build_effects(camera, aspect_,
                                          actors_.among_effects(session_.state().actors()));
}

void Stage::follow(Screen screen) {
    if (!holder_.is_there()) return;
    follow_camera();
    const Frame& frame = build_frame();
    follow_entities();
    brushes_.follow(frame, all_);
    actors_.follow(frame, session_.state().actors(), all_, jumped_);
    sounds_.follow(session_.state(), jumped_);
    effects_.follow(frame);
    follow_lights();
    follow_decals();
    follow_screen(screen);
    set_fog(frame.fog);
    all_ = jumped_ = false;
}

void Stage::follow_entities() {
    const std::span<const EntityState> states = session_.state().tables().entities;
    for (uint32_t i = 0; i < states.size(); ++i) {
        if (!all_ && states[i].gone == gone_[i]) continue;
        gone_[i] = states[i].gone;
        const uint32_t number = session_.level().game_entities.all[i].number;
        if (const Variant node = map_.entity(number);
            !node.is_nil() && session_.level().value_of(number, "classname") != "worldspawn")
            set_present(node, !states[i].gone);
    }
}

void Stage::follow_lights() {
    const auto tell = [&](const char* animator, Name method, const auto&... arguments) {
        if (const Variant node = child_of(map_.root(), animator); !node.is_nil())
            node.call(method, arguments...);
    };
    if (jumped_) {
        tell("LightStyles", "seek", session_.state().time());
        tell("TextureAnimationPlayer", "seek", session_.state().time(), true);
    }
    for (uint32_t style = 0; style < kLightStyles; ++style) {
        const std::string_view pattern = session_.state().pattern_of(style);
        if (all_ || pattern != patterns_[style])
            tell("LightStyles", "set_pattern", style, patterns_[style] = pattern);
    }
}

void Stage::follow_decals() {
    const StateTables<MutableSpan>& tables = session_.state().tables();
    const uint32_t count = tables.world[0].decals;
    if (std::exchange(decals_, count) == count && !all_ && !(jumped_ && count > 0)) return;
    const std::span<const DecalPiece> added =
        tables.decals.first(std::min<size_t>(count, tables.decals.size()));
    for (const Variant& mesh : nodes_below(map_.root(), "MeshInstance3D")) {
        const Variant place = meta_of(mesh, "waits_at");
        if (!place.is_nil())
            mesh.set("visible",
                     std::ranges::count(added, place.as<vec3>(), &DecalPiece::origin) > 0);
    }
}

/// A trigger_camera has a camera of its own.
void Stage::follow_camera() {
    if (session_.state().tables().camera[0].rig == kNone) {
        if (!rig_.is_there()) return;
        std::exchange(rig_, {}).get().call("queue_free");
        return camera_before_rig_.with([](const Variant& camera) { camera.call("make_current"); });
    }
    if (!rig_.is_there()) {
        const Variant before = map_.root().call("get_viewport").call("get_camera_3d");
        const Variant rig = add_node(holder_.get(), "Camera3D", "Camera");
        for (const Name shared :
             {Name("fov"), Name("keep_aspect"), Name("near"), Name("far"), Name("environment")}) {
            if (!before.is_nil()) rig.set(shared, before[shared]);
        }
        rig.call("make_current");
        camera_before_rig_ = Weak(before);
        rig_ = Weak(rig);
    }
    const Camera view = session_.play().camera();
    rig_.get().set("transform", map_.space().facing(Transform::from(view.eye, view.angles)));
}

void Stage::follow_screen(Screen screen) {
    Overlay& overlay = session_.world().overlay();
    if (screen.texts) show_screen(session_.state(), aspect_, overlay);
    if (screen.vitals) show_vitals(session_.state(), overlay);
    std::vector<float> pieces;
    for (const auto& [corner, size, uv_corner, uv_size, texture, tint] : overlay.pieces()) {
        const vec2 letter = texture == kNone ? vec2(0) : uv_size;
        const vec4 color = vec4(tint.r, tint.g, tint.b, tint.a) / 255.0F;
        pieces.insert(pieces.end(), {corner.x, corner.y, size.x, size.y, uv_corner.x, uv_corner.y,
                                     letter.x, letter.y, color.r, color.g, color.b, color.a});
    }
    overlay.clear();
    if (pieces == pieces_) return;
    pieces_ = std::move(pieces);
    if (!screen_.is_there()) {
        // Below the user's own canvas layers.
        const Variant layer = add_node(holder_.get(), "CanvasLayer", "Screen").set("layer", -1);
        screen_ = Weak(add_script_node(layer, "Node2D", "Pieces", "screen")
                           .set("font", effects_.texture(session_.level().settings->font.texture)));
    }
    screen_.get().set("pieces", pieces_);
}

void Stage::set_fog(const Fog& fog) {
    if (std::exchange(fog_, fog) != fog && !fog_texture_.is_nil())
        fog_texture_.call("update", image_of(fog, session_.level().settings->game));
}

}  // namespace leafcast::godot
