@tool
extends "importer.gd"


func _init() -> void:
	_extension = "bsp"
	_title = "Half-Life or Quake map"
	var map: GoldSrcBSP = GoldSrcBSP.new()
	for property: String in Scenes.MAP_PROPERTIES:
		_options[property] = map.get(property)
	map.free()
	_options.merge(Scenes.MAP_OPTIONS)
	_options["post_import_script"] = ""
	_options_as_before = {"numbered_names": true, "clip_layers": 1 << 10}


## Maps are imported after scenes, since a map may instantiate the user's scenes.
func _get_import_order() -> int:
	return IMPORT_ORDER_SCENE + 1


func _scene_of(source: String, options: Dictionary) -> Node:
	return _map_of(source, options, [], [])


## Builds a map's scene, and records which files it depends on. [param names] are further file names or patterns
## that it depends on, in every folder that was searched.
static func _map_of(source: String, options: Dictionary, compiled: PackedByteArray, names: PackedStringArray) -> Node:
	var needs: Dictionary = {}
	var root: Node = Scenes.of_map(source, options, compiled, needs)
	if root:
		var folders: PackedStringArray = needs["folders"]
		var sought: PackedStringArray = needs["names"]
		var files: PackedStringArray = needs["files"]
		files.append(Scenes.Files.full_path(str(options["post_import_script"])))
		Needs.remember(source, folders, sought + names, files)
	return root
