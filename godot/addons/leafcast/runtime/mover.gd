extends Node
## Stands for the door, button or platform that is its parent. The map's session moves it.

@warning_ignore("unused_signal")
signal arrived(is_away: bool)

const Maps = preload("maps.gd")

@export var by_touch: bool = false

## Saved scenes may hold these. The session goes by the entity's keys.
@export_storage var home: Transform3D
@export_storage var shift: Vector3
@export_storage var turn: Vector3
@export_storage var seconds: float = 1.0
@export_storage var wait: float = 3.0
@export_storage var toggles: bool = false
@export_storage var starts_away: bool = false
@export_storage var either_way: bool = false

## From 0 at home to 1.
var progress: float:
	get:
		var session: Node = _session() if ClassDB.class_exists(Maps.SESSION) else null
		return session.call("get_progress", self) if session else 0.0


## As a player who walks into it does.
func touch(_from: Vector3 = Vector3.ZERO) -> void:
	if by_touch and progress == 0.0:
		open()


## Signals it.
func open(_from: Vector3 = Vector3.ZERO) -> void:
	var session: Node = _session()
	if session:
		session.call("signal_entity", self)


func _session() -> Node:
	var entity: Node3D = get_parent()
	return Maps.session_of(entity.get_parent_node_3d())
