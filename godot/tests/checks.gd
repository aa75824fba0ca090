extends SceneTree
## Runs each method whose name starts with `test_`. A failure is an error in the log.

const SAMPLE: String = "res://games/sample/"
const MAP: String = SAMPLE + "maps/cloister.bsp"


func _initialize() -> void:
	await process_frame
	var only: PackedStringArray = OS.get_cmdline_user_args()
	for method: Dictionary in get_method_list():
		var test: String = method["name"]
		if test.begins_with("test_") and (only.is_empty() or test in only):
			await call(test)
			await process_frame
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


func expect_near(found: float, wanted: float, margin: float = 1.0) -> void:
	expect(absf(found - wanted) <= margin, "%s, but found %s" % [wanted, found])


func entity(map: Node, pattern: String) -> Node3D:
	return map.find_child(pattern, false, false)


func ticks(count: int) -> void:
	for tick: int in count:
		await physics_frame


## Instantiates an imported file, and adds it to the tree.
func open(path: String) -> Node3D:
	var scene: PackedScene = load(path)
	var node: Node3D = scene.instantiate()
	root.add_child(node)
	return node


func all_of(type: String, below: Node) -> Array[Node]:
	return below.find_children("*", type, true, false)


## Converts a point from the map's units and axes to Godot's.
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


## Adds a body to the tree, with a box of that size; or, for a size of zero, a capsule 1 m wide and 2 m high.
func add_body(body: PhysicsBody3D, size: Vector3, place: Vector3) -> PhysicsBody3D:
	var shape: CollisionShape3D = CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	if size != Vector3.ZERO:
		shape.shape = BoxShape3D.new()
		shape.shape.set("size", size)
	body.add_child(shape)
	body.position = place
	root.add_child(body)
	return body


func ray(from: Vector3, to: Vector3, mask: int = 0xffffffff) -> Dictionary:
	return root.world_3d.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to, mask))
