@tool
extends RefCounted
## Makes scenes of standard nodes from the native classes, and saves them.

## The options that are properties of GoldSrcBSP.
const MAP_PROPERTIES: PackedStringArray = [
	"wad_directory",
	"scale_factor",
	"model_directory",
	"flat_brush_entities",
	"pvs_culling",
	"overbright",
	"shader_lightstyles",
	"random_tiles",
	"models",
	"sprites",
	"decals",
	"sounds",
	"occluder_min_area",
	"occluder_boundary_margin",
	"occluder_exclude_normal",
	"occluder_exclude_threshold",
	"occluder_max_count",
]


## Null if the map cannot be used, and then Godot's log says why. The caller frees the result.
## If [param path] is a map's source, [param compiled] is what it compiles to.
static func of_map(path: String, options: Dictionary, compiled: PackedByteArray = []) -> Node3D:
	var map: GoldSrcBSP = GoldSrcBSP.new()
	for property: String in MAP_PROPERTIES:
		if options.has(property):
			map.set(property, options[property])
	var status: Error = map.load_bsp(path) if compiled.is_empty() else map.load_compiled(path, compiled)
	if status != OK or map.build_mesh() != OK:
		map.free()
		return null
	map.set_meta("lightstyle_image", map.get_lightstyle_image())
	map.set_meta("lightstyle_texture", map.get_lightstyle_texture())
	var cell_size: float = options.get("light_grid_cell_size", 0.0)
	if cell_size > 0.0:
		map.set_meta("light_grid", map.bake_light_grid(cell_size))
	var root: Node3D = plain(map, path)
	var class_scenes: Dictionary = options.get("class_scenes", {})
	if _place_scenes(root, class_scenes):
		return root
	root.free()
	return null


## A Node3D with the children and metadata of a native node, which is freed.
static func plain(native: Node3D, path: String) -> Node3D:
	var root: Node3D = Node3D.new()
	root.name = path.get_file().get_basename()
	native.remove_meta("_built")
	for key: StringName in native.get_meta_list():
		root.set_meta(key, native.get_meta(key))
	for child: Node in native.get_children():
		native.remove_child(child)
		root.add_child(child)
	native.free()
	return root


## Frees [param root].
static func save(root: Node, path: String) -> Error:
	_own(root, root)
	var scene: PackedScene = PackedScene.new()
	var status: Error = scene.pack(root)
	root.free()
	return ResourceSaver.save(scene, path, ResourceSaver.FLAG_COMPRESS) if status == OK else status


static func _own(parent: Node, root: Node) -> void:
	for child: Node in parent.get_children():
		child.owner = root
		if child.scene_file_path.is_empty():
			_own(child, root)


## Gives each entity of those classes the scene, in place of its model or sprite.
static func _place_scenes(root: Node3D, class_scenes: Dictionary) -> bool:
	for entity: Node in root.get_children():
		var keys: Dictionary = entity.get_meta("entity", {})
		var chosen: Variant = class_scenes.get(keys.get("classname"))
		if chosen == null:
			continue
		var scene: PackedScene = chosen if chosen is PackedScene else load(str(chosen))
		if not scene:
			push_error("class_scenes: %s is not a scene" % str(chosen))
			return false
		for child: Node in entity.get_children():
			if child.get_class() in ["Node3D", "Sprite3D"]:
				child.free()
		# What it draws, and where it goes, is its own affair.
		entity.remove_meta("pvs_leaves")
		var instance: Node = scene.instantiate(
			PackedScene.GEN_EDIT_STATE_INSTANCE if Engine.is_editor_hint() else PackedScene.GEN_EDIT_STATE_DISABLED
		)
		instance.set_meta("entity", keys)
		entity.add_child(instance, true)
	return true
