extends SkeletonModifier3D
## A model's bone controllers, which rotate or move bones on top of its animation.

## The value of each controller: in degrees if it rotates its bone, and in map units if it moves it. The fifth
## is the mouth.
@export var inputs: PackedFloat32Array = [0.0, 0.0, 0.0, 0.0, 0.0]
@export_storage var controllers: Array


func _process_modification() -> void:
	var skeleton: Skeleton3D = get_skeleton()
	for controller: Dictionary in controllers:
		var input: int = controller["input"]
		if input >= inputs.size() or inputs[input] == 0.0:
			continue
		var bone: int = controller["bone"]
		var axis: Vector3 = controller["axis"]
		var least: float = controller["least"]
		var most: float = controller["most"]
		var value: float = clampf(inputs[input], least, most)
		if controller["turns"]:
			# The games add the value to one of three Euler angles, which are applied about their X, Y and then
			# Z.
			var angles: Vector3 = Basis(skeleton.get_bone_pose_rotation(bone)).get_euler(EULER_ORDER_YZX)
			var turned: Basis = Basis.from_euler(angles + axis * deg_to_rad(value), EULER_ORDER_YZX)
			skeleton.set_bone_pose_rotation(bone, turned.get_rotation_quaternion())
		else:
			skeleton.set_bone_pose_position(bone, skeleton.get_bone_pose_position(bone) + axis * value)
