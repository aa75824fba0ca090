extends RefCounted
## Finds, loads and swaps maps for a [code]LeafcastSession[/code].

const SESSION: StringName = &"LeafcastSession"
## The extensions that the next level's file may have, in the order in which they are tried.
const EXTENSIONS: PackedStringArray = ["tscn", "scn", "bsp", "map", "jmf", "rmf"]


## Returns [param node] if it is a map, or else the first map among its descendants, or null.
static func map_in(node: Node) -> Node3D:
	if node.has_meta("player_starts"):
		return node as Node3D
	for child: Node in node.get_children():
		var map: Node3D = map_in(child)
		if map:
			return map
	return null


## Returns a map's name in lower case, with no folder or extension.
static func name_of(map: Node3D) -> String:
	var source: String = _source_of(map)
	if source.get_basename().get_extension().to_lower() in EXTENSIONS:
		source = source.get_basename()
	return (str(map.name) if source.is_empty() else source.get_file().get_basename()).to_lower()


## Returns the session that runs [param map]. If there is none, it starts one without a player.
static func session_of(map: Node3D) -> Node:
	var running: Node = _running(map)
	if running or not map.is_inside_tree():
		return running
	var session: Node = new_session()
	if session:
		session.set_meta("_stands_in", true)
		session.set("map", map)
		map.add_child(session, false, Node.INTERNAL_MODE_BACK)
	return session


## Returns a new [code]LeafcastSession[/code]. Without the native library, it logs an error and returns null.
static func new_session() -> Node:
	if ClassDB.class_exists(SESSION):
		return ClassDB.instantiate(SESSION)
	push_error("Playing a map needs leafcast's native library, which is not loaded")
	return null


## Gives [param session] control of the map's nodes. Returns false if another session has it, unless that is one
## which [method session_of] started; such a session is freed.
static func claim(map: Node3D, session: Node) -> bool:
	var running: Node = _running(map)
	if running and running != session:
		if not running.has_meta("_stands_in"):
			return false
		running.set("map", null)
		running.queue_free()
	map.set_meta("_session", session.get_instance_id())
	return true


## Loads the map called [param name], and returns it outside the tree, or null. It looks beside the scene that
## [param last] is an instance of, and then beside the file of the map in [param last].
static func open(name: String, last: Node3D) -> Node3D:
	var map: Node3D = map_in(last)
	if map.is_class("GoldSrcBSP"):
		return _build(_beside(_source_of(map), name, ["bsp"]), map)
	for known: String in [last.scene_file_path, map.scene_file_path, _source_of(map)]:
		var kinds: PackedStringArray = EXTENSIONS.duplicate()
		kinds.insert(0, known.get_extension().to_lower())
		var path: String = _beside(known, name, kinds)
		var scene: PackedScene = load(path) if ResourceLoader.exists(path) else null
		if scene and ClassDB.is_parent_class(_class_of_root(scene), &"Node3D"):
			return scene.instantiate()
	return null


## Puts [param next] in the place of [param last], and frees [param last]. Nodes of [param kept] that are below
## [param last] move to [param next].
static func replace(last: Node3D, next: Node3D, kept: Array) -> void:
	var parent: Node = last.get_parent()
	var tree: SceneTree = last.get_tree()
	var was_current: bool = tree.current_scene == last
	next.transform = last.transform
	last.add_sibling(next, true)
	for node: Node in kept:
		if node and last.is_ancestor_of(node):
			node.reparent(next)
	parent.remove_child(last)
	last.queue_free()
	if was_current:
		tree.current_scene = next


static func _class_of_root(scene: PackedScene) -> StringName:
	var state: SceneState = scene.get_state()
	var inherited: PackedScene = state.get_node_instance(0)
	return _class_of_root(inherited) if inherited else state.get_node_type(0)


static func _running(map: Node3D) -> Node:
	var id: int = map.get_meta("_session", 0)
	return instance_from_id(id)


static func _source_of(map: Node3D) -> String:
	return map.get_node("Level").get("source") if map.has_node("Level") else map.scene_file_path


## Returns the path of the file [param name] in the folder of [param known], ignoring case; or an empty string.
## An exported game lists a file with [code].import[/code] or [code].remap[/code] after its name.
static func _beside(known: String, name: String, kinds: PackedStringArray) -> String:
	if known.is_empty() or not DirAccess.dir_exists_absolute(known.get_base_dir()):
		return ""
	var files: PackedStringArray = DirAccess.get_files_at(known.get_base_dir())
	for kind: String in kinds:
		for file: String in files:
			var own: String = file.trim_suffix(".import").trim_suffix(".remap")
			if own.to_lower() == "%s.%s" % [name, kind]:
				return known.get_base_dir().path_join(own)
	return ""


static func _build(path: String, like: Node3D) -> Node3D:
	if path.is_empty():
		return null
	var map: Node3D = ClassDB.instantiate(&"GoldSrcBSP")
	map.name = path.get_file().get_basename()
	for property: Dictionary in ClassDB.class_get_property_list(&"GoldSrcBSP", true):
		var option: StringName = property["name"]
		map.set(option, like.get(option))
	if map.call("load_bsp", path) == OK and map.call("build_mesh") == OK:
		return map
	map.free()
	return null
