@tool
extends "map_importer.gd"
## Imports a map's source by running [code]leafcast compile[/code] on it.

const PROGRAM_SETTING: String = "leafcast/compiler/program"
const PROGRAM_ON_PATH: String = "leafcast"
## The files that a compile reads, besides those that loading the compiled map does.
const NEEDED: PackedStringArray = ["*.wad", "*.rad"]
## Warnings with this text concern only the original games, and are not passed on.
const OF_GAMES: String = "the game may not show"


func _init() -> void:
	super()
	_extension = "map"
	_title = "Half-Life or Quake map source"
	_options["fast"] = false
	_add_setting()


func _get_recognized_extensions() -> PackedStringArray:
	return [_extension, "jmf", "rmf"]


func _get_priority() -> float:
	return YIELDING


static func _add_setting() -> void:
	if not ProjectSettings.has_setting(PROGRAM_SETTING):
		ProjectSettings.set_setting(PROGRAM_SETTING, PROGRAM_ON_PATH)
	ProjectSettings.set_initial_value(PROGRAM_SETTING, PROGRAM_ON_PATH)
	ProjectSettings.set_as_basic(PROGRAM_SETTING, true)


func _scene_of(source: String, options: Dictionary) -> Node:
	# The compiled map is kept, so that the next compile can reuse what has not changed.
	var compiled: String = "res://.godot/leafcast/%s-%s.bsp" % [source.get_file().get_basename(), source.md5_text()]
	var arguments: PackedStringArray = ["compile", _on_disk(source), "-o", _on_disk(compiled), "--allow-leaks", "--no-engine"]
	for folder: String in [options["wad_directory"], options["model_directory"], "res://"]:
		if not folder.is_empty() and DirAccess.dir_exists_absolute(folder):
			arguments.append_array(["--game", _on_disk(folder)])
	if options["fast"]:
		arguments.append("--fast")

	var program: String = _program()
	var output: Array[String] = []
	var status: int = OS.execute(_on_disk(program), _quoted(arguments), output, true)
	if status == 1 and DirAccess.remove_absolute(compiled) == OK:
		# leafcast will not replace a map with one that lacks textures, but this one is only a cache.
		output.clear()
		status = OS.execute(_on_disk(program), _quoted(arguments), output, true)
	var lines: PackedStringArray = "".join(output).strip_edges().split("\n")
	if status == 0:
		for line: String in lines:
			if ": warning: " in line and not OF_GAMES in line:
				push_warning(line)
		return _map_of(source, options, FileAccess.get_file_as_bytes(compiled), NEEDED)
	Needs.remember_failure(source)
	if status in [1, 2]:
		push_error("\n".join(lines))
	else:
		push_error("%s: cannot run %s. Name the leafcast program in the project setting %s" % [source, program, PROGRAM_SETTING])
	return null


## Returns the compiler: the program in the project settings, or else the add-on's own, or else the one on PATH.
func _program() -> String:
	var named: String = ProjectSettings.get_setting(PROGRAM_SETTING, PROGRAM_ON_PATH)
	var script: Script = get_script()
	var folder: String = script.resource_path.get_base_dir().get_base_dir().path_join("bin/" + OS.get_name().to_lower())
	if named != PROGRAM_ON_PATH or not OS.has_feature("x86_64") or not DirAccess.dir_exists_absolute(folder):
		return named
	if OS.get_name() == "Windows":
		return folder.path_join("leafcast.exe")
	# Unpacking a zip may drop the files' execute permission.
	for file: String in DirAccess.get_files_at(folder):
		FileAccess.set_unix_permissions(folder.path_join(file), FileAccess.get_unix_permissions(folder.path_join(file)) | FileAccess.UNIX_EXECUTE_OWNER)
	return folder.path_join(PROGRAM_ON_PATH)


static func _on_disk(path: String) -> String:
	return ProjectSettings.globalize_path(path)


## Escapes arguments for the shell. To capture a program's output, Godot runs it through a shell, and only puts
## double quotes round each argument.
static func _quoted(arguments: PackedStringArray) -> PackedStringArray:
	var safe: PackedStringArray = []
	for argument: String in arguments:
		if OS.get_name() != "Windows":
			for special: String in ["\\", "\"", "$", "`"]:
				argument = argument.replace(special, "\\" + special)
		safe.append(argument)
	return safe
