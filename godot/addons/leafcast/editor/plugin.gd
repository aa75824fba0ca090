@tool
extends EditorPlugin

var _importers: Array[EditorImportPlugin] = [
	preload("map_importer.gd").new(),
	preload("model_importer.gd").new(),
	preload("sprite_importer.gd").new(),
	preload("wad_importer.gd").new(),
]


func _enter_tree() -> void:
	for importer: EditorImportPlugin in _importers:
		add_import_plugin(importer)


func _exit_tree() -> void:
	for importer: EditorImportPlugin in _importers:
		remove_import_plugin(importer)
