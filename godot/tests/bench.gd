extends SceneTree
## For each map that is named: CPU milliseconds to build it, bytes of its scene, and draws at its start.

const Culler = preload("res://addons/leafcast/runtime/pvs_culler.gd")


func _initialize() -> void:
	await process_frame
	var camera: Camera3D = Camera3D.new()
	camera.keep_aspect = Camera3D.KEEP_WIDTH
	camera.fov = 90.0
	root.add_child(camera)
	for path: String in OS.get_cmdline_user_args():
		if DisplayServer.get_name() == "headless":
			print("times %s %.1f %.1f" % [path, _build_time(path, false), _build_time(path, true)])
			continue
		var scene: PackedScene = load(path)
		var map: Node3D = scene.instantiate()
		root.add_child(map)
		var start: Transform3D = map.get_meta("player_starts")[0]
		var eye_height: float = map.get_meta("eye_height")
		camera.transform = start.translated(Vector3.UP * eye_height)
		var settings: ConfigFile = ConfigFile.new()
		settings.load(path + ".import")
		var saved: String = settings.get_value("remap", "path")
		var culled: int = await _draws()
		var culler: Culler = map.get_node_or_null("PvsCuller")
		if culler:
			culler.enabled = false
		print("sizes %s %d %d %d" % [path, FileAccess.get_file_as_bytes(saved).size(), culled, await _draws()])
		map.free()
	OS.delay_msec(200)
	await _draws()
	quit()


func _draws() -> int:
	for frame: int in 3:
		await process_frame
	return RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME)


func _cpu_milliseconds() -> float:
	# The kernel brings it up to date when a thread sleeps.
	OS.delay_usec(1)
	return FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line().get_slice(" ", 0).to_float() / 1e6


## The best of three.
func _build_time(path: String, furnished: bool) -> float:
	var best: float = INF
	for run: int in 3:
		var map: GoldSrcBSP = GoldSrcBSP.new()
		for part: String in ["models", "sprites", "sounds"]:
			map.set(part, furnished)
		var before: float = _cpu_milliseconds()
		map.load_bsp(path)
		map.build_mesh()
		best = minf(best, _cpu_milliseconds() - before)
		map.free()
	return best
