@tool
extends "importer.gd"
## Checks a WAD, and can extract its textures as PNGs. Maps read the WAD itself, and do not use this import.


func _init() -> void:
	_extension = "wad"
	_title = "Half-Life or Quake WAD"
	_options = {"extract_textures": false, "output_directory": ""}


func _get_priority() -> float:
	return YIELDING


func _get_save_extension() -> String:
	return "tres"


func _get_resource_type() -> String:
	return "Resource"


func _import(
	source: String, save_path: String, options: Dictionary, _variants: Array[String], made: Array[String]
) -> Error:
	var wad: GoldSrcWAD = GoldSrcWAD.new()
	var status: Error = wad.load_wad(source)
	if status != OK:
		return status
	if options["extract_textures"]:
		var folder: String = options["output_directory"]
		folder = source.get_basename() if folder.is_empty() else folder
		if not _extract(wad, "res://.godot/leafcast/" + source.md5_text(), folder, made):
			return ERR_CANT_CREATE
	return ResourceSaver.save(Resource.new(), save_path + ".tres")


## Writes the WAD's textures to [param folder]. [param cache] keeps those of the last import, to tell which
## files the user has edited since; those are not overwritten.
static func _extract(wad: GoldSrcWAD, cache: String, folder: String, made: Array[String]) -> bool:
	DirAccess.make_dir_recursive_absolute(cache)
	DirAccess.make_dir_recursive_absolute(folder)
	var sums: Dictionary = {}
	for file: String in DirAccess.get_files_at(cache):
		sums[file] = FileAccess.get_md5(cache.path_join(file))
	var pictures: PackedStringArray = wad.save_pngs(cache)
	for picture: String in pictures:
		var target: String = folder.path_join(picture.get_file())
		var sum: String = FileAccess.get_md5(target) if FileAccess.file_exists(target) else ""
		if not sum.is_empty() and sum not in [FileAccess.get_md5(picture), sums.get(picture.get_file())]:
			push_warning("%s is not as the WAD had it, and is kept. Delete it to get the WAD's." % target)
			continue
		if sum != FileAccess.get_md5(picture):
			DirAccess.remove_absolute(target)  # so that a link is not followed
			if DirAccess.copy_absolute(picture, target) != OK:
				return false
		made.append(target)
	return pictures.size() == wad.get_texture_count()
