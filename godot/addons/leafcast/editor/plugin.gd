@tool
extends EditorPlugin

const Needs = preload("needs.gd")
const Exporter = preload("exporter.gd")
## The importers refer to the native classes, so they are loaded only once those are known to exist.
const IMPORTERS: PackedStringArray = ["map", "source", "model", "sprite", "wad"]

var _importers: Array[EditorImportPlugin] = []
var _exporter: Exporter = Exporter.new()
var _delay: Timer = Timer.new()


func _init() -> void:
	_delay.one_shot = true
	_delay.wait_time = 0.25
	_delay.timeout.connect(_import_stale_maps)
	add_child(_delay)


func _enter_tree() -> void:
	var own: Script = get_script()
	var folder: String = own.resource_path.get_base_dir()
	_exporter.extension = folder.get_base_dir().path_join("leafcast.gdextension")
	add_export_plugin(_exporter)
	if OS.has_feature("double"):
		push_error("leafcast imports nothing in this editor, which is of double precision. Use an ordinary build of Godot.")
		return
	if not ClassDB.class_exists(&"GoldSrcBSP"):
		push_error("leafcast imports nothing, since its native library is not loaded. It has one for Linux and macOS on x86_64 and arm64, and for Windows on x86_64.")
		return
	for kind: String in IMPORTERS:
		var script: GDScript = load(folder.path_join(kind + "_importer.gd"))
		var importer: EditorImportPlugin = script.new()
		_importers.append(importer)
		add_import_plugin(importer)
	# This must happen before Godot's first scan, which is the only scan that a headless import makes.
	for map: String in Needs.stale_maps():
		Needs.forget_import(map)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_delay.start)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
	if not _importers.is_empty():
		EditorInterface.get_resource_filesystem().filesystem_changed.disconnect(_delay.start)
	for importer: EditorImportPlugin in _importers:
		remove_import_plugin(importer)
	_importers.clear()


## Godot reports no change to a file that it does not import, such as a pack, so check when the editor gains
## focus.
func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN and not _importers.is_empty():
		_delay.start()


func _import_stale_maps() -> void:
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	if files.is_scanning() or Needs.is_importing:
		_delay.start()
		return
	var maps: PackedStringArray = Needs.stale_maps()
	if not maps.is_empty():
		files.reimport_files(maps)
