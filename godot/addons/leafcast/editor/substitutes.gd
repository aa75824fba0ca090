@tool
extends RefCounted
## Puts a user's scenes and materials in a map. On a failure, each function logs the reason and returns false.

const ADDED: Shader = preload("../shaders/world_added.gdshader")
const MATERIAL_KINDS: PackedStringArray = ["tres", "material", "res"]


## Gives each entity whose class is in [param class_scenes] an instance of that scene. It replaces the entity's
## model or sprite, or stands at the centre of its brush.
static func place_scenes(root: Node3D, class_scenes: Dictionary) -> bool:
	for entity: Node in root.get_children() + (root.get_node("Made").get_children() if root.has_node("Made") else []):
		var keys: Dictionary = entity.get_meta("entity", {})
		var chosen: Variant = class_scenes.get(keys.get("classname"))
		if chosen == null:
			continue
		var scene: PackedScene = chosen if chosen is PackedScene else load(str(chosen))
		if not scene:
			push_error("class_scenes: %s is not a scene" % str(chosen))
			return false
		_place(scene, entity)
	return true


## Overrides the material of each mesh whose texture has a material of the same name in [param folder]. The
## files that were looked for are added to [param needs], as in [code]scenes.gd[/code].
static func place_materials(root: Node3D, folder: String, needs: Dictionary) -> bool:
	needs["files"] = PackedStringArray()
	if folder.is_empty():
		return true
	if not DirAccess.dir_exists_absolute(folder):
		push_error("material_directory: %s is not a folder" % folder)
		return false
	var paths: Dictionary = {}
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() in MATERIAL_KINDS:
			paths[file.get_basename().to_lower()] = folder.path_join(file)
	var names: PackedStringArray = needs["names"]
	for mesh: MeshInstance3D in root.find_children("*", "MeshInstance3D", true, false):
		if mesh.has_meta("body_choice"):
			continue
		var own: ShaderMaterial = mesh.mesh.surface_get_material(0)
		# A file name cannot contain the `*` of Quake's liquids, so it is written `#`, as the games' tools do.
		var texture: String = own.resource_name.to_lower().replace("*", "#")
		for kind: String in MATERIAL_KINDS:
			names.append("%s.%s" % [texture, kind])
		if paths.has(texture) and not _wear(mesh, own, str(paths[texture])):
			return false
	var folders: PackedStringArray = needs["folders"]
	folders.append(folder)
	needs.merge({"names": names, "folders": folders}, true)
	return true


static func _place(scene: PackedScene, entity: Node) -> void:
	for child: Node in entity.get_children():
		if child.has_meta("placement") or child is Sprite3D:
			child.free()
	# The user's scene may draw anything and move anywhere, so it is not culled by the PVS.
	entity.remove_meta("pvs_leaves")
	var instance: Node = scene.instantiate(
		PackedScene.GEN_EDIT_STATE_INSTANCE if Engine.is_editor_hint() else PackedScene.GEN_EDIT_STATE_DISABLED
	)
	for key: StringName in [&"entity", &"properties"]:
		if entity.has_meta(key):
			instance.set_meta(key, entity.get_meta(key))
	var placed: Node3D = instance as Node3D
	if placed and entity.has_meta("middle"):
		placed.position += entity.get_meta("middle")
	entity.add_child(instance, true)


## Gives a mesh the material at [param path]. If that is shaded, Godot's lights light it, and an overlay adds
## the map's lightmaps in a second pass.
static func _wear(mesh: MeshInstance3D, own: ShaderMaterial, path: String) -> bool:
	var material: Material = load(path) as Material
	if not material:
		push_error("material_directory: %s is not a material" % path)
		return false
	mesh.material_override = material
	mesh.remove_meta("tex_anim_frames")
	var standard: BaseMaterial3D = material as BaseMaterial3D
	if not standard or standard.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED or own.get_shader_parameter("light_gain") == null:
		return true
	var light: ShaderMaterial = own.duplicate()
	var color: Color = standard.albedo_color
	light.shader = ADDED
	light.set_shader_parameter("albedo_texture", standard.albedo_texture)
	light.set_shader_parameter("glow_texture", null)
	light.set_shader_parameter("tint", Vector4(color.r, color.g, color.b, color.a))
	light.set_shader_parameter("adds_by_alpha", standard.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED)
	light.set_shader_parameter("uv_placing", Vector4(standard.uv1_scale.x, standard.uv1_scale.y, standard.uv1_offset.x, standard.uv1_offset.y))
	light.set_shader_parameter("depth_slot", 1.0)
	light.render_priority = -2
	mesh.material_overlay = light
	return true
