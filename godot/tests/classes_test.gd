extends "checks.gd"
## The native classes, on the sample level.

## The members of goldsrc-godot's classes. A method is followed by the number of its arguments.
const MEMBERS: Dictionary = {
	"GoldSrcBSP":
	"""load_bsp/1 build_mesh/0 set_wad/1 add_wad/1 get_entities/0 set_lightstyle/2 get_lightstyle/1
	get_lightstyle_image/0 get_lightstyle_texture/0 point_contents/1 get_texture/1 get_face_axes/2
	bake_light_grid/1 load_bsp_from_data/1 get_bsp_blob/0 get_pvs_blob/0 point_to_leaf/1 get_leaf_count/0
	get_leaf_pvs/1 get_leaves_in_aabb/1 scale_factor shader_lightstyles debug_occluders occluder_min_area
	occluder_boundary_margin occluder_exclude_normal occluder_exclude_threshold occluder_max_count
	occluder_pvs_min_gain""",
	"GoldSrcMDL":
	"""scale_factor load_mdl/1 build_model/0 get_sequence_count/0 get_sequence_name/1 get_sequence_fps/1
	get_sequence_num_frames/1 get_bodypart_count/0 get_bodypart_name/1 get_bone_count/0 get_skin_count/0
	set_skin/1 get_skin_info/0""",
	"GoldSrcSPR":
	"load_spr/1 get_frame_count/0 get_frame_texture/1 get_frame_origin/1 get_type/0 get_texture_format/0 build_scene/0",
	"GoldSrcWAD": "load_wad/1 get_texture/1 get_texture_names/0 has_texture/1 get_texture_count/0",
	"VisibilityManager":
	"""setup/2 setup_from_data/2 teardown/0 is_ready/0 get_leaf_count/0 add_observer/2 remove_observer/1
	update_observer_position/2 get_observer_leaf/1 is_leaf_visible_to_observer/2 is_position_visible_to_observer/2
	register_entity/1 unregister_entity/1 update_entity_aabb/2 is_entity_visible_to_observer/2 register_leaf_set/1
	unregister_leaf_set/1 is_leaf_set_visible_to_observer/2""",
}


func loaded_map() -> GoldSrcBSP:
	var map: GoldSrcBSP = GoldSrcBSP.new()
	root.add_child(map)
	expect_equal(map.load_bsp(MAP), OK)
	return map


func test_every_member_is_in_class_db() -> void:
	for type: String in MEMBERS:
		var counts: Dictionary = {}
		for method: Dictionary in ClassDB.class_get_method_list(type, true):
			var arguments: Array = method["args"]
			counts[method["name"]] = arguments.size()
		var members: String = MEMBERS[type]
		for member: String in members.replace("\n\t", " ").split(" ", false):
			if member.contains("/"):
				expect(counts.get(member.get_slice("/", 0)) == int(member.get_slice("/", 1)), member)
			else:
				expect(counts.get("get_" + member) == 0 and counts.get("set_" + member) == 1, member)


func test_a_map_answers_questions_about_space() -> void:
	var map: GoldSrcBSP = loaded_map()
	expect_equal(map.point_contents(at(150, -372, 40)), -1)
	expect_equal(map.point_contents(at(150, -372, -8)), -2)
	var leaf: int = map.point_to_leaf(at(150, -372, 40))
	expect(leaf in map.get_leaves_in_aabb(AABB(at(150, -372, 40), Vector3.ONE * 0.1)), "its leaf")
	expect(leaf in map.get_leaf_pvs(leaf), "a leaf sees itself")
	expect(map.get_leaf_pvs(leaf).size() < map.get_leaf_count(), "but not all")
	var axes: Array = map.get_face_axes(at(150, -372, 0), Vector3.UP)
	expect_equal(axes.size(), 2)
	for axis: Vector3 in axes:
		expect(axis.is_normalized() and is_zero_approx(axis.y), "level axes")
	expect(map.get_texture("ASHLAR").get_image().has_mipmaps(), "mips")
	expect(map.get_texture("none") == null, "no texture")
	expect_equal(map.get_entities()[0]["classname"], "worldspawn")


func test_the_light_grid_is_in_godots_axes() -> void:
	var grid: Dictionary = loaded_map().bake_light_grid(32.0)
	var dimensions: Vector3i = grid["grid_dims"]
	var corner: Vector3 = grid["grid_origin"]
	var cell: Vector3i = Vector3i((at(0, 200, 100) - corner) / 0.8)
	var slices: Array = grid["dir_slices"][3]
	var slice: Image = slices[cell.z]
	expect_equal(Vector3i(slice.get_width(), slice.get_height(), slices.size()), dimensions)
	expect(slice.get_pixel(cell.x, cell.y).v > 0.1, "a lit floor below")


