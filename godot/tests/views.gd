extends SceneTree
## Draws each row of res://views.txt, which are those of the references' VIEWS.tsv. With the native library, a
## session runs the level up to each one's time.

const SCALE: float = 0.025
## This matches the physics rate, or Godot would stretch some frames to make it match.
const FRAMES_A_SECOND: float = 60.0

var _camera: Camera3D = Camera3D.new()
## The shaders' TIME, which only ever runs forward.
var _time: float = 0.0


func _initialize() -> void:
	Engine.time_scale = 0.0
	RenderingServer.set_default_clear_color(Color.BLACK)
	_camera.keep_aspect = Camera3D.KEEP_WIDTH
	_camera.near = 4.0 * SCALE
	root.add_child(_camera)
	var views: Array[PackedStringArray] = []
	for row: String in FileAccess.get_file_as_string("res://views.txt").split("\n", false):
		views.append(row.split("\t"))
	views.sort_custom(func(a: PackedStringArray, b: PackedStringArray) -> bool: return float(a[9]) < float(b[9]))
	await RenderingServer.frame_post_draw
	for view: PackedStringArray in views:
		await _draw(view)
	print("drew %d views" % views.size())
	# Sounds are let go a moment after their players.
	OS.delay_msec(200)
	for frame: int in 3:
		await process_frame
	quit()


func _draw(view: PackedStringArray) -> void:
	var time: float = float(view[9])
	if time > _time:
		Engine.time_scale = (time - _time) * FRAMES_A_SECOND
		await RenderingServer.frame_post_draw
		Engine.time_scale = 0.0
		_time = time
	var scene: PackedScene = load("res://games/" + view[1].trim_prefix("../mods/"))
	var map: Node = scene.instantiate()
	root.add_child(map)
	for animator: String in ["TextureAnimationPlayer", "LightStyles"]:
		map.get_node(animator).call("_process", time)

	_camera.position = Vector3(-float(view[2]), float(view[4]), float(view[3])) * SCALE
	_camera.rotation_degrees = Vector3(-float(view[5]), float(view[6]) + 90.0, -float(view[7]))
	_camera.fov = float(view[8])
	if ClassDB.class_exists(&"LeafcastSession"):
		var session: Node = ClassDB.instantiate(&"LeafcastSession")
		session.set("map", map)
		session.set("start_time", time)
		map.add_child(session)
		session.set_physics_process(false)
		# It shows the level as it is, and takes no step.
		session.call("fire", "")
	for frame: int in 3:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png("res://" + view[0])
	map.free()
