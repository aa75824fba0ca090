extends "walker.gd"
## The add-on's player.


func test_the_steps_lead_to_a_door_that_opens_at_a_touch() -> void:
	put(0, 240, 0, 90)
	await walk(3.0)
	expect(feet().y > 500.0, feet())
	expect_near(feet().z, 24.0)


func test_a_button_opens_the_gate_which_shuts_again() -> void:
	var gate: Node3D = entity(put(-440, 128, 0, 180), "func_door_gate_*")
	await walk(1.0)
	expect_near(feet().x, -512.0)
	_player.position = at(-470, 204, 37)
	await walk(0.2, 0.0)
	_player.use()
	await walk(2.0, 0.0)
	expect_near(gate.position.y / 0.025, 112.0, 2.1)
	_player.position = at(-480, 128, 37)
	await walk(0.5)
	await walk(7.0, 0.0)
	expect(feet().x < -560.0, feet())
	expect_equal(gate.position, Vector3.ZERO)


func test_the_lift_carries_the_player() -> void:
	put(260, -352, 0, 270)
	await walk(0.25)
	await walk(8.0, 0.0)
	expect_near(feet().z, 128.0)


func test_the_ladder_leads_to_the_gallery() -> void:
	put(-160, -340, 0, 270)
	await walk(2.0)
	expect_near(feet().z, 128.0)


func test_the_portal_leads_to_the_roof() -> void:
	put(0, -400, 128, 270)
	await walk(0.25)
	await walk(1.0, 0.0)
	expect_near(feet().z, 280.0)


func test_a_clip_brush_stops_the_player() -> void:
	put(40, 300, 94, 0)
	_player.velocity = at(1500, 0, 0)
	await ticks(5)
	expect_near(feet().x, 112 - 18 - 16)


func test_the_player_jumps_and_crouches() -> void:
	put(150, -372, 0, 0)
	await walk(0.2, 0.0)
	_player.wants_to_jump = true
	await ticks(2)
	_player.wants_to_jump = false
	await ticks(18)
	expect_near(feet().z, 45.0, 3.0)
	await ticks(40)
	for crouches: bool in [true, false]:
		_player.wants_to_crouch = crouches
		await ticks(30)
		expect_equal(_player.is_crouching, crouches)
		expect_near(feet().z, 0.0)


func test_the_player_meets_the_users_own_bodies() -> void:
	put(150, -372, 0, 90)
	var wall: StaticBody3D = add_body(StaticBody3D.new(), Vector3(1.0, 2.0, 1.0), at(150, -292, 40))
	await walk(1.0)
	expect_near(feet().y, -292 - 20 - 16, 0.25)
	expect(_player.is_on_floor(), "a floor")
	wall.position.y = -0.7
	_player.speed = 100.0
	await walk(0.3)
	await walk(0.4, 0.0)
	expect_near(feet().z, 12.0, 0.25)
	expect(_player.is_grounded(), "a step that it can stand on")
	await walk(0.6, -1.0)
	await walk(0.4, 0.0)
	expect_near(feet().z, 0.0)


func test_the_player_slides_round_a_capsule() -> void:
	put(150, -372, 0, 90)
	var enemy: CharacterBody3D = add_body(CharacterBody3D.new(), Vector3.ZERO, at(176, -300, 40))
	for tick: int in 50:
		await walk(1.0 / 60.0)
		var gap: Vector3 = (_player.position - enemy.position).abs() - Vector3(0.4, 9.0, 0.4)
		expect(gap.max(Vector3.ZERO).length() > 0.49, gap)
	expect(feet().y > -260.0 and feet().x < 141.0, feet())


func test_a_held_jump_is_one_jump_and_godot_knows_of_the_floor() -> void:
	put(150, -372, 0, 0)
	await walk(0.2, 0.0)
	_player.wants_to_jump = true
	var flights: int = 0
	for tick: int in 150:
		var stood: bool = _player.is_on_floor()
		await ticks(1)
		flights += int(stood and not _player.is_on_floor())
	expect_equal(flights, 1)
	expect(_player.is_on_floor(), "a floor")


func test_speeds_and_keys_are_the_users() -> void:
	InputMap.erase_action(&"move_forward")
	InputMap.add_action(&"move_forward")
	put(150, -372, 0, 90)
	_player.speed = 100.0
	_player.reads_input = true
	Input.action_press(&"move_forward")
	await ticks(40)
	Input.action_release(&"move_forward")
	expect_near(_player.velocity.length() / 0.025, 100.0)
	expect(InputMap.action_get_events(&"move_forward").is_empty(), "no key of ours")


func test_a_map_may_stand_anywhere_at_any_size() -> void:
	var map: Node3D = open(MAP)
	map.transform = Transform3D(Basis(Vector3.UP, 1.0).scaled(Vector3.ONE * 2.0), Vector3(30, 5, -7))
	_player = Player.new()
	_player.map = map
	_player.reads_input = false
	root.add_child(_player)
	_player.place_at(map.transform * Transform3D(Basis(Vector3.UP, PI), at(0, 240, 37)))
	await walk(3.0)
	expect(map.to_local(_player.position).z > at(0, 500, 0).z, map.to_local(_player.position))
