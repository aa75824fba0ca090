extends "checks.gd"
## Takes the add-on's player through each of res://walks/NAME.txt, which `leafcast play` took to NAME.json.

const Player = preload("res://addons/leafcast/runtime/player.gd")

var _player: Player
var _session: LeafcastSession
var _events: Array[Array] = []
var _save: PackedByteArray


func test_a_recorded_walk_has_the_events_and_the_end_that_the_command_gives() -> void:
	var walks: PackedStringArray = files_below("res://walks", "txt")
	expect(not walks.is_empty(), "walks")
	for walk: String in walks:
		var wanted: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(walk.get_basename() + ".json"))
		await start(FileAccess.get_file_as_string(walk.get_basename() + ".first").strip_edges())
		for line: String in FileAccess.get_file_as_string(walk).split("\n", false):
			await take(line.split(" "))
		compare(walk, wanted)
		_player.map.free()
		_player.free()


func start(path: String) -> void:
	_events.clear()
	_player = Player.new()
	_player.map = open(path)
	_player.reads_input = false
	_player.use_shoots = true
	_session = _player.session
	_session.event.connect(
		func(kind: String, node: Node3D) -> void:
			var number: int = node.get_meta("entity_number") if node else -1
			_events.append([_session.get_map_name(), kind, number, _session.get_time()])
	)
	# So that no step is taken before the first keys are down.
	await physics_frame
	root.add_child(_player)


func take(words: PackedStringArray) -> void:
	match words[0]:
		"face":
			_player.camera.rotation_degrees = Vector3(-float(words[1]), float(words[2]) + 90.0, 0.0)
		"save":
			_save = _session.save()
		"load":
			_session.restore(_save)
		"hold", "wait":
			_player.wish = Vector2(int("right" in words) - int("left" in words), int("forward" in words) - int("back" in words))
			_player.wants_to_jump = "jump" in words
			_player.wants_to_crouch = "crouch" in words
			_player.wants_to_use = "use" in words
			_session.release_keys()
			for step: int in maxi(roundi(float(words[-1]) * 60.0), 1):
				await _session.stepped
			# The next keys go down between two steps, as a player's do.
			await physics_frame
		_:
			expect(words[0] == "//", words)


func compare(walk: String, wanted: Dictionary) -> void:
	var events: Array = wanted["events"]
	expect_equal(_events.size(), events.size())
	for index: int in mini(events.size(), _events.size()):
		var event: Dictionary = events[index]
		var found: Array = _events[index]
		var time: float = event["time"] - found[3]
		# What happens as a level starts is told with its first step.
		if found[0] != event["map"] or found[1] != event["kind"] or found[2] != event.get("entity", -1) or absf(time) > (0.02 if event["time"] == 0.0 else 0.001):
			expect(false, "%s: %s, not %s" % [walk, event, found])
			return
	var end: Array = wanted["origin"]
	var numbers: PackedFloat32Array = PackedFloat32Array(end)
	var miss: float = _player.global_position.distance_to(at(numbers[0], numbers[1], numbers[2])) / 0.025
	expect(miss < 0.002 and _session.get_map_name() == wanted["map"], "%s to end at %s, not %s off" % [walk, end, miss])
	print("%s: %d events, and an end %.4f units off" % [walk, events.size(), miss])
