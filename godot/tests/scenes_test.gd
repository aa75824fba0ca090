extends "checks.gd"
## The sample's imported scenes, and the player in them. It runs with no native library.

const Player = preload("res://addons/leafcast/runtime/player.gd")
const SpritePlayer = preload("res://addons/leafcast/runtime/sprite_animation_player.gd")
const SAMPLE: String = "res://games/sample/"
const MAP: String = SAMPLE + "maps/cloister.bsp"

var _player: Player


func entity(map: Node, pattern: String) -> Node3D:
	return map.find_child(pattern, false, false)


## With its feet at a point of the map, looking along a yaw.
func put(x: float, y: float, z: float, yaw: float) -> Node3D:
	var map: Node3D = open(MAP)
	_player = Player.new()
	_player.map = map
	_player.reads_input = false
	root.add_child(_player)
	_player.place_at(Transform3D(Basis(Vector3.UP, deg_to_rad(yaw + 90.0)), at(x, y, z + 37.0)))
	return map


func walk(seconds: float, forward: float = 1.0) -> void:
	_player.wish = Vector2(0.0, forward)
	await ticks(roundi(seconds * 60.0))


## In the map's units and axes.
func feet() -> Vector3:
	var origin: Vector3 = _player.position / 0.025
	return Vector3(-origin.x, origin.z, origin.y - (18.0 if _player.is_crouching else 36.0))


func expect_near(found: float, wanted: float, margin: float = 1.0) -> void:
	expect(absf(found - wanted) <= margin, "%s, but found %s" % [wanted, found])


func test_a_source_imports_as_its_compiled_map_does() -> void:
	var shapes: Array[Array] = []
	for path: String in [MAP, SAMPLE + "it's $HOME.map"]:
		var scene: PackedScene = load(path)
		var map: Node = scene.instantiate()
		var boxes: Array[AABB] = []
		for mesh: MeshInstance3D in map.find_children("*", "MeshInstance3D"):
			boxes.append(mesh.get_aabb())
		shapes.append(boxes)
		map.free()
	expect(shapes[0].size() > 10 and shapes[0] == shapes[1], "the same meshes")


func test_the_library_is_gone() -> void:
	expect(not ClassDB.class_exists("GoldSrcBSP"), "no native classes")


func test_a_map_has_the_nodes_that_scripts_look_for() -> void:
	var map: Node3D = open(MAP)
	for path: String in ["spatial_0", "WorldCollision", "WorldSkyCollision", "StandingHull", "CrouchingHull"]:
		expect(map.has_node("worldspawn/" + path), path)
	var gate: Node3D = entity(map, "func_door_gate_*")
	expect(gate.get_node("Body") is AnimatableBody3D and gate.get_node("Volume") is Area3D, "a door's parts")
	expect_equal(gate.get_meta("entity")["targetname"], "gate")
	expect_equal(entity(map, "info_player_start_*").position, at(150, -372, 40))
	for pattern: String in ["trigger_teleport_*", "func_ladder_*"]:
		var unseen: Node3D = entity(map, pattern)
		expect(all_of("MeshInstance3D", unseen).is_empty() and all_of("PhysicsBody3D", unseen).is_empty(), pattern)
		var shape: CollisionShape3D = all_of("CollisionShape3D", unseen)[0]
		expect(shape.shape is ConvexPolygonShape3D, "a convex volume")
	var fountain: AudioStreamPlayer3D = entity(map, "ambient_generic_*").get_node("Sound")
	var stream: AudioStreamWAV = fountain.stream
	expect(fountain.autoplay and stream.loop_mode == AudioStreamWAV.LOOP_FORWARD, "a looping sound")
	expect_near(stream.get_length(), 2.0, 0.01)


func test_a_maps_flames_lights_and_pennants_move() -> void:
	var map: Node3D = open(MAP)
	var flame: MeshInstance3D = map.find_child("+0flame", true, false)
	var material: ShaderMaterial = flame.get_active_material(0)
	var skeleton: Skeleton3D = all_of("Skeleton3D", map)[0]
	var styles: Image = map.get_meta("lightstyle_image")
	var states: Array[Dictionary] = [{}, {}, {}]
	for step: int in 10:
		states[0][material.get_shader_parameter("albedo_texture")] = true
		states[1][skeleton.get_bone_pose_rotation(3)] = true
		states[2][styles.get_data()] = true
		await ticks(6)
	for seen: Dictionary in states:
		expect(seen.size() > 3, "several states, not %d" % seen.size())


func test_a_new_instance_starts_with_the_maps_own_light() -> void:
	var scene: PackedScene = load(MAP)
	for instance: int in 2:
		var map: Node = scene.instantiate()
		root.add_child(map)
		expect_equal(map.get_node("LightStyles").call("get_lightstyle", 0), 1.0)
		map.get_node("LightStyles").call("set_pattern", 0, "a")
		map.free()


func test_a_sprite_that_does_not_loop_hides_at_its_end() -> void:
	var sprite: Sprite3D = open(SAMPLE + "sprites/halo.spr")
	var player: SpritePlayer = sprite.get_node("SpriteAnimationPlayer")
	player.loop_animation = false
	await ticks(15)
	expect(sprite.texture == sprite.get_meta("tex_anim_frames")[2] and player.is_playing(), "the third frame")
	expect_near(sprite.get_aabb().size.x, 64 * 0.025, 0.001)
	await player.animation_finished
	await process_frame
	expect(not sprite.visible, "hidden")


func test_a_class_takes_the_users_own_scene() -> void:
	var map: Node3D = open(SAMPLE + "maps/dressed.bsp")
	var pennant: Node3D = entity(map, "cycler_sprite_*")
	expect_equal(pennant.get_child_count(), 1)
	expect_equal(pennant.get_child(0).scene_file_path, SAMPLE + "sprites/halo.spr")
	expect(entity(map, "func_door_gate_*") is AnimatableBody3D and map.has_meta("light_grid"), "the other options")


func test_the_steps_lead_to_a_door_that_opens_at_a_touch() -> void:
	put(0, 240, 0, 90)
	await walk(3.0)
	expect(feet().y > 500.0, feet())
	expect_near(feet().z, 24.0)


func test_a_button_opens_the_gate_which_waits_for_the_player() -> void:
	var gate: Node3D = entity(put(-440, 128, 0, 180), "func_door_gate_*")
	await walk(1.0)
	expect_near(feet().x, -512.0)
	_player.position = at(-470, 204, 37)
	await walk(0.2, 0.0)
	_player.use()
	await walk(2.0, 0.0)
	expect_near(gate.position.y / 0.025, 112.0, 2.1)
	_player.position = at(-529, 128, 37)
	await walk(8.0, 0.0)
	expect(gate.position.y / 0.025 > 72.0, "it stays up")
	await walk(0.5)
	await walk(7.0, 0.0)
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


func test_a_clip_brush_stops_the_player_but_no_ray() -> void:
	var map: Node3D = put(40, 300, 94, 0)
	await ticks(1)
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(at(40, 300, 130), at(180, 300, 130), 1)
	expect(map.get_world_3d().direct_space_state.intersect_ray(ray).is_empty(), "a clear ray")
	_player.velocity = at(140, 0, 0) * 60.0
	await ticks(1)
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
