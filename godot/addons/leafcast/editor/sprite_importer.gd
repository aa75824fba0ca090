@tool
extends "importer.gd"


func _init() -> void:
	_extension = "spr"
	_title = "Half-Life or Quake sprite"
	_options = {"animation_fps": 10.0, "loop": true, "scale_factor": 0.025, "nearest_filter": false, "post_import_script": ""}


func _scene_of(source: String, options: Dictionary) -> Node:
	var file: GoldSrcSPR = GoldSrcSPR.new()
	file.scale_factor = options["scale_factor"]
	file.nearest_filter = options["nearest_filter"]
	if file.load_spr(source) != OK:
		return null
	var sprite: Sprite3D = file.build_scene()
	var player: Node = sprite.get_node("SpriteAnimationPlayer")
	player.set("fps", options["animation_fps"])
	player.set("loop_animation", options["loop"])
	return sprite
