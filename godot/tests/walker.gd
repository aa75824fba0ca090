extends "checks.gd"
## For tests of the add-on's player on the sample.

const Player = preload("res://addons/leafcast/runtime/player.gd")

var _player: Player


## Opens a map, and adds a player with its feet at a point of the map, looking along [param yaw].
func put(x: float, y: float, z: float, yaw: float, path: String = MAP) -> Node3D:
	var map: Node3D = open(path)
	_player = Player.new()
	_player.map = map
	_player.reads_input = false
	root.add_child(_player)
	_player.place_at(Transform3D(Basis(Vector3.UP, deg_to_rad(yaw + 90.0)), at(x, y, z + 37.0)))
	return map


func walk(seconds: float, forward: float = 1.0) -> void:
	_player.wish = Vector2(0.0, forward)
	await ticks(roundi(seconds * 60.0))


## Returns the position of the player's feet, in the map's units and axes.
func feet() -> Vector3:
	var origin: Vector3 = _player.position / 0.025
	return Vector3(-origin.x, origin.z, origin.y - (18.0 if _player.is_crouching else 36.0))
