extends CharacterBody3D
## A first-person player with Half-Life's numbers: WASD, mouse, space, Ctrl to crouch and E to use.
##
## The map's hulls are its solids grown by the player's box, so the body that moves in them is
## nearly a point.

const Mover = preload("mover.gd")

const SOLID: int = 1 << 0
const PLAYER: int = 1 << 1
const WATER: int = 1 << 2
const STANDING_HULL: int = 1 << 10
const CROUCHING_HULL: int = 1 << 11
const TRIGGERS: int = 1 << 12
const LADDERS: int = 1 << 13

# In the game's units and seconds.
const SPEED: float = 320.0
const CLIMB_SPEED: float = 200.0
const GRAVITY: float = 800.0
const ACCELERATION: float = 10.0
const FRICTION: float = 4.0
const JUMP_HEIGHT: float = 45.0
const STEP_HEIGHT: float = 18.0
const CROUCH_DROP: float = 18.0
const RADIUS: float = 0.4
const REACH: float = 64.0

## An imported map, or a GoldSrcBSP that is built. The player begins at its first start.
@export var map: Node3D
## Off, a script sets the wishes below.
@export var reads_input: bool = true
## In radians a pixel.
@export var mouse_sensitivity: float = 0.0025

## X is to the right and Y forward; at most 1 long.
var wish: Vector2 = Vector2.ZERO
var wants_to_jump: bool = false
var wants_to_crouch: bool = false
var is_crouching: bool = false
var camera: Camera3D = Camera3D.new()

var _unit: float = 0.025
var _eye_height: float = 0.7
var _box: AABB
var _can_crouch: bool = false
var _bulk: PhysicsShapeQueryParameters3D = PhysicsShapeQueryParameters3D.new()
var _touched: Array[Node] = []
## What it stands on, and where that was.
var _ground: CollisionObject3D
var _ground_pose: Transform3D


func _ready() -> void:
	_unit = map.get_meta("bsp_scale")
	_eye_height = map.get_meta("eye_height")
	_box = map.get_meta("player_box")
	_can_crouch = map.has_node("worldspawn/CrouchingHull")
	collision_layer = PLAYER
	collision_mask = STANDING_HULL
	floor_max_angle = acos(0.7)
	floor_snap_length = STEP_HEIGHT * _unit
	floor_block_on_wall = false
	wall_min_slide_angle = 0.0
	platform_floor_layers = 0
	safe_margin = RADIUS * _unit / 8.0

	var ball: SphereShape3D = SphereShape3D.new()
	ball.radius = RADIUS * _unit
	var shape: CollisionShape3D = CollisionShape3D.new()
	shape.shape = ball
	add_child(shape)
	_bulk.shape = BoxShape3D.new()
	_bulk.collide_with_areas = true
	_bulk.collide_with_bodies = false

	camera.keep_aspect = Camera3D.KEEP_HEIGHT
	camera.fov = 73.74
	camera.near = 4.0 * _unit
	camera.position.y = _eye_height
	add_child(camera)
	var starts: Array = map.get_meta("player_starts")
	if not starts.is_empty():
		var start: Transform3D = starts[0]
		place_at(map.global_transform * start)


func _unhandled_input(input: InputEvent) -> void:
	if not reads_input:
		return
	var motion: InputEventMouseMotion = input as InputEventMouseMotion
	var key: InputEventKey = input as InputEventKey
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-motion.relative.x * mouse_sensitivity)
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
	_ride()
	if wants_to_crouch != is_crouching and _can_crouch:
		_crouch() if wants_to_crouch else _stand()
	if not _areas_at(LADDERS).is_empty() and not wants_to_jump and (wish.y > 0.0 or not _ground):
		_climb()
	elif _is_swimming():
		_swim(delta)
	else:
		_walk(delta)
	_find_ground()
	_touch_things()
	var eye: float = 12.0 * _unit if is_crouching else _eye_height
	camera.position.y = lerpf(camera.position.y, eye, minf(15.0 * delta, 1.0))


