@tool
extends EditorPlugin

const SourceImporter = preload("source_importer.gd")

var _importers: Array[EditorImportPlugin] = [
	preload("map_importer.gd").new(),
	SourceImporter.new(),
	preload("model_importer.gd").new(),
	preload("sprite_importer.gd").new(),
	preload("wad_importer.gd").new(),
]


func _enter_tree() -> void:
	SourceImporter.add_setting()
	for importer: EditorImportPlugin in _importers:
		add_import_plugin(importer)


func _exit_tree() -> void:
	for importer: EditorImportPlugin in _importers:
		remove_import_plugin(importer)
