extends CharacterBody3D
## Chases its prey at the pace of its walk animation, and bites.

signal bit

const REACH: float = 1.5
const SECONDS_A_BITE: float = 1.0

var prey: Node3D
var health: float = 30.0

var _rest: float = 0.0

@onready var _agent: NavigationAgent3D = $Agent
@onready var _legs: AnimationPlayer = $Model/AnimationPlayer


func _ready() -> void:
	_legs.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS


func _physics_process(delta: float) -> void:
	_rest -= delta
	if _agent.target_position.distance_to(prey.global_position) > 0.5 or _agent.is_navigation_finished():
		_agent.target_position = prey.global_position
	var way: Vector3 = (_agent.get_next_path_position() - global_position).slide(Vector3.UP)
	var is_near: bool = global_position.distance_to(prey.global_position) < REACH
	if is_near and _rest <= 0.0:
		_rest = SECONDS_A_BITE
		bit.emit()
	_legs.current_animation = "idle" if is_near or way.length() < 0.05 else "walk"
	rotation.y = rotate_toward(rotation.y, atan2(-way.x, -way.z), 10.0 * delta)
	var fall: float = 0.0 if is_on_floor() else velocity.y - 20.0 * delta
	velocity = basis * _legs.get_root_motion_position() / delta + Vector3.UP * fall
	move_and_slide()


func hurt(amount: float) -> void:
	health -= amount
	if health <= 0.0:
		queue_free()
