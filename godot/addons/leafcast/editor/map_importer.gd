@tool
extends "importer.gd"


func _init() -> void:
	_extension = "bsp"
	_title = "Half-Life or Quake map"
	var map: GoldSrcBSP = GoldSrcBSP.new()
	for property: String in Scenes.MAP_PROPERTIES:
		_options[property] = map.get(property)
	map.free()
	_options["light_grid_cell_size"] = 0.0
	_options["class_scenes"] = {}


## After what the user's own scenes may hold.
func _get_import_order() -> int:
	return IMPORT_ORDER_SCENE + 1


func _scene_of(source: String, options: Dictionary) -> Node:
	return Scenes.of_map(source, options)
