extends "checks.gd"
## Pictures of the sample from its start, at its first moment. It needs a window of 320x240.


func _init() -> void:
	Engine.time_scale = 0.0


func add_camera(place: Vector3 = at(150, -372, 68), pitch: float = -9.0, yaw: float = 104.0) -> void:
	var camera: Camera3D = Camera3D.new()
	camera.keep_aspect = Camera3D.KEEP_WIDTH
	camera.fov = 90.0
	camera.position = place
	camera.rotation_degrees = Vector3(-pitch, yaw + 90.0, 0.0)
	root.add_child(camera)
	camera.make_current()


func picture() -> Image:
	for frame: int in 3:
		await RenderingServer.frame_post_draw
	var image: Image = root.get_texture().get_image()
	image.convert(Image.FORMAT_RGB8)
	return image


func brightness_of(image: Image) -> float:
	var sum: float = 0.0
	for value: int in image.get_data():
		sum += value
	return sum / image.get_data().size()


func expect_alike(found: Image, wanted: Image, decibels: float) -> void:
	var ratio: float = found.compute_image_metrics(wanted, false)["peak_snr"]
	expect(ratio >= decibels, "pictures within %s dB, not %s" % [decibels, ratio])


func test_models_sprites_and_decals_look_as_leafcast_draws_them() -> void:
	open(MAP)
	add_camera()
	var found: Image = await picture()
	var wanted: Image = Image.new()
	wanted.load_png_from_buffer(FileAccess.get_file_as_bytes("res://wanted.png"))
	expect_alike(found, wanted, 33.0)


func test_a_torch_adds_to_the_lightmaps() -> void:
	open(MAP)
	add_camera()
	var before: float = brightness_of(await picture())
	var torch: OmniLight3D = OmniLight3D.new()
	torch.position = at(140, -240, 60)
	torch.light_energy = 4.0
	root.add_child(torch)
	expect(brightness_of(await picture()) > before + 5.0, "a brighter picture")


func test_a_style_changes_the_picture_alike_with_the_shader_and_without() -> void:
	add_camera()
	var pictures: Array[Image] = []
	for by_shader: bool in [true, false]:
		var map: GoldSrcBSP = GoldSrcBSP.new()
		root.add_child(map)
		map.shader_lightstyles = by_shader
		map.load_bsp(MAP)
		map.build_mesh()
		var before: float = brightness_of(await picture())
		map.set_lightstyle(0, 0.3)
		pictures.append(await picture())
		expect(brightness_of(pictures[-1]) < before - 10.0, "a darker picture")
		map.free()
	expect_alike(pictures[0], pictures[1], 45.0)


func test_culling_saves_draws_and_changes_nothing() -> void:
	var map: Node3D = open(MAP)
	var saved: int = 0
	for yaw: float in [0.0, 90.0, 180.0, 270.0]:
		add_camera(at(-100, 600, 88), -50.0, yaw)
		var pictures: Array[Image] = []
		for culls: bool in [true, false]:
			map.get_node("PvsCuller").set("enabled", culls)
			pictures.append(await picture())
			var draws: int = RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_OBJECTS_IN_FRAME)
			saved += -draws if culls else draws
		expect_alike(pictures[0], pictures[1], 60.0)
	expect(saved > 0, "fewer draws")


func test_a_spawned_model_is_lit_as_the_map_would_light_it() -> void:
	add_camera(at(-570, 128, 50), 30.0, 180.0)
	open(MAP)
	var scarab: Node3D = open("res://games/sample/models/scarab.mdl")
	scarab.position = at(-630, 128, 0)
	scarab.rotation_degrees.y = 90.0 + 45.0
	var found: Image = await picture()
	var wanted: Image = Image.new()
	wanted.load_png_from_buffer(FileAccess.get_file_as_bytes("res://scarab.png"))
	expect_alike(found, wanted, 36.0)
	scarab.get_node("Look").set("takes_level_light", false)
	expect((await picture()).compute_image_metrics(found, false)["peak_snr"] < 40.0, "another picture without")


func test_a_users_material_takes_the_maps_light() -> void:
	open("res://games/sample/maps/dressed.bsp")
	add_camera(at(150, -372, 68), 89.0)
	var paving: Color = (await picture()).get_pixel(160, 120)
	expect(paving.r > 0.2 and paving.g < 0.05, paving)
