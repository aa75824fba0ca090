@tool
extends Node
## Flickers and switches a map's lights. A style's brightness is 1 at its normal letter, `m`.

const LETTERS_A_SECOND: float = 10.0

## For each style, from `a` (dark) to `z`. Only those of several letters are played.
@export var patterns: PackedStringArray
## A float for each style, which the map's materials read from [member texture].
@export var image: Image
@export var texture: ImageTexture

var _seconds: float = 0.0
var _step: int = 0


func _ready() -> void:
	set_process(not Engine.is_editor_hint())


func _process(delta: float) -> void:
	_seconds += delta
	var step: int = floori(_seconds * LETTERS_A_SECOND)
	if step == _step:
		return
	_step = step
	for style: int in patterns.size():
		if patterns[style].length() > 1:
			_store(style, _brightness_of(patterns[style]))
	texture.update(image)


## Holds a style at one brightness.
func set_lightstyle(style: int, brightness: float) -> void:
	patterns[style] = ""
	_store(style, brightness)
	texture.update(image)


func get_lightstyle(style: int) -> float:
	return image.get_pixel(style, 0).r


func set_pattern(style: int, letters: String) -> void:
	set_lightstyle(style, 1.0 if letters.is_empty() else _brightness_of(letters))
	patterns[style] = letters


func _brightness_of(letters: String) -> float:
	return (letters.unicode_at(_step % letters.length()) - "a".unicode_at(0)) / 12.0


func _store(style: int, brightness: float) -> void:
	image.set_pixel(style, 0, Color(maxf(brightness, 0.0), 0.0, 0.0))
