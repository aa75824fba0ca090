@tool
extends Node
## Chooses the skin and the body parts of its parent, a model, and emits the model's animation events.

## Emitted when an animation reaches one of its events, with the number and text that the model's file gives it.
signal event(code: int, options: String)

## The names of the model's body groups.
@export var body_groups: PackedStringArray
## The index of the skin family that is shown.
@export var skin: int = 0:
	set = set_skin
## The index of the submodel that each of [member body_groups] shows.
@export var bodies: PackedInt32Array:
	set(choices):
		bodies = choices
		for group: int in choices.size():
			set_body(group, choices[group])


## Shows a skin family. If the model has no such family, it shows the first, as the games do.
func set_skin(family: int) -> void:
	skin = family
	for mesh: MeshInstance3D in get_meshes():
		var materials: Array = mesh.get_meta("skin_materials")
		var material: Material = materials[family] if family > 0 and family < materials.size() else null
		mesh.set_surface_override_material(0, material)
	if get_parent() and has_node("../Look"):
		get_node("../Look").call("redress")


## Shows submodel [param choice] of a body group. [param group] is an index into [member body_groups].
func set_body(group: int, choice: int) -> void:
	for mesh: MeshInstance3D in get_meshes():
		var own: Vector2i = mesh.get_meta("body_choice")
		if own.x == group:
			mesh.visible = own.y == choice


## Emits [signal event]. The animations' method tracks call this.
func announce(code: int, options: String) -> void:
	event.emit(code, options)


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and skin != 0:
		set_skin(skin)
	if what == NOTIFICATION_READY:
		bodies = bodies.duplicate()


## Returns the model's meshes, without those of other models that are attached to it.
func get_meshes() -> Array[Node]:
	if not get_parent():
		return []
	var holder: Node = get_node("../Skeleton3D") if has_node("../Skeleton3D") else get_parent()
	return holder.get_children().filter(func(mesh: Node) -> bool: return mesh.has_meta("body_choice"))
