@tool
extends RefCounted
## Makes scenes of standard nodes from the native classes, and saves them.

const Files = preload("../runtime/files.gd")
const Navigation = preload("navigation.gd")
const Substitutes = preload("substitutes.gd")

## The options that are properties of GoldSrcBSP.
const MAP_PROPERTIES: PackedStringArray = [
	"wad_directory",
	"scale_factor",
	"model_directory",
	"flat_brush_entities",
	"pvs_culling",
	"overbright",
	"shader_lightstyles",
	"nearest_filter",
	"numbered_names",
	"clip_layers",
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
## The other import options of a map, with their defaults.
const MAP_OPTIONS: Dictionary = {
	"light_grid_cell_size": 0.0,
	"class_scenes": {},
	"material_directory": "",
	"navigation": false,
	"navigation_radius": 0.25,
	"navigation_height": 1.75,
	"navigation_climb": 0.5,
}


## Builds the scene of a map, which the caller frees. If the map cannot be used, it logs the reason and returns
## null. If [param path] is a map's source, [param compiled] is the compiled [code].bsp[/code]. [param needs]
## receives the [code]folders[/code], [code]names[/code] and [code]files[/code] that were looked for.
static func of_map(path: String, asked: Dictionary, compiled: PackedByteArray = [], needs: Dictionary = {}) -> Node3D:
	var options: Dictionary = MAP_OPTIONS.merged(asked, true)
	var map: GoldSrcBSP = GoldSrcBSP.new()
	map.model_scenes = true
	map.light_probes = true
	for property: String in MAP_PROPERTIES:
		if options.has(property):
			map.set(property, options[property])
	var status: Error = map.load_bsp(path) if compiled.is_empty() else map.load_compiled(path, compiled)
	if status != OK or map.build_mesh() != OK:
		map.free()
		return null
	map.set_meta("lightstyle_image", map.get_lightstyle_image())
	map.set_meta("lightstyle_texture", map.get_lightstyle_texture())
	var cell_size: float = options["light_grid_cell_size"]
	if cell_size > 0.0:
		map.set_meta("light_grid", map.bake_light_grid(cell_size))
	needs.merge(map.get_needs(), true)
	var root: Node3D = plain(map, path)
	var class_scenes: Dictionary = options["class_scenes"]
	if options["navigation"]:
		Navigation.add_region(root, options)
	if Substitutes.place_materials(root, str(options["material_directory"]), needs) and Substitutes.place_scenes(root, class_scenes):
		return root
	root.free()
	return null


## Moves the children and metadata of a native node to a new, plain Node3D, and frees the native node.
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


## Saves [param root] as a compressed scene, and frees it.
static func save(root: Node, path: String) -> Error:
	own(root)
	var scene: PackedScene = PackedScene.new()
	var status: Error = scene.pack(root)
	root.free()
	return ResourceSaver.save(scene, path, ResourceSaver.FLAG_COMPRESS) if status == OK else status


## Makes [param root] the owner of its descendants, so that they are saved with it.
static func own(root: Node, below: Node = root) -> void:
	for child: Node in below.get_children():
		child.owner = root
		if child.scene_file_path.is_empty():
			own(root, child)
