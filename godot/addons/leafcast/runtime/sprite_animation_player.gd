extends "frame_player.gd"
## Plays the frames of its parent, a Sprite3D. A sprite has one animation, named [code]default[/code].

## Emitted when [method play] starts the animation.
signal animation_started(animation: StringName)
## Emitted when an animation that does not loop reaches its end.
signal animation_finished(animation: StringName)

const ANIMATION: String = "default"

## If false, the animation plays once, and then the sprite is hidden.
@export var loop_animation: bool = true
## The animation to play when the node is ready, or an empty string for none.
@export var autoplay: String = ANIMATION

## The animation that is playing, or an empty string. Setting it plays or stops the animation.
var current_animation: String:
	get:
		return ANIMATION if _playing else ""
	set(animation):
		if animation.is_empty():
			stop()
		else:
			play(animation)

## The time within the animation, in seconds.
var current_animation_position: float:
	get:
		return fposmod(_seconds, _frames.size() / fps) if fps > 0.0 else 0.0

var _shown: int = -1

@onready var _sprite: Sprite3D = get_parent()
@onready var _frames: Array = _sprite.get_meta("tex_anim_frames")
@onready var _origins: Array = _sprite.get_meta("tex_anim_origins")


func _ready() -> void:
	# Copies of a sprite share a material, but not a frame.
	if _sprite.material_override:
		_sprite.material_override = _sprite.material_override.duplicate()
	if not autoplay.is_empty():
		play(autoplay)


## Shows the sprite, and plays it from the current time.
func play(animation: String = ANIMATION) -> void:
	if not has_animation(animation):
		push_error("A sprite has no animation '%s'" % animation)
		return
	if not is_node_ready() and not _sprite:
		autoplay = animation
		return
	_playing = true
	_sprite.visible = true
	animation_started.emit(ANIMATION)


func get_animation_list() -> PackedStringArray:
	return PackedStringArray([ANIMATION])


func has_animation(animation: String) -> bool:
	return animation == ANIMATION


func _show(frame: int) -> void:
	if not _sprite:
		return
	if not loop_animation and frame >= _frames.size():
		stop()
		_sprite.visible = false
		animation_finished.emit(ANIMATION)
		return
	var index: int = posmod(frame, _frames.size())
	if index == _shown:
		return
	_shown = index
	var texture: Texture2D = _frames[index]
	var left: float = _origins[index][0]
	var top: float = _origins[index][1]
	_sprite.texture = texture
	_sprite.offset = Vector2(left, top) + texture.get_size() * Vector2(0.5, -0.5)
	var material: ShaderMaterial = _sprite.material_override as ShaderMaterial
	if material:
		material.set_shader_parameter("albedo_texture", texture)
