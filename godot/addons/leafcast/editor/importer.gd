@tool
extends EditorImportPlugin
## What the importers share. Their names are those of goldsrc-godot's, so that its settings hold.

const Scenes = preload("scenes.gd")

var _extension: String
var _title: String
## Each option's name and default.
var _options: Dictionary


func _get_importer_name() -> String:
	return "goldsrc." + _extension


func _get_visible_name() -> String:
	return _title


func _get_recognized_extensions() -> PackedStringArray:
	return [_extension]


func _get_save_extension() -> String:
	return "scn"


func _get_resource_type() -> String:
	return "PackedScene"


func _get_priority() -> float:
	return 1.0


func _get_import_order() -> int:
	return 0


## Above goldsrc-godot's, so that Godot imports again what that made.
func _get_format_version() -> int:
	return 100


func _get_preset_count() -> int:
	return 1


func _get_preset_name(_preset: int) -> String:
	return "Default"


func _get_option_visibility(_path: String, _option: StringName, _values: Dictionary) -> bool:
	return true


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	var options: Array[Dictionary] = []
	for option: String in _options:
		var hint: PropertyHint = PROPERTY_HINT_DIR if option.ends_with("_directory") else PROPERTY_HINT_NONE
		options.append({"name": option, "default_value": _options[option], "property_hint": hint})
	return options


func _import(
	source: String, save_path: String, options: Dictionary, _variants: Array[String], _made: Array[String]
) -> Error:
	var root: Node = _scene_of(source, options)
	return Scenes.save(root, save_path + ".scn") if root else ERR_PARSE_ERROR


## Null once the log says why the file cannot be used.
func _scene_of(_source: String, _values: Dictionary) -> Node:
	return null
