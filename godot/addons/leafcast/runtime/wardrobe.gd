@tool
extends Node
## Changes the skin and the body of the model that is its parent, and passes on its sequences' events.

signal event(code: int, options: String)

@export var body_groups: PackedStringArray
@export var skin: int = 0:
	set = set_skin
## The choice in each of [member body_groups].
@export var bodies: PackedInt32Array:
	set(choices):
		bodies = choices
		for group: int in choices.size():
			set_body(group, choices[group])


## A family that the model lacks shows the first, as in the games.
func set_skin(family: int) -> void:
	skin = family
	for mesh: MeshInstance3D in get_meshes():
		var materials: Array = mesh.get_meta("skin_materials")
		var material: Material = materials[family] if family > 0 and family < materials.size() else null
		mesh.set_surface_override_material(0, material)
	if get_parent() and has_node("../Look"):
		get_node("../Look").call("redress")


## [param group] counts along [member body_groups].
func set_body(group: int, choice: int) -> void:
	for mesh: MeshInstance3D in get_meshes():
		var own: Vector2i = mesh.get_meta("body_choice")
		if own.x == group:
			mesh.visible = own.y == choice


## The animations call this.
func announce(code: int, options: String) -> void:
	event.emit(code, options)


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and skin != 0:
		set_skin(skin)
	if what == NOTIFICATION_READY:
		bodies = bodies.duplicate()


## Not those of a model that it holds.
func get_meshes() -> Array[Node]:
	if not get_parent():
		return []
	var holder: Node = get_node("../Skeleton3D") if has_node("../Skeleton3D") else get_parent()
	return holder.get_children().filter(func(mesh: Node) -> bool: return mesh.has_meta("body_choice"))
