extends RefCounted
## A user's script, to run after an import.


func _post_import(scene: Node) -> Object:
	var mark: Node = Node.new()
	mark.name = "Hooked"
	scene.add_child(mark)
	return scene
