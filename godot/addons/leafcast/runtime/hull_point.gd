extends RefCounted
## A point that slides through one of a map's hulls, which are its solids grown by a player's box.
##
## It moves by rays. A shape small enough to stand for a point slips through walls at a run.

# In the game's units.
## It stops this far from what it hits.
const GAP: float = 0.125
const STEP_HEIGHT: float = 18.0
## Godot takes a short ray for one that is parallel to everything.
const OVERSHOOT: float = 128.0
## Of the steepest ground's normal.
const GROUND_Y: float = 0.7

var position: Vector3
var velocity: Vector3
## The hull's physics layer, as a mask.
var hull: int
var ground: CollisionObject3D
## What it has run into since this was last emptied.
var touched: Array[Object] = []

var _world: World3D
var _unit: float
var _ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.new()
var _surroundings: PhysicsShapeQueryParameters3D = PhysicsShapeQueryParameters3D.new()
## Where each body near it was a step ago, by RID.
var _poses: Dictionary = {}


func _init(world: World3D, unit: float) -> void:
	_world = world
	_unit = unit
	_ray.hit_back_faces = false
	var ball: SphereShape3D = SphereShape3D.new()
	ball.radius = 24.0 * unit
	_surroundings.shape = ball


## How far it could go. Bodies in [param passed] do not stop it.
func trace(from: Vector3, motion: Vector3, passed: Array[RID] = []) -> Trace:
	var result: Trace = Trace.new()
	var way: Vector3 = motion.normalized()
	if way == Vector3.ZERO:
		return result
	# From a hair behind, in case rounding has put it in the very surface.
	_ray.from = from - way * GAP * _unit / 8.0
	_ray.to = from + motion + way * OVERSHOOT * _unit
	_ray.collision_mask = hull
	_ray.exclude = passed
	var hit: Dictionary = _world.direct_space_state.intersect_ray(_ray)
	if hit.is_empty():
		return result
	var normal: Vector3 = hit["normal"]
	var point: Vector3 = hit["position"]
	var room: float = normal.dot(from - point) - GAP * _unit
	var approach: float = -normal.dot(motion)
	if approach > maxf(room, 0.0):
		result.fraction = maxf(room, 0.0) / approach
		result.normal = normal
		result.body = hit["collider"]
	return result


## As far as it can go in a straight line.
func shift(motion: Vector3, passed: Array[RID] = []) -> Trace:
	var result: Trace = trace(position, motion, passed)
	position += motion * result.fraction
	return result


## Returns whether it met a wall.
func slide(seconds: float) -> bool:
	var wanted: Vector3 = velocity
	var walls: Array[Vector3] = []
	for bump: int in 4:
		var hit: Trace = shift(velocity * seconds)
		if not hit.body:
			break
		touched.append(hit.body)
		seconds *= 1.0 - hit.fraction
		walls.append(hit.normal)
		velocity = _along(walls)
		# Or it would shake in a corner.
		if velocity.dot(wanted) <= 0.0:
			velocity = Vector3.ZERO
	return not walls.is_empty()


## Along the ground or over a step, whichever gets farther, and then down to the ground if it is near.
func walk(seconds: float) -> void:
	var start: Vector3 = position
	var wanted: Vector3 = velocity
	var step: Vector3 = Vector3.UP * (STEP_HEIGHT + GAP) * _unit
	if slide(seconds):
		var low_end: Vector3 = position
		var low_velocity: Vector3 = velocity
		position = start
		velocity = wanted
		var raised: float = shift(step).fraction
		slide(seconds)
		var landing: Trace = shift(-step * raised)
		var gain: float = (position - start).slide(Vector3.UP).length() - (low_end - start).slide(Vector3.UP).length()
		if gain <= 0.0 or (landing.body and landing.normal.y < GROUND_Y):
			position = low_end
			velocity = low_velocity
	if trace(position, -step).normal.y >= GROUND_Y:
		shift(-step)
		velocity.y = 0.0


func find_ground() -> void:
	var drop: Vector3 = Vector3.DOWN * 2.0 * _unit
	var hit: Trace = trace(position, drop)
	ground = hit.body if hit.normal.y >= GROUND_Y and velocity.y <= 180.0 * _unit else null
	if ground:
		position += drop * hit.fraction
		touched.append(ground)


## Moves it with what it stands on, and out of the way of what has come at it, since the last call.
func follow_movers() -> void:
	for body: RID in _poses:
		var keeper: CollisionObject3D = _poses[body][0] if is_instance_valid(_poses[body][0]) else null
		var before: Transform3D = _poses[body][1]
		if not keeper or _pose_of(body) == before:
			continue
		var carried: Vector3 = _pose_of(body) * before.affine_inverse() * position
		var left_behind: Trace = trace(carried, position - carried)
		if keeper == ground or left_behind.body == keeper:
			shift((carried - position) * (1.0 if keeper == ground else 1.0 - left_behind.fraction), [body])


## After it has moved, for [method follow_movers].
func note_surroundings() -> void:
	_poses.clear()
	_surroundings.transform.origin = position
	_surroundings.collision_mask = hull
	for near: Dictionary in _world.direct_space_state.intersect_shape(_surroundings):
		var body: RID = near["rid"]
		_poses[body] = [near["collider"], _pose_of(body)]


## As physics has it, which may be a step behind its node.
func _pose_of(body: RID) -> Transform3D:
	return PhysicsServer3D.body_get_state(body, PhysicsServer3D.BODY_STATE_TRANSFORM)


## The velocity without what goes into any of the walls: along the last, or along its crease with another.
func _along(walls: Array[Vector3]) -> Vector3:
	# A little away, so that rounding cannot take it in again.
	var last: Vector3 = walls[-1]
	var slid: Vector3 = velocity.slide(last) + last * 0.01 * _unit
	for other: Vector3 in walls:
		if slid.dot(other) < 0.0 and not other.is_equal_approx(last):
			var crease: Vector3 = last.cross(other).normalized()
			return crease * crease.dot(velocity) + (last + other) * 0.01 * _unit
	return slid


class Trace:
	var fraction: float = 1.0
	var normal: Vector3 = Vector3.ZERO
	## Null if it met nothing.
	var body: CollisionObject3D
