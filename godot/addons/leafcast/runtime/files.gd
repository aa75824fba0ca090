@tool
extends RefCounted
## File access for the native library. It goes through Godot, since files may be in an exported game's pack.


## Resolves a [code]uid://[/code] or a relative path, which starts at [code]res://[/code], to an absolute one.
static func full_path(path: String) -> String:
	var id: int = ResourceUID.text_to_id(path)
	var plain: String = ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else path.replace("\\", "/")
	return (plain if plain.is_absolute_path() else "res://".path_join(plain)).simplify_path()


## Returns the names of a folder's files and subfolders; none if the folder does not exist.
static func list(folder: String) -> PackedStringArray:
	if not DirAccess.dir_exists_absolute(folder):
		return PackedStringArray()
	var directory: DirAccess = DirAccess.open(folder)
	return directory.get_files() + directory.get_directories() if directory else PackedStringArray()


## Returns a file's size in bytes, or -1 if it cannot be read.
static func size_of(path: String) -> int:
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	return file.get_length() if file else -1


## Returns a file's modification time in Unix seconds, or 0 for a file in a pack.
static func modified(path: String) -> int:
	return FileAccess.get_modified_time(path)


static func read(path: String, offset: int, count: int) -> PackedByteArray:
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	if not file:
		return PackedByteArray()
	file.seek(offset)
	return file.get_buffer(count)


static func say(text: String) -> void:
	print(text)
