extends Node
## Hides the nodes that the viewport's camera cannot see, according to the map's potentially visible set (PVS).
##
## It culls the nodes that have [code]pvs_leaves[/code] metadata. It does not change their [code]visible[/code]
## property, and never hides an entity that has moved.

## If false, nothing is culled. Turn it off for split screens, mirrors, or shadows cast from out of sight.
@export var enabled: bool = true:
	set(value):
		enabled = value
		_show_all()

## The root of the map's BSP tree. It and each of [code]branches[/code] is a node's index, or the bitwise
## complement of a leaf's.
@export_storage var tree_root: int
@export_storage var normals: PackedVector3Array
@export_storage var distances: PackedFloat32Array
@export_storage var branches: PackedInt32Array
## The offset of each leaf's compressed PVS in [member vis], or -1 for a leaf that sees everything.
@export_storage var rows: PackedInt32Array
@export_storage var vis: PackedByteArray
## Two opposite corners of each leaf's bounding box.
@export_storage var corners: PackedVector3Array

var _targets: Array[Target] = []
## The numbers of the targets in each leaf.
var _in_leaf: Array[PackedInt32Array] = []
var _hidden_entities: Array[Target] = []
var _leaf: int = -1

@onready var _map: Node3D = get_parent()


func _ready() -> void:
	# Run after the scripts that move the camera.
	process_priority = 1000
	_in_leaf.resize(rows.size())
	var nodes: Array[Node] = []
	for child: Node in _map.get_children():
		# The nodes of a GoldSrcBSP's previous build may remain until the end of the frame.
		if not child.is_queued_for_deletion():
			nodes.append(child)
			nodes.append_array(child.find_children("*", "MeshInstance3D", true, false))
	for node: Node in nodes:
		if node.has_meta("pvs_leaves") and (node.has_meta("entity") or node is MeshInstance3D):
			var leaves: PackedInt32Array = node.get_meta("pvs_leaves")
			for leaf: int in leaves:
				_in_leaf[leaf].append(_targets.size())
			_targets.append(Target.new(node as Node3D, _map.global_transform.affine_inverse()))


func _exit_tree() -> void:
	_show_all()


func _process(_delta: float) -> void:
	var camera: Camera3D = get_viewport().get_camera_3d()
	if enabled and camera:
		look_from(camera.global_position)


## Culls for a viewer at the global position [param place]. It is called every frame for the viewport's camera.
func look_from(place: Vector3) -> void:
	var leaf: int = leaf_at(_map.to_local(place))
	if leaf != _leaf:
		_leaf = leaf
		var sees_all: bool = leaf == 0 or leaf >= rows.size() or rows[leaf] < 0
		_hide_all_but(PackedInt32Array() if sees_all else leaves_seen_from(leaf), sees_all)
	var to_map: Transform3D = _map.global_transform.affine_inverse()
	for entity: Target in _hidden_entities:
		if entity.has_moved(to_map):
			entity.set_shown(true)


## Returns the leaf that contains [param point], which is in the map's local space. Leaf 0 is all solid space.
func leaf_at(point: Vector3) -> int:
	var branch: int = tree_root
	while branch >= 0:
		branch = branches[2 * branch + (0 if normals[branch].dot(point) > distances[branch] else 1)]
	return ~branch


## Returns the leaves in the PVS of [param leaf], which must have one.
func leaves_seen_from(leaf: int) -> PackedInt32Array:
	var seen: PackedInt32Array = [leaf]
	var at: int = rows[leaf]
	var first: int = 1
	while first < rows.size() and at < vis.size():
		var bits: int = vis[at]
		for bit: int in mini(8, rows.size() - first):
			if bits >> bit & 1:
				seen.append(first + bit)
		# Zero bytes are run-length encoded: a zero is followed by the length of its run.
		var is_run: bool = bits == 0 and at + 1 < vis.size()
		first += 8 * vis[at + 1] if is_run else 8
		at += 2 if is_run else 1
	return seen


func _show_all() -> void:
	_leaf = -1
	_hide_all_but(PackedInt32Array(), true)


func _hide_all_but(leaves: PackedInt32Array, shows_all: bool) -> void:
	var seen_parts: Array[AABB] = []
	seen_parts.resize(_targets.size())
	for leaf: int in leaves:
		var box: AABB = AABB(corners[2 * leaf], Vector3.ZERO).expand(corners[2 * leaf + 1])
		for index: int in _in_leaf[leaf]:
			seen_parts[index] = seen_parts[index].merge(box) if seen_parts[index].has_volume() else box
	_hidden_entities.clear()
	for index: int in _targets.size():
		var target: Target = _targets[index]
		var is_seen: bool = shows_all or seen_parts[index].has_volume()
		target.set_shown(is_seen)
		if not target.is_entity:
			target.shrink_to(seen_parts[index])
		elif not is_seen:
			_hidden_entities.append(target)


## A mesh of the world, or an entity.
class Target:
	var is_entity: bool
	## Whether it rotates. Its leaves then cover it at any angle, so rotation does not count as a move.
	var _spins: bool
	var _visuals: Array
	## The AnimationPlayer of the entity's model, which is not advanced while the entity is hidden.
	var _animator: AnimationPlayer
	## The starting transform of the first visual, in the map's local space.
	var _home: Transform3D
	var _shown: bool = true

	func _init(node: Node3D, to_map: Transform3D) -> void:
		is_entity = node.has_meta("entity")
		_spins = node.find_child("Spinner", true, false) != null
		_visuals = [node]
		if is_entity:
			_visuals = node.find_children("*", "GeometryInstance3D", true, false)
		for child: Node in node.get_children():
			if child.has_meta("placement"):
				_animator = child.get_node("AnimationPlayer")
		_home = _pose_in(to_map)

	func has_moved(to_map: Transform3D) -> bool:
		var pose: Transform3D = _pose_in(to_map)
		return pose.origin.distance_to(_home.origin) > 0.01 or not (_spins or pose.basis.is_equal_approx(_home.basis))

	func _pose_in(to_map: Transform3D) -> Transform3D:
		var first: Node3D = _visuals[0] if not _visuals.is_empty() and is_instance_valid(_visuals[0]) else null
		return to_map * first.global_transform if first and first.is_inside_tree() else Transform3D()

	## Shrinks the bounds of a world mesh to [param part], so that Godot culls it when its potentially visible
	## part is outside the frustum. An empty box restores the whole mesh.
	func shrink_to(part: AABB) -> void:
		if is_instance_valid(_visuals[0]):
			var mesh: MeshInstance3D = _visuals[0]
			var own: AABB = mesh.get_aabb().grow(0.01)
			RenderingServer.instance_set_custom_aabb(mesh.get_instance(), own.intersection(part))

	func set_shown(shown: bool) -> void:
		if shown == _shown:
			return
		_shown = shown
		if is_instance_valid(_animator):
			_animator.callback_mode_process = (
				AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE if shown else AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
			)
		for each: Variant in _visuals:
			if is_instance_valid(each):
				var visual: VisualInstance3D = each
				RenderingServer.instance_set_layer_mask(visual.get_instance(), visual.layers if shown else 0)
