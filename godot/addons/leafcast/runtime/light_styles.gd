@tool
extends Node
## Flickers and switches a map's lights. A style's brightness is 1 at its normal letter, `m`.

const LETTERS_A_SECOND: float = 10.0

## For each style, from `a` (dark) to `z`. With no letters it is normal.
@export var patterns: PackedStringArray:
	set(letters):
		patterns = letters.duplicate()
## A float for each style, which the map's materials read from [member texture].
@export var image: Image
@export var texture: ImageTexture

var _seconds: float = 0.0
var _step: int = 0
## The styles that a script has set to a brightness.
var _held: Dictionary = {}


func _ready() -> void:
	set_process(not Engine.is_editor_hint())
	# The image outlives an instance, and the last may have left it dark.
	_play(true)


func _process(delta: float) -> void:
	_seconds += delta
	var step: int = floori(_seconds * LETTERS_A_SECOND)
	if step != _step:
		_step = step
		_play(false)


## Sets its clock.
func seek(seconds: float) -> void:
	_seconds = seconds
	_step = floori(seconds * LETTERS_A_SECOND)
	_play(false)


## Holds a style at one brightness.
func set_lightstyle(style: int, brightness: float) -> void:
	_held[style] = true
	_store(style, brightness)
	texture.update(image)


func get_lightstyle(style: int) -> float:
	return image.get_pixel(style, 0).r


func set_pattern(style: int, letters: String) -> void:
	patterns[style] = letters
	set_lightstyle(style, _brightness_of(letters))
	_held.erase(style)


func _play(steady_ones_too: bool) -> void:
	for style: int in patterns.size():
		if (steady_ones_too or patterns[style].length() > 1) and not _held.has(style):
			_store(style, _brightness_of(patterns[style]))
	texture.update(image)


func _brightness_of(letters: String) -> float:
	if letters.is_empty():
		return 256.0 / 264.0
	return (letters.unicode_at(_step % letters.length()) - "a".unicode_at(0)) / 12.0


func _store(style: int, brightness: float) -> void:
	image.set_pixel(style, 0, Color(maxf(brightness, 0.0), 0.0, 0.0))
