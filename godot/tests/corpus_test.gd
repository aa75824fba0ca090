extends "checks.gd"
## Real files, once they are imported.

const Player = preload("res://addons/leafcast/runtime/player.gd")
const GAMES: String = "res://games/"
const WALKED: PackedStringArray = [
	"wizardwars/maps/ww_keep.bsp",
	"nzp/maps/ndu.bsp",
	"hhdeath/maps/hd_shroom.bsp",
	"hhdeath/maps/hd_house.bsp",
	"vampireslayer/maps/vs_revenant.bsp",
	"esf/maps/esf_city.bsp",
	"librequake/maps/e1m1.bsp",
]

## The counts that an independent parser found in each file.
var _facts: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://FACTS.json"))


func expect_count(path: String, key: String, found: int) -> void:
	var facts: Dictionary = _facts.get(path.trim_prefix(GAMES), {})
	expect(not facts.has(key) or facts[key] == found, "%s to have %s %s, not %d" % [path, facts.get(key), key, found])


func test_every_map_has_a_node_for_each_entity_and_runs() -> void:
	var paths: PackedStringArray = files_below(GAMES, "bsp")
	expect(paths.size() > 50, "the corpus")
	for path: String in paths:
		var map: Node3D = open(path)
		var session: LeafcastSession = LeafcastSession.new()
		session.map = map
		map.add_child(session)
		await ticks(10)
		expect(map.has_node("Playing"), "%s to run" % path)
		var entities: Array[Node] = map.get_children().filter(func(node: Node) -> bool: return node.has_meta("entity"))
		expect_count(path, "entities", entities.size())
		map.free()


func test_every_model_has_its_bones_and_plays_each_sequence() -> void:
	for path: String in files_below(GAMES, "mdl"):
		var model: Node3D = open(path)
		if not model.has_meta("companion"):
			var player: AnimationPlayer = model.get_node("AnimationPlayer")
			var sequences: int = 0
			for animation: String in player.get_animation_list():
				sequences += 0 if animation.contains(" blend") or animation == "RESET" else 1
				player.play(animation)
				player.advance(0.1)
			var skeleton: Skeleton3D = model.get_node_or_null("Skeleton3D")
			# A Quake model's file has only frames, which leafcast groups by their names.
			expect_count(path, "sequences", sequences if skeleton else 0)
			expect_count(path, "bones", skeleton.get_bone_count() if skeleton else 0)
			expect_dressable(model)
		model.free()


func expect_dressable(model: Node3D) -> void:
	model.get_node("Wardrobe").call("set_skin", 1)
	model.get_node("Wardrobe").call("set_body", 0, 1)
	for mesh: MeshInstance3D in all_of("MeshInstance3D", model):
		var skins: Array = mesh.get_meta("skin_materials")
		var choice: Vector2i = mesh.get_meta("body_choice")
		expect(mesh.get_active_material(0) == skins[mini(1, skins.size() - 1)], "the second skin")
		expect_equal(mesh.visible, choice.y == (1 if choice.x == 0 else 0))


func test_every_sprite_and_wad_opens() -> void:
	for path: String in files_below(GAMES, "spr"):
		var sprite: Sprite3D = open(path)
		await ticks(10)
		expect(sprite.texture in sprite.get_meta("tex_anim_frames"), path)
		sprite.free()
	for path: String in files_below(GAMES, "wad"):
		expect(load(path) != null, path)


## Four seconds in each of eight directions, from up to three starts, with jumps.
func test_players_walk_without_entering_solid() -> void:
	for name: String in WALKED:
		var judge: GoldSrcBSP = GoldSrcBSP.new()
		Engine.print_error_messages = false
		judge.load_bsp(GAMES + name)
		judge.get_leaf_count()
		Engine.print_error_messages = true
		var map: Node3D = open(GAMES + name)
		var starts: Array = map.get_meta("player_starts")
		var farthest: float = 0.0
		for start: Transform3D in starts.slice(0, 3):
			for turn: int in 8:
				var player: Player = walker(map, start.rotated_local(Vector3.UP, turn * TAU / 8.0))
				farthest = maxf(farthest, walk(player, judge, name))
				player.free()
		expect(farthest > 200.0 * 0.025, "%s: a long walk, not %s" % [name, farthest])
		await process_frame
		map.free()
		judge.free()


func walker(map: Node3D, start: Transform3D) -> Player:
	var player: Player = Player.new()
	player.map = map
	player.reads_input = false
	root.add_child(player)
	player.place_at(start)
	return player


func walk(player: Player, judge: GoldSrcBSP, name: String) -> float:
	var session: LeafcastSession = player.session
	var start: Vector3 = player.position
	var farthest: float = 0.0
	session.wish = Vector2(0.0, 1.0)
	for tick: int in 240:
		session.wants_to_jump = tick % 100 == 99
		session.step()
		if judge.is_in_hull(player.position, 1):
			expect(false, "%s: open space at %s, tick %d" % [name, player.position / 0.025, tick])
			return INF
		farthest = maxf(farthest, (player.position - start).slide(Vector3.UP).length())
	return farthest
