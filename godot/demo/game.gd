extends Node3D
## The whole game: a gun, a scarab in each map, and a save.

const Player = preload("res://addons/leafcast/runtime/player.gd")
const Scarab = preload("scarab.gd")
const SCARAB: PackedScene = preload("scarab.tscn")
const SAVE: String = "user://cloister.save"
## The physics layers of whatever is solid, and so stops a shot.
const SOLID: int = 1

var scarab: Scarab

@onready var _player: Player = $Player
@onready var _session: LeafcastSession = _player.session


func _ready() -> void:
	_session.event.connect(_on_event)
	_hatch()


func _unhandled_input(input: InputEvent) -> void:
	var key: InputEventKey = input as InputEventKey
	if input is InputEventMouseButton and input.is_pressed():
		_shoot()
	elif key and key.pressed and key.keycode == KEY_F5:
		FileAccess.open(SAVE, FileAccess.WRITE).store_buffer(_session.save())
	elif key and key.pressed and key.keycode == KEY_F9 and FileAccess.file_exists(SAVE):
		_session.restore(FileAccess.get_file_as_bytes(SAVE))


func _on_event(kind: String, _entity: Node3D) -> void:
	if kind in ["arrived", "loaded"]:
		_hatch()


func _hatch() -> void:
	if is_instance_valid(scarab):
		scarab.queue_free()
	var nest: Node3D = _session.find("nest")[0]
	scarab = SCARAB.instantiate()
	scarab.prey = _player
	scarab.position = nest.global_position
	scarab.bit.connect(_session.hurt_player.bind(10.0))
	add_child(scarab)


func _shoot() -> void:
	var eye: Transform3D = _player.camera.global_transform
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(eye.origin, eye * Vector3(0, 0, -100), SOLID)
	var struck: Node = get_world_3d().direct_space_state.intersect_ray(ray).get("collider")
	if struck is Scarab:
		scarab.hurt(10.0)
	elif struck:
		_session.damage(struck, 10.0)
