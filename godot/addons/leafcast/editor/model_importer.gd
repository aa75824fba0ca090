@tool
extends "importer.gd"


func _init() -> void:
	_extension = "mdl"
	_title = "Half-Life or Quake model"
	_options = {"scale_factor": 0.025, "faces_forward": true, "nearest_filter": false, "post_import_script": ""}
	_options_as_before = {"faces_forward": false}


func _scene_of(source: String, options: Dictionary) -> Node:
	var model: GoldSrcMDL = GoldSrcMDL.new()
	model.scale_factor = options["scale_factor"]
	model.faces_forward = options["faces_forward"]
	model.nearest_filter = options["nearest_filter"]
	var status: Error = model.load_mdl(source)
	if status == ERR_SKIP:
		# The file holds only another model's textures or sequences. It is sound, so its import must not fail.
		model.set_meta("companion", model.get_error_message())
	elif status != OK or model.build_model() != OK:
		model.free()
		return null
	var root: Node3D = Scenes.plain(model, source)
	root.rotation_degrees.y = 0.0 if options["faces_forward"] else 90.0
	return root
