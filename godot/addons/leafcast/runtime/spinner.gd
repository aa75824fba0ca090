extends Node
## Turns its parent: a rotating brush, or one of Quake's items.

## About the parent's own axes.
@export var degrees_a_second: Vector3 = Vector3.ZERO
@export var spins: bool = true

@onready var _turned: Node3D = get_parent()


func _process(delta: float) -> void:
	if spins and not degrees_a_second.is_zero_approx():
		_turned.rotate_object_local(degrees_a_second.normalized(), deg_to_rad(degrees_a_second.length() * delta))
