extends SceneTree
## Runs each method whose name starts with `test_`. A failure is an error in the log.


func _initialize() -> void:
	await process_frame
	var only: PackedStringArray = OS.get_cmdline_user_args()
	for method: Dictionary in get_method_list():
		var test: String = method["name"]
		if test.begins_with("test_") and (only.is_empty() or test in only):
			await call(test)
			for child: Node in root.get_children():
				child.free()
			print("ran ", test)
	# Sounds are let go a moment after their players.
	OS.delay_msec(200)
	for frame: int in 3:
		await process_frame
	quit()


func expect(holds: Variant, what: Variant) -> void:
	if not holds:
		push_error("expected: %s" % str(what))


func expect_equal(found: Variant, wanted: Variant) -> void:
	expect(typeof(found) == typeof(wanted) and found == wanted, "%s, but found %s" % [wanted, found])


func ticks(count: int) -> void:
	for tick: int in count:
		await physics_frame


## An imported file, in the tree.
func open(path: String) -> Node3D:
	var scene: PackedScene = load(path)
	var node: Node3D = scene.instantiate()
	root.add_child(node)
	return node


func all_of(type: String, below: Node) -> Array[Node]:
	return below.find_children("*", type, true, false)


## A point of a map, in Godot.
func at(x: float, y: float, z: float) -> Vector3:
	return Vector3(-x, z, y) * 0.025


func files_below(folder: String, extension: String) -> PackedStringArray:
	var paths: PackedStringArray = []
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() == extension:
			paths.append(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		paths += files_below(folder.path_join(inner), extension)
	return paths
