extends "frame_player.gd"
## Plays a map's animated textures, from the [code]tex_anim_frames[/code] metadata of its meshes.

## The frames of each material.
var _frames: Dictionary = {}
var _shown: int = 0


func _ready() -> void:
	for mesh: MeshInstance3D in _animated_meshes(get_parent()):
		_frames[mesh.get_active_material(0)] = mesh.get_meta("tex_anim_frames")
	play()


func play() -> void:
	_playing = true


## Switches a brush entity to its alternate texture animation ([code]+a[/code] in place of [code]+0[/code]), or
## back.
func use_alternates(entity: Node, alternates: bool) -> void:
	var key: String = "tex_anim_alternates" if alternates else "tex_anim_frames"
	for mesh: MeshInstance3D in _animated_meshes(entity):
		own_material_of(mesh)
		_frames[mesh.get_active_material(0)] = mesh.get_meta(key)
	_apply()


## Returns a material that only [param mesh] uses, copying the shared one on the first call; not even another
## instance of the map shares it. Returns null if the mesh has a user's material.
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
