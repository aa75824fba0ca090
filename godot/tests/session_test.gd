extends "checks.gd"
## A session on the sample, with a body of the user's own or none.

const UNDERCROFT: String = SAMPLE + "maps/undercroft.bsp"

var _session: LeafcastSession
var _body: CharacterBody3D
var _told: Array[String] = []


func start(map: Node3D, place: Vector3 = Vector3.INF) -> Node3D:
	_told.clear()
	_session = LeafcastSession.new()
	_session.map = map
	if place.is_finite():
		_body = add_body(CharacterBody3D.new(), Vector3.ZERO, place + Vector3.UP * 1.01)
		_session.body = _body
		_session.places_body = false
	_session.event.connect(
		func(kind: String, node: Node3D) -> void:
			_told.append("%s %s" % [kind, node.get_meta("entity")["classname"]] if node else kind)
	)
	root.add_child(_session)
	return map


## Moves the body as a user's script would, at a velocity in map units a second.
func move(x: float, y: float, seconds: float) -> void:
	for tick: int in roundi(seconds * 60.0):
		await physics_frame
		_body.velocity = at(x, y, 0) + Vector3.UP * (0.0 if _body.is_on_floor() else _body.velocity.y - 0.3)
		_body.move_and_slide()


func test_a_name_is_fired_through_delays_to_lights_fans_and_sounds() -> void:
	var map: Node3D = start(open(MAP))
	var fan: Node3D = _session.find("fan")[0]
	var hum: AudioStreamPlayer3D = fan.get_node("Sound")
	expect_equal(_session.fire("study"), 1)
	await ticks(15)
	expect(map.get_node("LightStyles").call("get_lightstyle", 32) > 0.9, "a lamp")
	expect(fan.basis.is_equal_approx(Basis()) and not hum.playing, "a fan that waits")
	await ticks(60)
	expect(not fan.basis.is_equal_approx(Basis()) and hum.playing, "a fan that turns")
	expect_equal(_session.fire("nobody"), 0)


func test_a_movers_calls_work_with_no_session_and_go_on_with_one() -> void:
	var map: Node3D = open(MAP)
	var mover: Node = map.get_node("func_door_gate_0/Mover")
	mover.call("open", Vector3.ZERO)
	expect_equal(await Signal(mover, "arrived"), true)
	expect_equal(mover.get("progress"), 1.0)
	start(map)
	await ticks(2)
	var gate: Node3D = mover.get_parent()
	expect_equal([mover.get("progress"), gate.position], [0.0, Vector3.ZERO])


func test_damage_breaks_a_crate_and_a_save_mends_it() -> void:
	var map: Node3D = start(open(UNDERCROFT))
	await ticks(2)
	var save: PackedByteArray = _session.save()
	var hit: Dictionary = ray(at(-100, -226, 24), at(-300, -226, 24))
	var crate: Node = hit["collider"]
	var texts: Array[String] = []
	_session.printed.connect(func(_entity: Node3D, text: String) -> void: texts.append(text))
	expect(_session.damage(crate, 10.0) and "removed func_breakable" not in _told, "a scratch")
	expect(_session.shoot(at(-100, -226, 24), at(-300, -226, 24), 50.0) == crate.get_parent(), "the crate")
	await ticks(3)
	expect(ray(at(-100, -226, 24), at(-300, -226, 24)).is_empty() and "removed func_breakable" in _told, "no crate")
	expect_equal(texts, ["You have found the relic."])
	expect(map.has_node("Playing/Screen") and map.has_node("Playing/Voice"), "words and a crash")
	expect_equal(_session.restore(save), OK)
	await ticks(2)
	expect(not ray(at(-100, -226, 24), at(-300, -226, 24)).is_empty(), "the crate again")
	expect(not map.get_node("env_sprite_relic_0/Sprite3D").get("visible"), "no relic")


