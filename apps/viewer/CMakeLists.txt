# All but main(), so that tests can hand it the events that no tool sends to a real window.
leafcast_folder(viewing . PUBLIC leafcast_request leafcast::audio leafcast::window)

add_executable(leafcast_viewer main.cpp)
set_target_properties(leafcast_viewer PROPERTIES
  OUTPUT_NAME leafcast-viewer
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(leafcast_viewer PRIVATE leafcast_viewing)
add_dependencies(leafcast_cli leafcast_viewer)

leafcast_export(viewer)
