extends Node
## The base class of the sprite and texture animation players: a clock that steps through frames.

## The frames shown each second, at a [member speed_scale] of 1.
@export var fps: float = 10.0
## Multiplies the speed of playback.
@export var speed_scale: float = 1.0

var _seconds: float = 0.0
var _playing: bool = false


func _process(delta: float) -> void:
	if _playing:
		_seconds += delta * speed_scale
		_show(floori(_seconds * fps))


## Stops the clock at its current time.
func pause() -> void:
	_playing = false


## Stops the clock and rewinds it. With [param keep_state], the current frame stays on screen.
func stop(keep_state: bool = true) -> void:
	_playing = false
	seek(0.0, not keep_state)


func is_playing() -> bool:
	return _playing


## Sets the clock. With [param update], the frame at that time is shown at once.
func seek(seconds: float, update: bool = false) -> void:
	_seconds = seconds
	if update:
		_show(floori(_seconds * fps))


## Shows a frame. [param _frame] keeps counting past the last one, so a subclass wraps it or stops.
func _show(_frame: int) -> void:
	pass
