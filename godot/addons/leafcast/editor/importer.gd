@tool
extends EditorImportPlugin
## The base class of the importers. They have goldsrc-godot's importer names, so files keep their import
## options.

const Needs = preload("needs.gd")
const Scenes = preload("scenes.gd")
const FORMAT_VERSION: int = 101
## A priority below the usual, so that an add-on such as func_godot keeps the files that it imports.
const YIELDING: float = 0.5
## The property hint of an import option, by the suffix of its name.
const HINTS: Dictionary = {
	"_directory": PROPERTY_HINT_DIR, "_script": PROPERTY_HINT_FILE, "_layers": PROPERTY_HINT_LAYERS_3D_PHYSICS
}

var _extension: String
var _title: String
## Each option's name and default.
var _options: Dictionary
## The defaults for a file that was imported by an add-on without these options. They keep the node paths,
## physics layers and rotations that saved scenes rely on.
var _options_as_before: Dictionary = {}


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


## The version is above goldsrc-godot's, so that Godot reimports the files which that add-on imported.
func _get_format_version() -> int:
	return FORMAT_VERSION


## Godot 4.3 defaults to true, and a threaded import then waits for the renderer for ever.
func _can_import_threaded() -> bool:
	return false


func _get_preset_count() -> int:
	return 1


func _get_preset_name(_preset: int) -> String:
	return "Default"


func _get_option_visibility(_path: String, _option: StringName, _values: Dictionary) -> bool:
	return true


func _get_import_options(path: String, _preset: int) -> Array[Dictionary]:
	var defaults: Dictionary = _options.merged(_options_as_before, true) if _is_from_before(path) else _options
	var options: Array[Dictionary] = []
	for option: String in defaults:
		var hint: PropertyHint = HINTS.get(option.substr(maxi(option.rfind("_"), 0)), PROPERTY_HINT_NONE)
		options.append({"name": option, "default_value": defaults[option], "property_hint": hint})
	return options


func _import(
	source: String, save_path: String, options: Dictionary, _variants: Array[String], _made: Array[String]
) -> Error:
	Needs.is_importing = true
	var root: Node = _scene_of(source, options)
	if root:
		root = _after_script(root, str(options["post_import_script"]))
	Needs.is_importing = false
	return Scenes.save(root, save_path + ".scn") if root else ERR_PARSE_ERROR


## Builds the scene of a file. If the file cannot be used, it logs the reason and returns null.
func _scene_of(_source: String, _values: Dictionary) -> Node:
	return null


static func _is_from_before(path: String) -> bool:
	var settings: ConfigFile = ConfigFile.new()
	if settings.load(path + ".import") != OK or not settings.has_section("deps"):
		return false
	return settings.get_value("remap", "importer_version", 0) < FORMAT_VERSION


## Runs the [code]_post_import(scene)[/code] of the script at [param path], and returns the node that it
## returns, or else [param root]. If the script cannot be run, it frees the scene and returns null.
static func _after_script(root: Node, path: String) -> Node:
	if path.is_empty():
		return root
	var script: GDScript = load(path) if ResourceLoader.exists(path, "GDScript") else null
	var hook: Object = script.new() if script else null
	var result: Node = null
	if hook and hook.has_method("_post_import"):
		Scenes.own(root)
		var returned: Variant = hook.call("_post_import", root)
		result = returned if returned is Node else root
	else:
		push_error("post_import_script: %s is not a script with a _post_import(scene)" % path)
	if hook and hook is not RefCounted:
		hook.free()
	if result != root and is_instance_valid(root) and not root.get_parent():
		if result and result.get_parent():
			result.get_parent().remove_child(result)
		root.free()
	return result
