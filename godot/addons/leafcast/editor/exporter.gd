@tool
extends EditorExportPlugin
## Leaves the native library out of an export for a platform that it is not built for.

const LIST: String = "res://.godot/extension_list.cfg"

## The path of the add-on's `.gdextension`.
var extension: String

var _is_left_out: bool = false
var _whole_list: String


## Godot runs export plugins in the order of their names, and this one must run before Godot's "GDExtension".
func _get_name() -> String:
	return "Absent leafcast libraries"


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_is_left_out = not _has_library_for(features) and FileAccess.file_exists(LIST)
	if not _is_left_out:
		return
	push_warning("leafcast has no native library for this export. Its maps look, collide and sound as usual, but cannot be played.")
	# Godot puts the list of extensions in every pack, even if they are skipped, so edit it for this export.
	_whole_list = FileAccess.get_file_as_string(LIST)
	FileAccess.open(LIST, FileAccess.WRITE).store_string(_whole_list.replace(extension + "\n", ""))


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if _is_left_out and path == extension:
		skip()


func _export_end() -> void:
	if _is_left_out:
		FileAccess.open(LIST, FileAccess.WRITE).store_string(_whole_list)


func _has_library_for(features: PackedStringArray) -> bool:
	var settings: ConfigFile = ConfigFile.new()
	if settings.load(extension) != OK:
		return false
	for tags: String in settings.get_section_keys("libraries"):
		var library: String = extension.get_base_dir().path_join(str(settings.get_value("libraries", tags)))
		if Array(tags.split(".")).all(func(tag: String) -> bool: return tag in features) and FileAccess.file_exists(library):
			return true
	return false
