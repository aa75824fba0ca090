@tool
extends Node3D
## Lights its parent, a model, with the light of the map that it is in, wherever it moves.
##
## If a map placed the model, this also applies the skin, body, pose and render mode in its
## [code]placement[/code] metadata.

const Level = preload("level.gd")
const SHADERS: Dictionary = {
	"opaque": preload("../shaders/model_opaque.gdshader"),
	"masked": preload("../shaders/model_masked.gdshader"),
	"blended": preload("../shaders/model_blended.gdshader"),
	"added": preload("../shaders/model_added.gdshader"),
}
const MAP_RENDER_LAYER: int = 1 << 1
const SECONDS_A_FLICKER: float = 0.1

## If false, only Godot's lights light the model.
@export var takes_level_light: bool = true:
	set(takes):
		takes_level_light = takes
		if is_node_ready():
			find_level()
## The name of each sequence's animation, by the sequence's index.
@export_storage var sequences: PackedStringArray

var _level: Level
## The instance ID of the level, which can still be compared after the level is freed.
var _level_id: int = 0
var _placement: Dictionary = {}
## The model's first position, in the map's local space.
var _home: Vector3 = Vector3.INF
## This model's copy of each material. The copies go straight to the RenderingServer, so they are never saved.
var _copies: Dictionary = {}
var _light: Projection
var _light_age: float = 0.0

@onready var _model: Node3D = get_parent()


func _ready() -> void:
	add_to_group(Level.LIT_GROUP)
	set_notify_transform(true)
	var placement: Dictionary = _model.get_meta("placement", {})
	if not placement.is_empty():
		for mesh: MeshInstance3D in _meshes():
			mesh.layers = MAP_RENDER_LAYER
		apply(placement)
	find_level()


## Takes the copied materials off the meshes, since the copies may be freed first.
func _exit_tree() -> void:
	_take(null)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED and is_node_ready():
		find_level()


func _process(delta: float) -> void:
	_light_age += delta
	if _light_age >= SECONDS_A_FLICKER and is_instance_valid(_level) and _level.is_inside_tree():
		_relight()


## Changes the model's state. [param changes] holds any of these groups of keys, each group whole:
## [code]skin[/code], [code]bodies[/code] and [code]controllers[/code]; [code]sequence[/code],
## [code]first_blend[/code], [code]part[/code] and [code]rate[/code]; [code]blend[/code], [code]amount[/code]
## and [code]lit[/code].
func apply(changes: Dictionary) -> void:
	_placement.merge(changes, true)
	if changes.has("skin"):
		var wardrobe: Node = _model.get_node("Wardrobe")
		wardrobe.set("skin", changes["skin"])
		wardrobe.set("bodies", changes["bodies"])
		if _model.has_node("Skeleton3D/Controllers"):
			_model.get_node("Skeleton3D/Controllers").set("inputs", changes["controllers"])
	if changes.has("sequence"):
		_pose()
	if changes.has("blend"):
		redress()


## Applies the map's light to the meshes' current materials. Call it after giving a mesh another material.
func redress() -> void:
	if not _model:
		return
	var is_in_level: bool = is_instance_valid(_level)
	for mesh: MeshInstance3D in _meshes():
		var chosen: Material = mesh.get_surface_override_material(0)
		var own: ShaderMaterial = (chosen if chosen else mesh.mesh.surface_get_material(0)) as ShaderMaterial
		var blend: String = _blend_of(own)
		if is_in_level and not blend.is_empty():
			chosen = _copy_of(own, blend)
		RenderingServer.instance_set_surface_override_material(mesh.get_instance(), 0, chosen.get_rid() if chosen else RID())


## Finds the map that the model is in or nearest to, and takes its light. It runs whenever the model moves.
func find_level() -> void:
	if not is_inside_tree():
		return
	var nearest: Level = null
	var least: float = INF
	for level: Level in get_tree().get_nodes_in_group(Level.GROUP) if takes_level_light else []:
		var map: Node3D = level.get_map()
		var distance: float = -1.0 if map.is_ancestor_of(self) else level.distance_to(global_position)
		if distance < least and map.get_world_3d() == get_world_3d() and not level.is_queued_for_deletion():
			least = distance
			nearest = level
	_take(nearest)
	if nearest:
		_relight()


func _take(level: Level) -> void:
	set_process(false)
	var id: int = level.get_instance_id() if level else 0
	if id != _level_id:
		_level_id = id
		_level = level
		redress()


func _relight() -> void:
	var map: Node3D = _level.get_map()
	var place: Vector3 = map.to_local(global_position)
	if not _home.is_finite():
		_home = place
	var light: Projection
	var is_steady: bool = true
	var is_at_home: bool = _placement.has("light") and place.distance_to(_home) < _level.unit
	if is_at_home and (_placement["is_steady"] or not _level.is_light_exact()):
		light = _placement["light"]
	else:
		light = _level.model_light_at(place)
		is_steady = _level.is_light_steady_at(place)
	set_process(not is_steady and not Engine.is_editor_hint())
	_light_age = 0.0
	var way: Vector3 = (map.global_basis * Vector3(light.y.x, light.y.y, light.y.z)).normalized()
	light.y = Vector4(way.x, way.y, way.z, light.y.w)
	if light != _light:
		_light = light
		for copy: ShaderMaterial in _copies.values():
			copy.set_shader_parameter("level_light", light)


## Returns the key of [constant SHADERS] that a material needs, or an empty string if it is not the add-on's.
func _blend_of(material: ShaderMaterial) -> String:
	var file: String = material.shader.resource_path.get_file().get_basename() if material and material.shader else ""
	var own: String = file.trim_prefix("free_").trim_prefix("model_")
	if own == file or not SHADERS.has(own):
		return ""
	var asked: String = _placement.get("blend", "")
	return own if asked.is_empty() or own == "added" else asked


func _copy_of(material: ShaderMaterial, blend: String) -> ShaderMaterial:
	if not _copies.has(material):
		_copies[material] = material.duplicate()
	var copy: ShaderMaterial = _copies[material]
	var is_plain: bool = str(_placement.get("blend", "")).is_empty()
	var amount: float = 1.0 if is_plain else _placement["amount"]
	if copy.shader != SHADERS[blend]:
		copy.shader = SHADERS[blend]
	copy.set_shader_parameter("tint", Vector4(1.0, 1.0, 1.0, amount))
	copy.set_shader_parameter("takes_level_light", _placement.get("lit", true))
	copy.set_shader_parameter("level_light", _light)
	copy.set_shader_parameter("unit", _level.unit)
	copy.set_shader_parameter("fog_texture", _level.fog)
	if _level.nearest_filter:
		copy.set_shader_parameter("nearest", true)
	return copy


func _pose() -> void:
	var player: AnimationPlayer = _model.get_node("AnimationPlayer")
	var sequence: int = _placement["sequence"]
	var animation: String = sequences[sequence] if sequence < sequences.size() else ""
	if _placement["first_blend"] and player.has_animation(animation + " blend0"):
		animation += " blend0"
	if not player.has_animation(animation):
		return
	var rate: float = 0.0 if Engine.is_editor_hint() else _placement["rate"]
	var part: float = _placement["part"]
	player.play(animation, -1.0, rate if rate != 0.0 else 1.0)
	player.seek(part * player.current_animation_length, true, true)
	if rate == 0.0:
		player.pause()


## Returns the model's meshes, without those of other models that are attached to it.
func _meshes() -> Array[Node]:
	return _model.get_node("Wardrobe").call("get_meshes")
