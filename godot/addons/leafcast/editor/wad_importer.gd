@tool
extends "importer.gd"
## Maps read a WAD for themselves. This checks it, and can take its pictures out as PNGs.


func _init() -> void:
	_extension = "wad"
	_title = "Half-Life or Quake WAD"
	_options = {"extract_textures": false, "output_directory": ""}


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
		DirAccess.make_dir_recursive_absolute(folder)
		var paths: PackedStringArray = wad.save_pngs(folder)
		if paths.size() < wad.get_texture_count():
			return ERR_CANT_CREATE
		made.append_array(paths)
	return ResourceSaver.save(Resource.new(), save_path + ".tres")
