extends Node
## The clock of an animation that is a list of frames.

@export var fps: float = 10.0
@export var speed_scale: float = 1.0

var _seconds: float = 0.0
var _playing: bool = false


func _process(delta: float) -> void:
	if _playing:
		_seconds += delta * speed_scale
		_show(floori(_seconds * fps))


func pause() -> void:
	_playing = false


func stop(keep_state: bool = true) -> void:
	_playing = false
	seek(0.0, not keep_state)


func is_playing() -> bool:
	return _playing


func seek(seconds: float, update: bool = false) -> void:
	_seconds = seconds
	if update:
		_show(floori(_seconds * fps))


## [param _frame] counts on past the last.
func _show(_frame: int) -> void:
	pass
