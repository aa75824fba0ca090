@tool
extends Node
## Animates a map's light styles, which make its lights flicker and switch.
##
## A style plays a pattern of letters, ten a second. [code]a[/code] is dark, [code]m[/code] is the normal
## brightness of 1, and [code]z[/code] is the brightest.

const LETTERS_A_SECOND: float = 10.0

## The pattern of each of the 64 styles. An empty pattern is a steady light of about normal brightness.
@export var patterns: PackedStringArray:
	set(letters):
		patterns = letters.duplicate()
## The current brightness of each style, as one row of floats. The map's materials read it from
## [member texture].
@export var image: Image
@export var texture: ImageTexture

var _seconds: float = 0.0
var _step: int = 0
## The styles that [method set_lightstyle] holds at a fixed brightness.
var _held: Dictionary = {}


func _ready() -> void:
	set_process(not Engine.is_editor_hint())
	# Instances of a map share the image, and an earlier one may have left a style dark.
	_play(true)


func _process(delta: float) -> void:
	_seconds += delta
	var step: int = floori(_seconds * LETTERS_A_SECOND)
	if step != _step:
		_step = step
		_play(false)


## Sets the time from which the patterns play.
func seek(seconds: float) -> void:
	_seconds = seconds
	_step = floori(seconds * LETTERS_A_SECOND)
	_play(false)


## Holds a style at one brightness, until [method set_pattern] is called for it.
func set_lightstyle(style: int, brightness: float) -> void:
	_held[style] = true
	_store(style, brightness)
	texture.update(image)


## Returns a style's current brightness.
func get_lightstyle(style: int) -> float:
	return image.get_pixel(style, 0).r


## Makes a style play a pattern, such as [code]"mmamm"[/code].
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
