extends Node
## Moves the door, button or platform that is its parent, when it is told to.

signal arrived(is_away: bool)

const TEXTURES: String = "TextureAnimationPlayer"

@export var home: Transform3D
## From home to its far end.
@export var shift: Vector3
## Likewise in degrees, along the axis.
@export var turn: Vector3
@export var seconds: float = 1.0
## Before it returns; below 0 for never.
@export var wait: float = 3.0
## It stays away until it is opened again.
@export var toggles: bool = false
## It stays away until a button or trigger sends it home.
@export var starts_away: bool = false
## It swings away from whoever opens it.
@export var either_way: bool = false
@export var by_touch: bool = false

## From 0 at home to 1.
var progress: float = 0.0
var _goal: float = 0.0
var _swing: float = 1.0
var _rested: float = 0.0

@onready var _entity: Node3D = get_parent()


## Opens all that an entity's `opens` names.
static func open_targets_of(entity: Node, from: Vector3) -> void:
	var names: PackedStringArray = entity.get_meta("opens", PackedStringArray())
	for target: String in names:
		var mover: Node = entity.get_parent().get_node_or_null(target + "/Mover")
		if mover:
			mover.call("open", from)


func _ready() -> void:
	progress = 1.0 if starts_away else 0.0
	_goal = progress
	set_physics_process(false)


func _physics_process(delta: float) -> void:
	if progress == _goal:
		_rested = 0.0 if _is_someone_there() else _rested + delta
		if _rested >= wait:
			_set_off(0.0)
		return
	if _goal == 0.0 and not toggles and not starts_away and _is_someone_there():
		_goal = 1.0
	progress = move_toward(progress, _goal, delta / maxf(seconds, delta))
	_entity.transform = _pose_at(progress * _swing)
	if progress == _goal:
		_arrive()


## As a player who walks into it does. [param from] is where they are.
func touch(from: Vector3) -> void:
	if by_touch and progress == 0.0:
		open(from)


func open(from: Vector3) -> void:
	if progress == 1.0 and _goal == 1.0 and (toggles or starts_away):
		starts_away = false
		_set_off(0.0)
	elif _goal == 0.0:
		if either_way and progress == 0.0:
			_swing = 1.0 if _range_from(from, 0.1) >= _range_from(from, -0.1) else -1.0
		_set_off(1.0)
		open_targets_of(_entity, from)


func _pose_at(part: float) -> Transform3D:
	var turned: Basis = Basis() if turn == Vector3.ZERO else Basis(turn.normalized(), deg_to_rad(turn.length() * part))
	return Transform3D(turned * home.basis, home.origin + shift * part)


## From a point to the door's middle, part of the way round.
func _range_from(point: Vector3, part: float) -> float:
	var shape: Node3D = _entity.get_node_or_null("Volume/CollisionShape3D")
	var middle: Vector3 = shape.position if shape else Vector3.ZERO
	return (_entity.get_parent_node_3d().global_transform * _pose_at(part) * middle).distance_to(point)


## Whether a player stands where it would go home to. It neither crushes nor pushes them.
func _is_someone_there() -> bool:
	var shape: CollisionShape3D = _entity.get_node_or_null("Volume/CollisionShape3D")
	var box: BoxShape3D = shape.shape as BoxShape3D if shape else null
	if not box:
		return false
	var map: Node3D = _entity.get_parent_node_3d()
	var query: PhysicsShapeQueryParameters3D = PhysicsShapeQueryParameters3D.new()
	var reach: BoxShape3D = BoxShape3D.new()
	# Less than would take in a player who only leans on it, or stands on it.
	var unit: float = map.get_meta("bsp_scale", 0.0)
	reach.size = (box.size - Vector3.ONE * 4.0 * unit).max(Vector3.ONE * unit)
	query.shape = reach
	query.transform = map.global_transform * _pose_at(maxf(progress - 0.5, 0.0) * _swing) * shape.transform
	query.collision_mask = 1 << 1
	return not map.get_world_3d().direct_space_state.intersect_shape(query, 1).is_empty()


func _set_off(goal: float) -> void:
	_goal = goal
	_tell("StartSound", "play")
	_tell("MoveSound", "play")
	set_physics_process(true)


func _arrive() -> void:
	_rested = 0.0
	_tell("MoveSound", "stop")
	_tell("StopSound", "play")
	set_physics_process(progress == 1.0 and wait >= 0.0 and not toggles)
	var textures: Node = _entity.get_parent().get_node_or_null(TEXTURES)
	if textures and _entity.name.contains("button"):
		textures.call("use_alternates", _entity, progress == 1.0)
	arrived.emit(progress == 1.0)


func _tell(sound: String, method: String) -> void:
	if _entity.has_node(sound):
		_entity.get_node(sound).call(method)
