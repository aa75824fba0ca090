extends CharacterBody3D
## A first-person player with Half-Life's numbers: WASD, mouse, space, Ctrl to crouch and E to use.
##
## It moves as a point in the map's hulls. Its box is only for areas and doors to notice.

const HullPoint = preload("hull_point.gd")
const Mover = preload("mover.gd")

const SOLID: int = 1 << 0
const PLAYER: int = 1 << 1
const WATER: int = 1 << 2
const STANDING_HULL: int = 1 << 10
const CROUCHING_HULL: int = 1 << 11
const TRIGGERS: int = 1 << 12
const LADDERS: int = 1 << 13
const FITTINGS: int = 1 << 14

# In the game's units and seconds.
const SPEED: float = 320.0
const CLIMB_SPEED: float = 200.0
const GRAVITY: float = 800.0
const ACCELERATION: float = 10.0
const FRICTION: float = 4.0
const JUMP_HEIGHT: float = 45.0
const CROUCH_DROP: float = 18.0
const REACH: float = 64.0

## An imported map, or a GoldSrcBSP that is built. Setting it puts the player at its first start.
@export var map: Node3D:
	set(value):
		map = value
		if is_node_ready():
			_enter_map()
## Off, a script sets the wishes below.
@export var reads_input: bool = true
## In radians a pixel.
@export var mouse_sensitivity: float = 0.0025

## X is to the right and Y forward; at most 1 long.
var wish: Vector2 = Vector2.ZERO
var wants_to_jump: bool = false
var wants_to_crouch: bool = false
var is_crouching: bool = false
var camera: Camera3D

var _unit: float = 0.025
var _eye_height: float = 0.7
var _box: AABB
var _can_crouch: bool = false
var _point: HullPoint
var _bulk: BoxShape3D = BoxShape3D.new()
var _shape: CollisionShape3D
var _triggers: Array[Node] = []


func _init() -> void:
	collision_layer = PLAYER
	collision_mask = 0
	_shape = CollisionShape3D.new()
	_shape.shape = _bulk
	add_child(_shape)
	camera = Camera3D.new()
	camera.fov = 73.74
	add_child(camera)


func _ready() -> void:
	_enter_map()


func _enter_map() -> void:
	var has_map: bool = map and map.has_meta("player_starts")
	set_physics_process(has_map)
	if not has_map:
		push_error("The player's map must be an imported map, or a GoldSrcBSP that is built")
		return
	var size: float = map.global_basis.get_scale().y
	var box: AABB = map.get_meta("player_box")
	_unit = map.get_meta("bsp_scale") * size
	_eye_height = map.get_meta("eye_height") * size
	_box = AABB(box.position * size, box.size * size)
	_can_crouch = map.has_node("worldspawn/CrouchingHull")
	_point = HullPoint.new(get_world_3d(), _unit)
	_set_crouching(false)
	_shape.position = _box.get_center()
	camera.near = 4.0 * _unit
	camera.position.y = _eye_height
	var starts: Array = map.get_meta("player_starts")
	if not starts.is_empty():
		var start: Transform3D = starts[0]
		place_at(map.global_transform * start)


func _unhandled_input(input: InputEvent) -> void:
	if not reads_input or not is_physics_processing():
		return
	var motion: InputEventMouseMotion = input as InputEventMouseMotion
	var key: InputEventKey = input as InputEventKey
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		camera.rotation.y -= motion.relative.x * mouse_sensitivity
		camera.rotation.x = clampf(camera.rotation.x - motion.relative.y * mouse_sensitivity, -1.55, 1.55)
	elif input is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif key and key.pressed and not key.echo:
		if key.physical_keycode == KEY_ESCAPE:
			Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
		elif key.physical_keycode == KEY_E:
			use()


func _physics_process(delta: float) -> void:
	if reads_input:
		wish = Vector2(_held(KEY_D) - _held(KEY_A), _held(KEY_W) - _held(KEY_S)).limit_length()
		wants_to_jump = _held(KEY_SPACE) > 0.0
		wants_to_crouch = _held(KEY_CTRL) > 0.0
	_point.position = global_position
	_point.velocity = velocity
	_point.touched.clear()
	_point.follow_movers()
	_point.find_ground()
	if wants_to_crouch and _can_crouch and not is_crouching:
		_crouch()
	elif is_crouching and not wants_to_crouch:
		_stand()
	if not _areas_at(LADDERS).is_empty() and not wants_to_jump and (wish.y > 0.0 or not is_grounded()):
		_climb(delta)
	elif _is_swimming():
		_swim(delta)
	else:
		_walk(delta)
	_point.find_ground()
	_point.note_surroundings()
	global_position = _point.position
	velocity = _point.velocity
	_touch_things()
	var eye: float = 12.0 * _unit if is_crouching else _eye_height
	camera.position.y = lerpf(camera.position.y, eye, minf(15.0 * delta, 1.0))


## Puts it at rest at a start or a teleport's destination.
func place_at(pose: Transform3D) -> void:
	global_position = pose.origin
	camera.global_basis = pose.basis.orthonormalized()
	velocity = Vector3.ZERO


func is_grounded() -> bool:
	return _point.ground != null


## What it ran into or stood on in its last step.
func touched_bodies() -> Array[Object]:
	return _point.touched


## Opens or presses what it looks at, if that is near.
func use() -> void:
	var eye: Vector3 = camera.global_position
	var far: Vector3 = eye - camera.global_basis.z * REACH * _unit
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(eye, far, SOLID | FITTINGS)
	ray.collide_with_areas = true
	var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(ray)
	var body: Node = hit.get("collider")
	var mover: Mover = _mover_of(body)
	var keys: Dictionary = mover.get_parent().get_meta("entity") if mover else {}
	# A door with a name waits for its button.
	if mover and (not keys.has("targetname") or mover.get_parent().name.contains("button")):
		mover.open(global_position)