## Puts it at rest at a start or a teleport's destination.
func place_at(pose: Transform3D) -> void:
	global_transform = pose
	velocity = Vector3.ZERO
	_ground = null


## Opens or presses what it looks at, if that is near.
func use() -> void:
	var eye: Vector3 = camera.global_position
	var far: Vector3 = eye - camera.global_basis.z * REACH * _unit
	var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(eye, far, SOLID))
	var body: Node = hit.get("collider")
	var mover: Mover = _mover_of(body)
	var keys: Dictionary = mover.get_parent().get_meta("entity") if mover else {}
	# A door with a name waits for its button.
	if mover and (not keys.has("targetname") or mover.get_parent().name.contains("button")):
		mover.open(global_position)


func _held(key: Key) -> float:
	return 1.0 if Input.is_physical_key_pressed(key) else 0.0


func _wished(axes: Basis) -> Vector3:
	return axes.x * wish.x - axes.z * wish.y


func _accelerate(way: Vector3, speed: float, limit: float, delta: float) -> void:
	var lacking: float = minf(speed, limit) * _unit - velocity.dot(way)
	velocity += way * clampf(lacking, 0.0, ACCELERATION * speed * _unit * delta)


func _walk(delta: float) -> void:
	var way: Vector3 = _wished(global_basis)
	var speed: float = SPEED * way.length() * (1.0 / 3.0 if is_crouching else 1.0)
	if not _ground or wants_to_jump:
		if _ground:
			velocity.y = sqrt(2.0 * GRAVITY * JUMP_HEIGHT) * _unit
		_accelerate(way.normalized(), speed, 30.0, delta)
		velocity.y -= GRAVITY * _unit * delta
		move_and_slide()
		return
	velocity.y = 0.0
	velocity = velocity.move_toward(Vector3.ZERO, maxf(velocity.length(), 100.0 * _unit) * FRICTION * delta)
	_accelerate(way.normalized(), speed, SPEED, delta)
	_slide_or_step()


## Of the way along the ground and the way over a step, takes the one that gets farther.
func _slide_or_step() -> void:
	var start: Vector3 = global_position
	var wanted: Vector3 = velocity
	move_and_slide()
	if not is_on_wall():
		return
	_touch_walls()
	var low_end: Vector3 = global_position
	var low_velocity: Vector3 = velocity
	global_position = start
	velocity = wanted
	move_and_collide(Vector3.UP * (STEP_HEIGHT + RADIUS) * _unit, false, safe_margin)
	var raised: float = global_position.y - start.y
	floor_snap_length = 0.0
	move_and_slide()
	floor_snap_length = STEP_HEIGHT * _unit
	var landing: KinematicCollision3D = move_and_collide(Vector3.DOWN * raised, false, safe_margin)
	var is_steep: bool = landing and landing.get_angle() > floor_max_angle
	if is_steep or (global_position - start).slide(Vector3.UP).length() <= (low_end - start).slide(Vector3.UP).length():
		global_position = low_end
		velocity = low_velocity
	else:
		camera.position.y -= global_position.y - start.y


func _climb() -> void:
	var rises: float = -1.0 if camera.rotation.x < -0.5 else 1.0
	velocity = (_wished(global_basis) * 0.5 + Vector3.UP * wish.y * rises) * CLIMB_SPEED * _unit
	move_and_slide()


func _is_swimming() -> bool:
	var query: PhysicsPointQueryParameters3D = PhysicsPointQueryParameters3D.new()
	query.position = global_position
	query.collision_mask = WATER
	query.collide_with_areas = true
	return not get_world_3d().direct_space_state.intersect_point(query, 1).is_empty()


