extends "checks.gd"
## The sample's imported scenes. It runs with no native library.

const SpritePlayer = preload("res://addons/leafcast/runtime/sprite_animation_player.gd")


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
	for path: String in ["spatial_0", "WorldCollision", "WorldSkyCollision", "WorldClips"]:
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


func test_a_ray_sees_the_true_floor_and_a_body_meets_clip_brushes() -> void:
	open(MAP)
	var body: PhysicsBody3D = add_body(CharacterBody3D.new(), Vector3.ONE * 0.5, at(40, 300, 130))
	await ticks(2)
	var floor_at: Vector3 = ray(at(150, -372, 80), at(150, -372, -40))["position"]
	expect_near(floor_at.y, 0.0, 0.001)
	expect(ray(at(40, 300, 130), at(180, 300, 130), 1 << 11).is_empty(), "a clear shot at the faces")
	body.move_and_collide(at(140, 0, 0))
	expect_near(-body.position.x / 0.025, 112 - 18 - 10)


func test_an_edit_of_the_map_keeps_every_path() -> void:
	var before: Node3D = open(SAMPLE + "it's $HOME.map")
	var after: Node3D = open(SAMPLE + "edited.map")
	expect_equal(after.get_child_count(), before.get_child_count() + 2)
	for node: Node in before.get_children():
		var keys: Dictionary = node.get_meta("entity", {})
		var later: Dictionary = after.get_node(NodePath(node.name)).get_meta("entity", {})
		expect_equal([later.get("origin"), later.get("target")], [keys.get("origin"), keys.get("target")])


func test_entities_have_groups_names_and_typed_keys() -> void:
	var map: Node3D = open(MAP)
	var gate: Node = map.get_node("func_door_gate_0")
	expect(gate.is_in_group("func_door") and gate.is_in_group("leafcast_movers"), "groups")
	expect_equal(map.get_node("Level").call("find_entities", "gate")[0], gate)
	var keys: Dictionary = gate.get_meta("properties")
	expect_equal([keys["speed"], keys["wait"], keys["paint"], keys["targetname"]], [80, 4.0, Color.RED, "gate"])


func test_the_maps_models_are_instances_and_a_spawned_one_takes_the_light_as_it_moves() -> void:
	var level: Node = open(MAP).get_node("Level")
	expect_equal(get_nodes_in_group("cycler_sprite")[0].get_child(0).scene_file_path, SAMPLE + "models/pennant.mdl")
	var scarab: Node3D = open(SAMPLE + "models/scarab.mdl")
	var hues: Array[Vector4] = []
	for place: Vector3 in [at(-640, 128, 0), at(0, 700, 24)]:
		scarab.position = place
		await ticks(2)
		var light: Projection = scarab.get_node("Look").get("_light")
		hues.append(light.x)
	expect(hues[0].y > hues[0].x and hues[1].x > hues[1].y, "green by the well, and red by the fire: %s" % str(hues))
	var dark: Color = level.call("light_at", at(0, 0, -4000))
	expect_equal(dark, Color.BLACK)


func test_a_model_faces_forward_and_walks_by_root_motion() -> void:
	var scarab: Node3D = open(SAMPLE + "models/scarab.mdl")
	var skeleton: Skeleton3D = scarab.get_node("Skeleton3D")
	var player: AnimationPlayer = scarab.get_node("AnimationPlayer")
	expect(scarab.basis == Basis() and (skeleton.transform * skeleton.get_bone_global_rest(1)).origin.z < -0.4, "a head at -Z")
	player.play("walk")
	player.advance(0.0)
	player.advance(0.25)
	expect(player.get_root_motion_position().is_equal_approx(Vector3(0, 0, -27 * 0.025)), player.get_root_motion_position())
	expect_equal(player.get_animation("walk").get_meta("activity"), 3)
	expect(player.has_animation("RESET") and skeleton.has_node("Hitbox_0/Area"), "a rest pose and a hit box")


func test_a_map_takes_the_users_materials_script_and_navigation() -> void:
	var map: Node3D = open(SAMPLE + "maps/dressed.bsp")
	var paving: MeshInstance3D = map.find_child("flags", true, false)
	expect(paving.material_override.resource_path == "res://materials/Flags.tres" and paving.material_overlay, "a lit material")
	expect(map.has_node("Hooked"), "the script's node")
	var ladder: Node3D = entity(map, "func_ladder_*").get_node("halo")
	expect_equal(ladder.global_position, at(-160, -390, 64))
	var navigation: RID = root.world_3d.navigation_map
	var way: PackedVector3Array = []
	# Godot takes a region in on a thread, in its own time.
	var too_late: int = Time.get_ticks_msec() + 20000
	while way.is_empty() and Time.get_ticks_msec() < too_late:
		await physics_frame
		if NavigationServer3D.map_get_iteration_id(navigation) > 0:
			way = NavigationServer3D.map_get_path(navigation, at(150, -372, 0), at(-600, 128, 0), true)
	expect(way.size() > 2 and way[-1].distance_to(at(-600, 128, 0)) < 0.51, "a way through the gate, not %s" % way)
