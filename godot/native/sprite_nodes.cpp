#include "leafcast/runtime/draw/draw_states.h"
#include "leafcast/runtime/models/sprite.h"
#include "model_nodes.h"

namespace leafcast::godot {

vec2 offset_of(const Level& level, const SpriteImage& image) {
    const Texture& texture = level.textures[image.texture];
    return image.corner + vec2(texture.width, texture.height) * vec2(0.5F, -0.5F);
}

void ModelNodes::dress_sprite(const Variant& sprite, const Actor& actor) {
    const Model model = frame_.level->model(actor.model);
    Playback first = actor.playback;
    first.once = false;
    const SpriteImage& shown = *image_at(model, first, 0);
    const Variant frames = array_of();
    const Variant origins = array_of();
    float reach = 0;
    for (const SpriteImage& image : model.sprite_images) {
        frames.call("append", materials_.texture(image.texture));
        origins.call("append", array_of(std::array<Variant, 2>{static_cast<int>(image.corner.x),
                                                               static_cast<int>(image.corner.y)}));
        reach = std::max(reach, length(image.corner) +
                                    length(vec2(frame_.level->textures[image.texture].width,
                                                frame_.level->textures[image.texture].height)));
    }
    sprite.call("set_meta", "tex_anim_frames", frames);
    sprite.call("set_meta", "tex_anim_origins", origins);

    LightSource source{};
    Materials::Extras extras;
    extras.with("facing", static_cast<float>(model.settings.facing))
        .with("roll", glm::radians(actor.angles.z));
    if (actor.appearance.glow) extras.with("swells", is_constant_glow(actor) ? 0 : 1);

    sprite.set("texture", materials_.texture(shown.texture))
        .set("offset", offset_of(*frame_.level, shown));
    sprite.set("pixel_size", space_.scale * actor.scale)
        .set("extra_cull_margin", reach / 2 * space_.scale * actor.scale)
        .set("cast_shadow", kCastsNoShadow);
    sprite
        .set("material_override",
             materials_.of(sprite_family_of(actor.appearance),
                           sprite_draw_state(frame_, actor, model, shown, 1, source), extras))
        .set("visible", actor.visible && shows(actor.appearance));

    // A group of images in one frame plays by itself.
    const bool is_group = model.sprite_frames.size() == 1;
    const float rate =
        is_group ? static_cast<float>(model.sprite_images.size()) / model.sprite_images.back().until
                 : actor.playback.rate;
    add_script_node(sprite, "Node", "SpriteAnimationPlayer", "sprite_animation_player")
        .set("fps", rate)
        .set("loop_animation", !actor.playback.once)
        .set("autoplay",
             rate > 0 && model.sprite_images.size() > 1 && actor.visible ? "default" : "");
}

}  // namespace leafcast::godot
