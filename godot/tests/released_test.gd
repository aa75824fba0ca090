extends "walker.gd"
## What users saved with a released add-on: see godot/released/README.md.

const RELEASE: String = "res://793a357/"


## A line for each node, and for each property that the scene stores for it and that it now lacks.
func losses_of(path: String) -> PackedStringArray:
	var scene: PackedScene = load(path)
	var state: SceneState = scene.get_state()
	var top: Node = scene.instantiate()
	var losses: PackedStringArray = []
	for index: int in state.get_node_count():
		var node: Node = top.get_node_or_null(state.get_node_path(index))
		for property: int in state.get_node_property_count(index) if node else 0:
			var key: StringName = state.get_node_property_name(index, property)
			if node.get(key) == null and state.get_node_property_value(index, property) != null:
				losses.append("%s %s" % [state.get_node_path(index), key])
		if not node:
			losses.append(str(state.get_node_path(index)))
	for mesh: GeometryInstance3D in all_of("GeometryInstance3D", top):
		var material: ShaderMaterial = mesh.call("get_active_material", 0) if mesh is MeshInstance3D else mesh.material_override
		expect(material.shader != null, mesh.name)
	top.free()
	return losses


func test_saved_scenes_open_whole() -> void:
	for file: String in ["converted.scn", "model.scn", "game.tscn"]:
		expect_equal(losses_of(RELEASE + file), PackedStringArray())


func test_a_converted_map_is_played() -> void:
	var gate: Node3D = entity(put(-214, 204, 0, 180, RELEASE + "converted.scn"), "func_door_gate_*")
	await walk(0.2, 0.0)
	_player.use()
	await walk(2.0, 0.0)
	expect_near(gate.position.y / 0.025, 112.0, 2.1)
	_player.place_at(Transform3D(Basis(), at(220, -220, 45)))
	await walk(4.0, 0.0)
	expect_near(feet().z, 128.0)


func test_a_users_scene_keeps_its_paths_and_its_models_turn_when_its_files_are_imported_again() -> void:
	var game: Node3D = open(RELEASE + "game.tscn")
	_player = game.get_node("Player")
	await ticks(20)
	expect(game.has_node("Map/Level") and _player.is_grounded(), "a new import, which is played")
	expect_equal(game.get_node("Map/env_sprite_3").get("visible"), false)
	var skeleton: Node3D = game.get_node("Pennant/Skeleton3D")
	expect(skeleton.global_basis.x.is_equal_approx(Vector3.FORWARD), skeleton.global_basis)
