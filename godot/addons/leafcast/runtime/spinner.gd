extends Node
## Rotates its parent, which is a rotating brush or one of Quake's items.
##
## Once a session runs the map, the session rotates brushes, and their Spinners do nothing.

## The angular velocity about the parent's local axes.
@export var degrees_a_second: Vector3 = Vector3.ZERO
## If false, the parent stands still.
@export var spins: bool = true

@onready var _turned: Node3D = get_parent()


func _process(delta: float) -> void:
	if spins and not degrees_a_second.is_zero_approx():
		_turned.rotate_object_local(degrees_a_second.normalized(), deg_to_rad(degrees_a_second.length() * delta))
