extends "checks.gd"
## Plays the demo game by its keys and its mouse button.

const Player = preload("res://addons/leafcast/runtime/player.gd")

var _game: Node3D
var _player: Player


func start() -> void:
	_game = open(str(ProjectSettings.get_setting("application/run/main_scene")))
	_player = _game.get_node("Player")
	await ticks(20)
	# Godot takes the navigation mesh in on a thread, which frames at full speed would outrun.
	var too_late: int = Time.get_ticks_msec() + 20000
	while not NavigationServer3D.map_get_closest_point_owner(root.world_3d.navigation_map, Vector3.ZERO) and Time.get_ticks_msec() < too_late:
		await physics_frame


func scarab() -> Node3D:
	var own: Variant = _game.get("scarab")
	return own if is_instance_valid(own) else null


func press(code: Key, seconds: float = 0.05) -> void:
	for is_down: bool in [true, false]:
		var key: InputEventKey = InputEventKey.new()
		key.keycode = code
		key.physical_keycode = code
		key.pressed = is_down
		Input.parse_input_event(key)
		Input.flush_buffered_events()
		await ticks(roundi(seconds * 60.0) if is_down else 0)


func shoot_at(place: Vector3) -> void:
	_player.camera.look_at(place)
	for shot: int in 3:
		var click: InputEventMouseButton = InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTON_LEFT
		click.pressed = true
		root.push_input(click)
		await ticks(2)


func walk(yaw: float, seconds: float) -> void:
	_player.camera.rotation_degrees = Vector3(0.0, yaw + 90.0, 0.0)
	await press(KEY_W, seconds)


func ask(method: String) -> Variant:
	return _player.session.call(method)


func test_the_scarab_goes_round_the_pool_to_bite_and_can_be_shot() -> void:
	await start()
	expect(_player.position.distance_to(at(150, -372, 36)) < 0.05, _player.position)
	var lights: Dictionary = {}
	for tick: int in 1200:
		await physics_frame
		lights[scarab().get_node("Model/Look").get("_light")] = true
		expect(scarab().position.y > -0.1, "dry feet")
		if ask("get_health") < 100.0:
			break
	expect_equal(ask("get_health"), 90.0)
	expect(lights.size() > 10, "light that changes on its way, not %d" % lights.size())
	await shoot_at(scarab().position + Vector3.UP * 0.35)
	expect(scarab() == null, "a dead scarab")


func test_the_relic_is_in_a_crate_of_the_next_map_and_a_save_goes_back() -> void:
	await start()
	scarab().set_physics_process(false)
	await press(KEY_F5)
	await walk(0, 1.0)
	await walk(90, 1.5)
	await ticks(30)
	for leg: Vector2 in [Vector2(0, 0.7), Vector2(25, 0.9), Vector2(90, 0.8), Vector2(180, 1.0), Vector2(90, 1.1)]:
		await walk(leg.x, leg.y)
	expect_equal(ask("get_map_name"), "undercroft")
	var relic: Node3D = _player.map.get_node("env_sprite_relic_0/Sprite3D")
	expect(not relic.is_visible_in_tree(), "a hidden relic")
	await shoot_at(at(-224, -226, 40))
	await ticks(5)
	expect(relic.is_visible_in_tree(), "the relic, from %s" % (_player.position / 0.025))
	await press(KEY_F9)
	expect_equal(ask("get_map_name"), "cloister")
	expect(_player.position.distance_to(at(150, -372, 36)) < 0.05, _player.position)
	expect(_player.map.has_node("func_door_gate_0") and scarab() != null, "the first map")
