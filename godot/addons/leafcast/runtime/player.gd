extends CharacterBody3D
## A first-person player that moves as in Half-Life and Quake. Its [member session] simulates the movement.
##
## It reads the input actions in [constant KEYS], and adds those that the InputMap lacks.

## Emitted after a level change, with the node that has replaced the previous map.
signal level_changed(map: Node3D)

const Maps = preload("maps.gd")
## The input actions, each with the key that it is given if the project does not define it.
const KEYS: Dictionary = {
	&"move_forward": KEY_W,
	&"move_back": KEY_S,
	&"move_left": KEY_A,
	&"move_right": KEY_D,
	&"jump": KEY_SPACE,
	&"crouch": KEY_CTRL,
	&"use": KEY_E,
}
const SPEEDS: Array[StringName] = [&"speed", &"climb_speed", &"jump_speed", &"gravity", &"acceleration", &"friction"]
const PASSED_ON: Array[StringName] = [&"wish", &"wants_to_jump", &"wants_to_crouch", &"wants_to_use", &"use_shoots"]

## The map to play: an imported map, a built [GoldSrcBSP], or a node that contains one. Setting it starts a new
## game.
@export var map: Node3D:
	set(value):
		map = value
		if is_node_ready() and session and session.get("map") != value:
			_enter_map()
## If false, the player ignores input, and your script sets [member wish], [member wants_to_jump],
## [member wants_to_crouch] and [member wants_to_use].
@export var reads_input: bool = true
## How far the mouse turns the view, in radians a pixel.
@export var mouse_sensitivity: float = 0.0025
## If true, pressing use with nothing in reach fires a deadly shot. This is for games with no weapons.
@export var use_shoots: bool = false

@export_group("Movement, in the map's units")
## The running speed, in map units a second.
@export var speed: float = 320.0
## The speed on a ladder, in map units a second.
@export var climb_speed: float = 200.0
## The upward speed at the start of a jump, in map units a second. The default rises 45 units.
@export var jump_speed: float = 268.3282
## The downward acceleration, in map units a second squared.
@export var gravity: float = 800.0
## The speed gained each second, as a multiple of the wanted speed.
@export var acceleration: float = 10.0
## The speed lost each second on the ground, as a multiple of the current speed.
@export var friction: float = 4.0

## The movement input. X is to the right and Y is forward, each from -1 to 1.
var wish: Vector2 = Vector2.ZERO
## Whether the jump key is held.
var wants_to_jump: bool = false
## Whether the crouch key is held.
var wants_to_crouch: bool = false
## Whether the use key is held.
var wants_to_use: bool = false
## Whether the player is crouching. It is updated after each step; do not set it.
var is_crouching: bool = false
## The player's camera. Its rotation is the direction of view.
var camera: Camera3D = Camera3D.new()
## The [code]LeafcastSession[/code] that plays the map. It is null without the native library.
var session: Node = Maps.new_session()

var _shape: CollisionShape3D = CollisionShape3D.new()
var _box: AABB


func _init() -> void:
	collision_layer = 1 << 1
	_shape.shape = BoxShape3D.new()
	camera.fov = 73.74
	add_child(_shape)
	add_child(camera)
	if session:
		session.set("walks", true)
		session.set("body", self)
		session.set("eye", camera)
		session.connect("stepped", _on_stepped)
		session.connect("level_changed", _on_level_changed)
		add_child(session)


func _ready() -> void:
	for action: StringName in KEYS:
		if not InputMap.has_action(action):
			var key: InputEventKey = InputEventKey.new()
			key.physical_keycode = KEYS[action]
			InputMap.add_action(action)
			InputMap.action_add_event(action, key)
	_enter_map()


func _unhandled_input(input: InputEvent) -> void:
	if not reads_input:
		return
	var motion: InputEventMouseMotion = input as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		camera.rotation.y -= motion.relative.x * mouse_sensitivity
		camera.rotation.x = clampf(camera.rotation.x - motion.relative.y * mouse_sensitivity, -1.55, 1.55)
	elif input is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif input.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif input.is_action_pressed(&"use"):
		use()


func _physics_process(_delta: float) -> void:
	if reads_input:
		wish = Vector2(Input.get_axis(&"move_left", &"move_right"), Input.get_axis(&"move_back", &"move_forward"))
		wants_to_jump = Input.is_action_pressed(&"jump")
		wants_to_crouch = Input.is_action_pressed(&"crouch")
		wants_to_use = Input.is_action_pressed(&"use")
	for property: StringName in SPEEDS + PASSED_ON if session else []:
		session.set(property, get(property))


## Stops the player, and puts the centre of its box at [param pose], looking along that transform's -Z.
func place_at(pose: Transform3D) -> void:
	global_position = pose.origin
	camera.global_basis = pose.basis.orthonormalized()
	velocity = Vector3.ZERO


## Returns whether the player stands on something.
func is_grounded() -> bool:
	return session != null and session.call("is_running") and session.call("is_grounded")


## Presses the use key in the next step, to open or press what the player looks at.
func use() -> void:
	if session:
		session.call("use")


func _enter_map() -> void:
	if not map:
		push_error("The player's map must be an imported map, or a GoldSrcBSP that is built")
	if session:
		session.set("map", map)
	_measure()


func _measure() -> void:
	var own: Node3D = Maps.map_in(map) if map else null
	if not own:
		return
	var size: float = own.global_basis.get_scale().y
	var box: AABB = own.get_meta("player_box")
	_box = AABB(box.position * size, box.size * size)
	camera.near = 4.0 * own.get_meta("bsp_scale") * size
	_resize()


func _resize() -> void:
	var bulk: BoxShape3D = _shape.shape
	bulk.size = _box.size * Vector3(1.0, 0.5 if is_crouching else 1.0, 1.0)
	_shape.position = _box.get_center()


func _on_level_changed(next: Node3D) -> void:
	map = next
	_measure()
	level_changed.emit(next)


func _on_stepped() -> void:
	if not session.call("is_running"):
		return
	if is_crouching != session.call("is_crouching"):
		is_crouching = not is_crouching
		_resize()
	if is_on_floor() != is_grounded():
		_tell_godot_of_the_floor()


## Updates [method CharacterBody3D.is_on_floor], which only [code]move_and_slide()[/code] changes, by making a
## small move and undoing it.
func _tell_godot_of_the_floor() -> void:
	var pose: Transform3D = transform
	var own_velocity: Vector3 = velocity
	var reach: Vector3 = up_direction * _box.size.y / 20.0
	global_position += reach / 2.0
	velocity = (-reach if is_grounded() else reach / 10.0) / get_physics_process_delta_time()
	move_and_slide()
	transform = pose
	velocity = own_velocity
