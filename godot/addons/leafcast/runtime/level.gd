@tool
extends Node
## Stores a map's level data, and answers questions about its light, textures and entities.
##
## A [code]LeafcastSession[/code] plays the map from this data. Positions are global unless a method says
## otherwise.

## The group of all Level nodes in the tree.
const GROUP: StringName = &"leafcast_levels"
## The group of the models' Look nodes, which take their light from a level.
const LIT_GROUP: StringName = &"leafcast_lit"

## The tables of a [code].leaf[/code] file, without the textures and sounds that the map's nodes hold.
@export_storage var data: PackedByteArray
@export_storage var sounds: Array
@export_storage var fog: ImageTexture
@export_storage var source: String
@export_storage var unit: float = 0.025
@export_storage var nearest_filter: bool = false
@export_storage var bounds: AABB

## Light probes, which light models when there is no native library. The map is divided into vertical columns of
## this width, with a probe on each floor of a column. [code]probe_cells[/code] has each probe's column as 65536
## * X + Z, sorted by column and then by height. [code]probe_lights[/code] has 16 bytes a probe, which encode
## the model shader's [code]level_light[/code].
@export_storage var probe_cell: float = 1.0
@export_storage var probe_cells: PackedInt32Array
@export_storage var probe_heights: PackedFloat32Array
@export_storage var probe_lights: PackedByteArray

var _native: RefCounted
var _has_looked_for_native: bool = false


func _enter_tree() -> void:
	add_to_group(GROUP)
	_tell_the_lit()


func _exit_tree() -> void:
	remove_from_group(GROUP)
	_tell_the_lit()


## Returns the map's root node.
func get_map() -> Node3D:
	return get_parent()


## Returns the distance from [param place] to the map's bounding box, or 0 inside it.
func distance_to(place: Vector3) -> float:
	var own: Vector3 = get_map().to_local(place)
	return own.distance_to(own.clamp(bounds.position, bounds.end))


## Returns the nodes of the entities with that [code]targetname[/code].
func find_entities(targetname: String) -> Array[Node]:
	return get_map().get_children().filter(
		func(node: Node) -> bool:
			var keys: Dictionary = node.get_meta("entity", {})
			return keys.get("targetname") == targetname
	)


## Returns the map's light at [param place], as a factor for sRGB colours.
func light_at(place: Vector3) -> Color:
	var light: Vector4 = model_light_at(get_map().to_local(place)).x
	return Color(light.x * light.w, light.y * light.w, light.z * light.w)


## Returns the name of the texture at [param hit], a result of [code]intersect_ray()[/code]. The name is empty
## if the ray hit no face of this map. This needs the native library.
func texture_at(hit: Dictionary) -> String:
	var body: Node3D = hit.get("collider")
	if not body or not body.has_meta("bsp_model") or not get_map().is_ancestor_of(body):
		return ""
	if not _has_native():
		push_error("texture_at() needs leafcast's native library")
		return ""
	var place: Vector3 = hit["position"]
	var normal: Vector3 = hit["normal"]
	var own_normal: Vector3 = (normal * body.global_basis).normalized()
	return _native.call("texture_at", body.to_local(place), own_normal, body.get_meta("bsp_model"))


## Returns the model shader's [code]level_light[/code] for a model at [param place], which is in the map's local
## space.
func model_light_at(place: Vector3) -> Projection:
	if not _has_native():
		return _probe_near(place)
	var styles: Node = get_node_or_null("../LightStyles")
	var image: Image = styles.get("image") if styles else null
	return _native.call("model_light_at", place, image.get_data().to_float32_array() if image else PackedFloat32Array())


## Returns whether [method model_light_at] is constant at [param place], which is in the map's local space. It
## is not where a light flickers or can be switched.
func is_light_steady_at(place: Vector3) -> bool:
	return not _has_native() or _native.call("is_light_steady_at", place)


func _has_native() -> bool:
	# The native object loses its level when the library is reloaded.
	var is_emptied: bool = _native != null and not _native.call("is_loaded")
	if (is_emptied or not _has_looked_for_native) and ClassDB.class_exists(&"LeafcastLevel"):
		_native = ClassDB.instantiate(&"LeafcastLevel")
		if _native.call("load_data", data, unit) != OK:
			_native = null
	_has_looked_for_native = true
	return _native != null


## Returns true if light is traced by the native library, and false if it comes from the stored probes.
func is_light_exact() -> bool:
	return ClassDB.class_exists(&"LeafcastLevel")


func _probe_near(place: Vector3) -> Projection:
	var column: int = floori(place.x / probe_cell) * 65536 + floori(place.z / probe_cell)
	for aside: int in [0, 1, -1, 65536, -65536]:
		var found: int = -1
		var at: int = probe_cells.bsearch(column + aside)
		while at < probe_cells.size() and probe_cells[at] == column + aside and probe_heights[at] < place.y + 24.0 * unit:
			found = at
			at += 1
		if found >= 0:
			return Projection(_probe_row(found, 0), _probe_row(found, 1) - Vector4(1, 1, 1, 0), _probe_row(found, 2), _probe_row(found, 3))
	return Projection(Vector4.ZERO, Vector4.ZERO, Vector4.ZERO, Vector4.ZERO)


func _probe_row(probe: int, row: int) -> Vector4:
	var at: int = 16 * probe + 4 * row
	return Vector4(probe_lights[at], probe_lights[at + 1], probe_lights[at + 2], probe_lights[at + 3]) / 127.0


func _tell_the_lit() -> void:
	get_tree().call_group_flags(SceneTree.GROUP_CALL_DEFERRED, LIT_GROUP, "find_level")