func _swim(delta: float) -> void:
	var way: Vector3 = _wished(camera.global_basis) + (Vector3.UP if wants_to_jump else Vector3.ZERO)
	velocity *= maxf(1.0 - FRICTION * delta, 0.0)
	if way.is_zero_approx():
		_accelerate(Vector3.DOWN, 48.0, SPEED, delta)
	else:
		_accelerate(way.normalized(), 0.8 * SPEED, SPEED, delta)
	# Enough to climb out over a bank.
	if wants_to_jump and is_on_wall():
		velocity.y = 300.0 * _unit
	move_and_slide()


func _room(way: Vector3) -> float:
	var hit: KinematicCollision3D = move_and_collide(way, true, safe_margin)
	return hit.get_travel().length() if hit else way.length()


func _crouch() -> void:
	is_crouching = true
	collision_mask = CROUCHING_HULL
	if _ground:
		move_and_collide(Vector3.DOWN * CROUCH_DROP * _unit, false, safe_margin)
		camera.position.y += CROUCH_DROP * _unit


## A standing box is a crouching one swept up and down by the drop.
func _stand() -> void:
	var drop: float = CROUCH_DROP * _unit
	var above: float = _room(Vector3.UP * 2.0 * drop)
	var below: float = _room(Vector3.DOWN * 2.0 * drop)
	if above + below < 2.0 * drop:
		return
	var rise: float = maxf(drop - below, 0.0) - maxf(drop - above, 0.0)
	is_crouching = false
	collision_mask = STANDING_HULL
	global_position.y += rise
	camera.position.y -= rise


## As physics has it, which may be a step behind its node.
func _pose_of(body: CollisionObject3D) -> Transform3D:
	return PhysicsServer3D.body_get_state(body.get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM)


func _ride() -> void:
	if is_instance_valid(_ground) and _pose_of(_ground) != _ground_pose:
		var carried: Vector3 = _pose_of(_ground) * _ground_pose.affine_inverse() * global_position
		add_collision_exception_with(_ground)
		move_and_collide(carried - global_position, false, safe_margin)
		remove_collision_exception_with(_ground)


func _find_ground() -> void:
	_ground = null
	if velocity.y > 140.0 * _unit and not is_on_floor():
		return
	var hit: KinematicCollision3D = move_and_collide(Vector3.DOWN * 2.0 * _unit, true, safe_margin, false, 4)
	for index: int in hit.get_collision_count() if hit else 0:
		if hit.get_angle(index) <= floor_max_angle:
			_ground = hit.get_collider(index) as CollisionObject3D
			_ground_pose = _pose_of(_ground)


func _areas_at(layers: int) -> Array[Node]:
	var box: BoxShape3D = _bulk.shape
	box.size = _box.size * Vector3(1.0, 0.5 if is_crouching else 1.0, 1.0) + Vector3.ONE * 2.0 * _unit
	_bulk.transform = Transform3D(map.global_basis, global_position + _box.get_center())
	_bulk.collision_mask = layers
	var areas: Array[Node] = []
	for hit: Dictionary in get_world_3d().direct_space_state.intersect_shape(_bulk):
		areas.append(hit["collider"])
	return areas


func _mover_of(part: Node) -> Mover:
	while part and not part.has_meta("entity"):
		part = part.get_parent()
	return part.get_node_or_null("Mover") if part else null


func _touch(body: Object) -> void:
	var mover: Mover = _mover_of(body as Node)
	if mover:
		mover.touch(global_position)


func _touch_walls() -> void:
	for index: int in get_slide_collision_count():
		_touch(get_slide_collision(index).get_collider())


func _touch_things() -> void:
	_touch_walls()
	_touch(_ground)
	var before: Array[Node] = _touched
	_touched = _areas_at(TRIGGERS)
	for area: Node in _touched:
		if area in before:
			continue
		var trigger: Node = area.get_parent()
		Mover.open_targets_of(trigger, global_position)
		if trigger.has_meta("destination"):
			var destination: Transform3D = trigger.get_meta("destination")
			place_at(map.global_transform * destination)
