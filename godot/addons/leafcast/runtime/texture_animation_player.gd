extends "frame_player.gd"
## Plays the animated textures of its parent's meshes: their `tex_anim_frames`.

## The frames of each material.
var _frames: Dictionary = {}
var _shown: int = 0


func _ready() -> void:
	for mesh: MeshInstance3D in _animated_meshes(get_parent()):
		_frames[mesh.get_active_material(0)] = mesh.get_meta("tex_anim_frames")
	play()


func play() -> void:
	_playing = true


## Has a brush entity show its other cycle of textures (+a for +0), or its first again.
func use_alternates(entity: Node, alternates: bool) -> void:
	var key: String = "tex_anim_alternates" if alternates else "tex_anim_frames"
	for mesh: MeshInstance3D in _animated_meshes(entity):
		own_material_of(mesh)
		_frames[mesh.get_active_material(0)] = mesh.get_meta(key)
	_apply()


## One that no other mesh shares, not even in another instance of the map. Null for a user's.
static func own_material_of(mesh: MeshInstance3D) -> ShaderMaterial:
	var shared: ShaderMaterial = mesh.get_active_material(0) as ShaderMaterial
	if mesh.material_override or not shared:
		return null
	if not mesh.get_surface_override_material(0):
		var own: Material = shared.duplicate()
		mesh.set_surface_override_material(0, own)
	return mesh.get_active_material(0)


func _animated_meshes(below: Node) -> Array[Node]:
	return below.find_children("*", "MeshInstance3D", true, false).filter(
		func(mesh: Node) -> bool: return mesh.has_meta("tex_anim_frames")
	)


func _show(frame: int) -> void:
	if frame != _shown:
		_shown = frame
		_apply()


func _apply() -> void:
	for material: Material in _frames:
		var frames: Array = _frames[material]
		var own: ShaderMaterial = material as ShaderMaterial
		if own:
			own.set_shader_parameter("albedo_texture", frames[posmod(_shown, frames.size())])
