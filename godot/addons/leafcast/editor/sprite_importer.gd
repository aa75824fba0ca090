@tool
extends "importer.gd"


func _init() -> void:
	_extension = "spr"
	_title = "Half-Life or Quake sprite"
	_options = {"animation_fps": 10.0, "loop": true, "scale_factor": 0.025}


func _scene_of(source: String, options: Dictionary) -> Node:
	var file: GoldSrcSPR = GoldSrcSPR.new()
	file.scale_factor = options["scale_factor"]
	if file.load_spr(source) != OK:
		return null
	var sprite: Sprite3D = file.build_scene()
	var player: Node = sprite.get_node_or_null("SpriteAnimationPlayer")
	if player:
		player.set("fps", options["animation_fps"])
		player.set("loop_animation", options["loop"])
	return sprite
