extends SceneTree
## Converts maps to scenes without the editor. It exits with 1 if a map fails, and with 2 for bad arguments.

const Scenes = preload("res://addons/leafcast/editor/scenes.gd")

const USAGE: String = """usage: godot --headless --path PROJECT --script res://addons/leafcast/tools/batch_convert_bsp.gd --
    --bsp MAP [--bsp MAP...] --output-dir DIR [--wad-dir DIR] [--scale 0.025] [--overbright 1.0]
    [--shader-lightstyles] [--rotate]"""

var _maps: PackedStringArray = []
var _options: Dictionary = {"shader_lightstyles": false}
var _folder: String = ""
var _rotates: bool = false


func _initialize() -> void:
	var fault: String = _read(OS.get_cmdline_user_args())
	if not fault.is_empty():
		printerr(fault, "\n", USAGE)
		quit(2)
		return
	DirAccess.make_dir_recursive_absolute(_folder)
	var converted: int = 0
	for map: String in _maps:
		converted += 1 if _convert(map) else 0
	print("converted %d of %d" % [converted, _maps.size()])
	quit(0 if converted == _maps.size() else 1)


## Parses the arguments. Returns an error message, or an empty string if they are valid.
func _read(words: PackedStringArray) -> String:
	var at: int = 0
	while at < words.size():
		var word: String = words[at]
		var value: String = words[at + 1] if at + 1 < words.size() else ""
		at += 1 if word in ["--shader-lightstyles", "--rotate"] else 2
		if at > words.size():
			return "%s needs a value" % word
		match word:
			"--shader-lightstyles":
				_options["shader_lightstyles"] = true
			"--rotate":
				_rotates = true
			"--bsp":
				if Array(_maps).any(func(map: String) -> bool: return _scene_name(map) == _scene_name(value)):
					return "two maps would both become %s" % _scene_name(value)
				_maps.append(value)
			"--wad-dir":
				_options["wad_directory"] = value
			"--output-dir":
				_folder = value
			"--scale", "--overbright":
				if not value.is_valid_float() or value.to_float() <= 0.0:
					return "%s needs a number above 0" % word
				_options["scale_factor" if word == "--scale" else "overbright"] = value.to_float()
			_:
				return "%s is not an option" % word
	return "--bsp and --output-dir are needed" if _maps.is_empty() or _folder.is_empty() else ""


func _convert(map: String) -> bool:
	var scene: Node3D = Scenes.of_map(map, _options)
	if not scene:
		return false
	if _rotates:
		scene.rotation.y = PI
	return Scenes.save(scene, _folder.path_join(_scene_name(map))) == OK


static func _scene_name(map: String) -> String:
	return map.get_file().get_basename() + ".scn"
