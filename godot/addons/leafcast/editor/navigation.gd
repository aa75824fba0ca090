@tool
extends RefCounted
## Bakes a map's navigation mesh from the solid geometry that never moves or breaks.

const MOVERS: StringName = &"leafcast_movers"
## The cell height for baking, in map units. Godot's default is ten units, which makes a wall of 19 pass for a
## step of 10.
const HEIGHT_GRAIN: float = 2.0


static func add_region(root: Node3D, options: Dictionary) -> void:
	var geometry: NavigationMeshSourceGeometryData3D = NavigationMeshSourceGeometryData3D.new()
	_add_faces(root, Transform3D(), geometry)
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.cell_size = ProjectSettings.get_setting("navigation/3d/default_cell_size")
	mesh.cell_height = HEIGHT_GRAIN * root.get_meta("bsp_scale")
	mesh.agent_radius = options["navigation_radius"]
	mesh.agent_height = options["navigation_height"]
	mesh.agent_max_climb = options["navigation_climb"]
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	# Godot warns if a mesh's cell height differs from its navigation map's. After baking, it only serves to
	# join edges.
	mesh.cell_height = ProjectSettings.get_setting("navigation/3d/default_cell_height")
	var region: NavigationRegion3D = NavigationRegion3D.new()
	region.name = "Navigation"
	region.navigation_mesh = mesh
	root.add_child(region, true)


## Adds the collision faces below [param parent], whose transform in the map's space is [param pose].
static func _add_faces(parent: Node, pose: Transform3D, geometry: NavigationMeshSourceGeometryData3D) -> void:
	var body: StaticBody3D = parent as StaticBody3D
	for child: Node in parent.get_children():
		var placed: Node3D = child as Node3D
		var shape: CollisionShape3D = child as CollisionShape3D
		if shape and body and body.collision_layer != 0 and not body.has_meta("bsp_blocking"):
			var shell: ConcavePolygonShape3D = shape.shape as ConcavePolygonShape3D
			if shell:
				geometry.add_faces(shell.get_faces(), pose * shape.transform)
		elif placed and not placed.is_in_group(MOVERS):
			_add_faces(placed, pose * placed.transform, geometry)
