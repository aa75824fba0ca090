extends SceneTree
## For each map that is named: the CPU milliseconds of a session's first step, and the mean and the 99th
## percentile of 600 more, as the add-on's player runs in a circle.

const Player = preload("res://addons/leafcast/runtime/player.gd")
const STEPS: int = 600


func _initialize() -> void:
	await process_frame
	for path: String in OS.get_cmdline_user_args():
		var scene: PackedScene = load(path)
		var player: Player = Player.new()
		player.map = scene.instantiate()
		player.reads_input = false
		player.wish = Vector2(0.0, 1.0)
		root.add_child(player.map)
		root.add_child(player)
		player.session.set_physics_process(false)
		var first: float = await _step(player)
		var times: Array[float] = []
		var sum: float = 0.0
		for step: int in STEPS:
			player.camera.rotation.y += 0.02
			times.append(await _step(player))
			sum += times[-1]
		times.sort()
		print("session %s %.1f %.3f %.3f" % [path, first, sum / STEPS, times[roundi(0.99 * STEPS)]])
		player.map.free()
		player.free()
	OS.delay_msec(200)
	await process_frame
	quit()


func _step(player: Player) -> float:
	await physics_frame
	var before: int = Time.get_ticks_usec()
	player.session.call("step")
	return (Time.get_ticks_usec() - before) / 1000.0
