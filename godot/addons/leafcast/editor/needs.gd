@tool
extends RefCounted
## Records which files each map's import looked for and found, so that the map can be reimported when they
## change. Godot itself watches only the map's own file.

const Files = preload("../runtime/files.gd")
const FOLDER: String = "res://.godot/leafcast/needs"
## A pack may hold any file, so every map depends on the packs.
const PACKS: PackedStringArray = ["*.pak", "*.pk3"]
## The extensions of all that a compile may read.
const COMPILED_FROM: PackedStringArray = ["wad", "rad", "pak", "pk3", "tga", "png", "bmp", "jpg", "jpeg", "mdl", "map", "lmp"]

static var is_importing: bool = false


## Records that [param map] depends on [param files], and on [param names] in each of [param folders]. A name
## may include folders, or be a pattern such as [code]*.wad[/code].
static func remember(map: String, folders: PackedStringArray, names: PackedStringArray, files: PackedStringArray) -> void:
	var parts: Dictionary = {}
	for name: String in names + PACKS:
		for part: String in name.to_lower().replace("\\", "/").split("/", false):
			parts[part] = true
	var needs: Dictionary = {"map": map, "folders": folders, "names": parts.keys(), "files": files}
	_store(needs)


## Records a failed compile. It does not report what it looked for, so the source is taken to depend on every
## file in the project with an extension in [constant COMPILED_FROM].
static func remember_failure(source: String) -> void:
	_store({"map": source, "folders": [], "names": [], "files": [], "tree": "res://"})


static func _store(needs: Dictionary) -> void:
	var map: String = needs["map"]
	needs["found"] = _found(needs, {})
	DirAccess.make_dir_recursive_absolute(FOLDER)
	FileAccess.open(FOLDER.path_join(map.md5_text()), FileAccess.WRITE).store_var(needs)


## Returns the maps whose dependencies have changed, and deletes their records, so each map is returned once.
static func stale_maps() -> PackedStringArray:
	var stale: PackedStringArray = []
	var listings: Dictionary = {}
	for record: String in Files.list(FOLDER):
		var needs: Dictionary = FileAccess.open(FOLDER.path_join(record), FileAccess.READ).get_var()
		var map: String = needs["map"]
		var is_there: bool = FileAccess.file_exists(map)
		if is_there and _found(needs, listings) == needs["found"]:
			continue
		if is_there:
			stale.append(map)
		DirAccess.remove_absolute(FOLDER.path_join(record))
	return stale


## Deletes the results of a map's import, so that Godot's next scan imports it again.
static func forget_import(map: String) -> void:
	var settings: ConfigFile = ConfigFile.new()
	if settings.load(map + ".import") != OK or not str(settings.get_value("remap", "importer", "")).begins_with("goldsrc."):
		return
	# This key marks a failed import, which Godot never retries by itself.
	if settings.has_section_key("remap", "valid"):
		settings.erase_section_key("remap", "valid")
		settings.save(map + ".import")
	var made: String = "res://.godot/imported/%s-%s" % [map.get_file(), map.md5_text()]
	for extension: String in [".scn", ".md5"]:
		DirAccess.remove_absolute(made + extension)


## Returns a digest of the paths, sizes and times of the files that [param needs] names. [param listings] caches
## each folder's entries, keyed by their names in lower case.
static func _found(needs: Dictionary, listings: Dictionary) -> String:
	var lines: PackedStringArray = []
	for folder: String in needs["folders"]:
		if not listings.has(folder):
			listings[folder] = {}
			for entry: String in Files.list(folder):
				listings[folder][entry.to_lower()] = entry
		var entries: Dictionary = listings[folder]
		for name: String in needs["names"]:
			for key: String in entries.keys() if name.begins_with("*") else [name]:
				if entries.has(key) and (key == name or key.match(name)):
					lines.append(_stamp_of(folder.path_join(str(entries[key]))))
	for file: String in needs["files"]:
		lines.append(_stamp_of(file))
	if needs.has("tree"):
		lines += _stamps_below(str(needs["tree"]))
	return "\n".join(lines).md5_text()


static func _stamps_below(folder: String) -> PackedStringArray:
	var stamps: PackedStringArray = []
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() in COMPILED_FROM:
			stamps.append(_stamp_of(folder.path_join(file)))
	for inner: String in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			stamps += _stamps_below(folder.path_join(inner))
	return stamps


static func _stamp_of(path: String) -> String:
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	return "%s %d %d" % [path, file.get_length(), FileAccess.get_modified_time(path)] if file else path
