extends "checks.gd"
## The demo's pack for a system that has no native library.


func test_a_map_opens_and_collides_without_the_library() -> void:
	expect(not ClassDB.class_exists(&"GoldSrcBSP"), "no library")
	open("res://maps/cloister.bsp")
	await ticks(2)
	var floor_point: Vector3 = ray(at(150, -372, 36), at(150, -372, -36)).get("position", Vector3.INF)
	expect(floor_point.distance_to(at(150, -372, 0)) < 0.01, floor_point)
