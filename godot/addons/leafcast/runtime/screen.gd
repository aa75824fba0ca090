extends Node2D
## Draws a running level's texts and fades over the view.

const HEIGHT: float = 480.0
const FLOATS_A_PIECE: int = 12

var font: Texture2D
## The quads to draw, as 12 floats each: a rectangle in a view that is [constant HEIGHT] high; a rectangle of
## UVs in [member font], which is empty for a plain fill; and an RGBA colour.
var pieces: PackedFloat32Array:
	set(numbers):
		pieces = numbers
		queue_redraw()


func _ready() -> void:
	get_viewport().size_changed.connect(queue_redraw)


func _draw() -> void:
	draw_set_transform(Vector2.ZERO, 0.0, Vector2.ONE * get_viewport_rect().size.y / HEIGHT)
	for at: int in range(0, pieces.size(), FLOATS_A_PIECE):
		var letter: Rect2 = _rect_at(at + 4)
		var color: Color = Color(pieces[at + 8], pieces[at + 9], pieces[at + 10], pieces[at + 11])
		if letter.has_area():
			var texels: Vector2 = font.get_size()
			draw_texture_rect_region(font, _rect_at(at), Rect2(letter.position * texels, letter.size * texels), color)
		else:
			draw_rect(_rect_at(at), color)


func _rect_at(at: int) -> Rect2:
	return Rect2(pieces[at], pieces[at + 1], pieces[at + 2], pieces[at + 3])