func _held(key: Key) -> float:
	return 1.0 if Input.is_physical_key_pressed(key) else 0.0


func _wished(with_pitch: bool = false) -> Vector3:
	var axes: Basis = camera.global_basis
	return axes.x * wish.x + (-axes.z if with_pitch else Vector3.UP.cross(axes.x)) * wish.y


func _accelerate(way: Vector3, speed: float, limit: float, delta: float) -> void:
	var lacking: float = minf(speed, limit) * _unit - _point.velocity.dot(way)
	_point.velocity += way * clampf(lacking, 0.0, ACCELERATION * speed * _unit * delta)


func _walk(delta: float) -> void:
	var way: Vector3 = _wished()
	var speed: float = SPEED * way.length() * (1.0 / 3.0 if is_crouching else 1.0)
	if not is_grounded() or wants_to_jump:
		if is_grounded():
			_point.velocity.y = sqrt(2.0 * GRAVITY * JUMP_HEIGHT) * _unit
		_accelerate(way.normalized(), speed, 30.0, delta)
		_point.velocity.y -= GRAVITY * _unit * delta / 2.0
		_point.slide(delta)
		_point.velocity.y -= GRAVITY * _unit * delta / 2.0
		return
	var level: Vector3 = _point.velocity.slide(Vector3.UP)
	_point.velocity = level.move_toward(Vector3.ZERO, maxf(level.length(), 100.0 * _unit) * FRICTION * delta)
	_accelerate(way.normalized(), speed, SPEED, delta)
	_point.walk(delta)
	# The eye follows a step a little late.
	camera.position.y -= clampf(_point.position.y - global_position.y, -CROUCH_DROP * _unit, CROUCH_DROP * _unit) / 2.0


func _climb(delta: float) -> void:
	var rises: float = -1.0 if camera.rotation.x < -0.5 else 1.0
	_point.velocity = (_wished() * 0.5 + Vector3.UP * wish.y * rises) * CLIMB_SPEED * _unit
	_point.slide(delta)


func _is_swimming() -> bool:
	var query: PhysicsPointQueryParameters3D = PhysicsPointQueryParameters3D.new()
	query.position = _point.position
	query.collision_mask = WATER
	query.collide_with_areas = true
	return not get_world_3d().direct_space_state.intersect_point(query, 1).is_empty()


func _swim(delta: float) -> void:
	var way: Vector3 = _wished(true) + (Vector3.UP if wants_to_jump else Vector3.ZERO)
	_point.velocity *= maxf(1.0 - FRICTION * delta, 0.0)
	if way.is_zero_approx():
		_accelerate(Vector3.DOWN, 48.0, SPEED, delta)
	else:
		_accelerate(way.normalized(), 0.8 * SPEED, SPEED, delta)
	if is_grounded() and way.y <= 0.0:
		_point.walk(delta)
	elif _point.slide(delta) and wants_to_jump:
		# Enough to climb out over a bank.
		_point.velocity.y = 300.0 * _unit


func _set_crouching(crouches: bool) -> void:
	is_crouching = crouches
	_point.hull = CROUCHING_HULL if crouches else STANDING_HULL
	_bulk.size = _box.size * Vector3(1.0, 0.5 if crouches else 1.0, 1.0)


func _crouch() -> void:
	_set_crouching(true)
	if is_grounded():
		_point.shift(Vector3.DOWN * CROUCH_DROP * _unit)


## A standing box is a crouching one swept up and down by the drop.
func _stand() -> void:
	var reach: Vector3 = Vector3.UP * 2.0 * CROUCH_DROP * _unit
	var above: float = _point.trace(_point.position, reach).fraction
	var below: float = _point.trace(_point.position, -reach).fraction
	if above + below >= 1.0:
		_point.position += reach * (maxf(0.5 - below, 0.0) - maxf(0.5 - above, 0.0))
		_set_crouching(false)


func _areas_at(layers: int) -> Array[Node]:
	var query: PhysicsShapeQueryParameters3D = PhysicsShapeQueryParameters3D.new()
	query.shape = _bulk
	query.transform.origin = _point.position + _box.get_center()
	query.collision_mask = layers
	query.collide_with_areas = true
	var areas: Array[Node] = []
	for hit: Dictionary in get_world_3d().direct_space_state.intersect_shape(query):
		areas.append(hit["collider"])
	return areas


func _mover_of(part: Node) -> Mover:
	while part and not part.has_meta("entity"):
		part = part.get_parent()
	return part.get_node_or_null("Mover") if part else null


func _touch_things() -> void:
	for body: Object in _point.touched:
		var mover: Mover = _mover_of(body as Node)
		if mover:
			mover.touch(global_position)
	var before: Array[Node] = _triggers
	_triggers = _areas_at(TRIGGERS)
	for area: Node in _triggers:
		var trigger: Node = area.get_parent()
		var wait: float = trigger.get_meta("wait", 0.0)
		if area in before or trigger.has_meta("deaf"):
			continue
		# The wait is the trigger's own, whichever player comes next. Below 0 it never ends.
		if wait != 0.0:
			trigger.set_meta("deaf", true)
		if wait > 0.0:
			get_tree().create_timer(wait, false, true).timeout.connect(trigger.remove_meta.bind("deaf"))
		Mover.open_targets_of(trigger, global_position)
		if trigger.has_meta("destination"):
			var destination: Transform3D = trigger.get_meta("destination")
			place_at(map.global_transform * destination)
