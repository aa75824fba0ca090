extends Node
## Turns its parent about the vertical, as Quake's items turn.

@export var degrees_a_second: float = 100.0

@onready var _model: Node3D = get_parent()


func _process(delta: float) -> void:
	_model.rotate_y(deg_to_rad(degrees_a_second * delta))