func test_a_style_is_set_with_the_shader_or_baked_without() -> void:
	for by_shader: bool in [true, false]:
		var map: GoldSrcBSP = loaded_map()
		map.shader_lightstyles = by_shader
		map.build_mesh()
		map.set_lightstyle(0, 0.25)
		await ticks(12)
		expect_equal(map.get_lightstyle(0), 0.25)
		expect_equal(map.get_lightstyle(32), 0.0)
		expect_equal(map.get_lightstyle_image().get_pixel(0, 0).r, 0.25)
		var count: int = map.get_child_count()
		map.build_mesh()
		await ticks(2)
		expect_equal(map.get_child_count(), count)


func test_a_map_may_be_built_again_from_a_signal_of_its_own() -> void:
	var map: GoldSrcBSP = loaded_map()
	map.get_entities()
	map.sprites = false
	map.build_mesh()
	expect(all_of("Sprite3D", map).is_empty() and map.has_meta("bsp_data"), "an option that was set late")
	var mover: Node = map.find_child("Mover", true, false)
	mover.connect("arrived", func(_is_away: bool) -> void: map.build_mesh())
	mover.call("open", Vector3.ZERO)
	await ticks(180)
	expect(not is_instance_valid(mover), "new nodes")


func test_brush_entities_may_be_flat() -> void:
	var map: GoldSrcBSP = loaded_map()
	map.flat_brush_entities = true
	map.debug_occluders = true
	map.build_mesh()
	var gate: Node = map.find_child("func_door_gate_*", false, false)
	expect(gate is AnimatableBody3D and gate.has_node("Volume") and not gate.has_node("Body"), "a flat door")


func test_a_wad_that_is_added_gives_a_map_its_textures() -> void:
	var wad: GoldSrcWAD = GoldSrcWAD.new()
	expect_equal(wad.load_wad(SAMPLE + "cloister.wad"), OK)
	expect_equal(wad.get_texture_count(), wad.get_texture_names().size())
	expect(wad.has_texture("{GRATE") and wad.get_texture("{grate") == wad.get_texture("{Grate"), "one grate")
	expect(wad.get_texture("{grate").get_image().detect_alpha() != Image.ALPHA_NONE, "holes")
	var map: GoldSrcBSP = GoldSrcBSP.new()
	root.add_child(map)
	map.load_bsp_from_data(FileAccess.get_file_as_bytes(MAP))
	map.add_wad(wad)
	expect(map.get_texture("ashlar") != null, "the WAD's texture")


func test_a_model_and_a_sprite_tell_what_they_hold() -> void:
	var model: GoldSrcMDL = GoldSrcMDL.new()
	root.add_child(model)
	expect_equal(model.load_mdl(SAMPLE + "MODELS\\Pennant.mdl"), OK)
	expect_equal([model.get_bone_count(), model.get_sequence_name(0), model.get_sequence_fps(0)], [7, "wave", 15.0])
	var sprite: GoldSrcSPR = GoldSrcSPR.new()
	expect_equal(sprite.load_spr(SAMPLE + "sprites/halo.spr"), OK)
	expect_equal([sprite.get_frame_count(), sprite.get_type(), sprite.get_texture_format()], [4, 2, 1])
	expect_equal(sprite.get_frame_origin(0), Vector2i(-32, 32))


func test_a_bad_file_gives_the_readers_message() -> void:
	var map: GoldSrcBSP = loaded_map()
	Engine.print_error_messages = false
	var statuses: Array = [map.load_bsp("res://gone.bsp"), map.build_mesh(), map.load_bsp(SAMPLE + "cloister.wad")]
	Engine.print_error_messages = true
	expect_equal(statuses, [ERR_FILE_CANT_OPEN, ERR_FILE_CANT_OPEN, ERR_FILE_UNRECOGNIZED])
	expect(map.get_error_message().contains("WAD"), map.get_error_message())
	expect_equal(map.get_child_count(), 0)


func test_the_manager_and_the_culler_see_what_the_map_sees() -> void:
	var map: GoldSrcBSP = loaded_map()
	var scene: Node3D = open(MAP)
	var manager: VisibilityManager = VisibilityManager.new()
	root.add_child(manager)
	var blob: PackedByteArray = scene.get_meta("pvs_data")
	expect_equal(manager.setup_from_data(blob, 0.025), map.get_leaf_count())
	var observer: int = manager.add_observer(1, Vector3.ZERO)
	for place: Vector3 in [at(150, -372, 40), at(-600, 128, 40), at(0, 500, 80)]:
		manager.update_observer_position(observer, place)
		var leaf: int = map.point_to_leaf(place)
		var seen: PackedInt32Array = map.get_leaf_pvs(leaf)
		expect_equal(manager.get_observer_leaf(observer), leaf)
		expect_equal(scene.get_node("PvsCuller").call("leaf_at", place), leaf)
		var by_script: PackedInt32Array = scene.get_node("PvsCuller").call("leaves_seen_from", leaf)
		for other: int in range(1, map.get_leaf_count()):
			expect_equal(manager.is_leaf_visible_to_observer(other, observer), other in seen)
			expect_equal(other in by_script, other in seen)
		expect(manager.is_entity_visible_to_observer(manager.register_entity(AABB(place, Vector3.ONE)), observer), "itself")
	manager.teardown()
	expect(not manager.is_ready(), "torn down")
