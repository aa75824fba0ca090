extends Node
## Controls its parent, a door, button or platform.
##
## The map's session does the moving. If the map has no session, this starts one without a player.

## Emitted at either end of the move. [param is_away] is true at the far end, and false back at the start.
@warning_ignore("unused_signal")
signal arrived(is_away: bool)

const Maps = preload("maps.gd")

## Whether a player's touch opens it. If false, [method touch] does nothing.
@export var by_touch: bool = false

## This and the following properties have no effect, since the session reads the entity's keys. They exist
## because saved scenes may hold them.
@export_storage var home: Transform3D
@export_storage var shift: Vector3
@export_storage var turn: Vector3
@export_storage var seconds: float = 1.0
@export_storage var wait: float = 3.0
@export_storage var toggles: bool = false
@export_storage var starts_away: bool = false
@export_storage var either_way: bool = false

## How far it has moved, from 0 at its starting position to 1 at the far end.
var progress: float:
	get:
		var session: Node = _session() if ClassDB.class_exists(Maps.SESSION) else null
		return session.call("get_progress", self) if session else 0.0


## Opens it as a player's touch would: only if [member by_touch] is true and it is at its starting position.
func touch(_from: Vector3 = Vector3.ZERO) -> void:
	if by_touch and progress == 0.0:
		open()


## Triggers it, as an entity that targets it would.
func open(_from: Vector3 = Vector3.ZERO) -> void:
	var session: Node = _session()
	if session:
		session.call("signal_entity", self)


func _session() -> Node:
	var entity: Node3D = get_parent()
	return Maps.session_of(entity.get_parent_node_3d())
