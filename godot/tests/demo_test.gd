extends "checks.gd"
## The demo project, as scripts/godot-package makes it.


func test_the_w_key_walks_the_player_from_the_start() -> void:
	var main: String = ProjectSettings.get_setting("application/run/main_scene")
	var player: Node3D = open(main).get_node("Player")
	await ticks(20)
	expect(player.position.distance_to(at(150, -372, 36)) < 0.05, player.position)
	var key: InputEventKey = InputEventKey.new()
	key.physical_keycode = KEY_W
	key.pressed = true
	Input.parse_input_event(key)
	await ticks(30)
	expect(player.position.z > at(0, -280, 0).z, player.position)