func test_a_damaged_save_changes_nothing() -> void:
	start(open(MAP))
	await ticks(10)
	var save: PackedByteArray = _session.save()
	var time: float = _session.get_time()
	Engine.print_error_messages = false
	var status: Error = _session.restore(save.slice(0, 200))
	Engine.print_error_messages = true
	expect(status != OK and not _session.get_error_message().is_empty(), "a refusal")
	expect_equal(_session.get_time(), time)


func test_any_body_touches_a_trigger_and_a_script_moves_a_model() -> void:
	var map: Node3D = start(open(UNDERCROFT), at(0, -400, 0))
	var ghost: Node3D = map.get_node("monster_generic_ghost_0")
	await move(0, 200, 0.6)
	expect("fired trigger_once" in _told, _told)
	await move(0, 0, 9.0)
	expect(ghost.position.distance_to(at(-96, 330, 0)) < 0.1 and "leaving func_door" in _told, _told)


func test_any_body_rides_the_lift() -> void:
	start(open(MAP), at(260, -412, 8))
	await move(0, 0, 4.0)
	expect_near(_body.position.y / 0.025, 128.0 + 40.0, 2.0)


func test_any_body_is_teleported_and_turned() -> void:
	start(open(MAP), at(0, -416, 128))
	await move(0, -100, 0.2)
	await move(0, 0, 0.3)
	expect(_body.position.distance_to(at(640, -200, 320)) < 0.6, _body.position / 0.025)
	expect_near(wrapf(_body.rotation_degrees.y, 0.0, 360.0), 240.0, 0.01)


func test_any_body_blocks_a_door() -> void:
	var gate: Node3D = start(open(MAP), at(-480, 128, 0)).get_node("func_door_gate_0")
	_session.fire("gate")
	await move(0, 0, 2.0)
	await move(-49, 0, 1.0)
	for second: int in 8:
		await move(0, 0, 1.0)
		expect(gate.position.y / 0.025 > 70.0, gate.position)
	expect(absf(_body.position.x - at(-529, 0, 0).x) < 0.1, _body.position / 0.025)


func test_any_body_takes_an_exit_between_maps_that_are_built_at_run_time() -> void:
	var map: GoldSrcBSP = GoldSrcBSP.new()
	map.overbright = 1.5
	map.load_bsp(MAP)
	map.build_mesh()
	root.add_child(map)
	start(map, at(720, 512, 0))
	await move(-100, 0, 0.6)
	expect_equal([_session.get_map_name(), _session.map.get("overbright")], ["undercroft", 1.5])
	expect(_body.position.distance_to(at(660 - 624, 512 - 1104, 40)) < 0.2, _body.position / 0.025)
	expect(not is_instance_valid(map), "the last map to be freed")


func test_a_level_runs_alike_at_any_rate_of_physics() -> void:
	Engine.physics_ticks_per_second = 120
	var gate: Node3D = start(open(MAP)).get_node("func_door_gate_0")
	await ticks(2)
	_session.fire("gate")
	await ticks(120)
	expect_near(gate.position.y / 0.025, 80.0, 3.0)
	Engine.physics_ticks_per_second = 60


func test_a_handler_may_take_the_map_away() -> void:
	var map: Node3D = start(open(MAP))
	_session.leaving.connect(
		func(_entity: Node3D) -> void:
			_session.map = null
			map.queue_free()
	)
	_session.fire("gate")
	await ticks(5)
	expect(not _session.is_running(), "no game")


func test_sprites_animate_by_themselves_again_once_the_session_lets_go() -> void:
	var map: Node3D = start(open(MAP))
	var player: Node = map.find_child("SpriteAnimationPlayer", true, false)
	await ticks(2)
	expect(not player.is_processing(), "the session to animate the sprite")
	_session.map = null
	await ticks(2)
	expect(player.is_processing(), "the sprite to animate itself")


func test_a_hit_names_its_texture() -> void:
	var level: Node = open(MAP).get_node("Level")
	await ticks(2)
	expect_equal(level.call("texture_at", ray(at(150, -372, 40), at(150, -372, -40))), "flags")
	expect_equal(level.call("texture_at", ray(at(0, 390, 60), at(0, 420, 60))), "door")
