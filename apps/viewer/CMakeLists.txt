# All but main(), so that tests can hand it the events that no tool sends to a real window.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(leafcast_window STATIC ${sources})
target_link_libraries(leafcast_window
  PUBLIC leafcast_commands leafcast::audio PkgConfig::window
  PRIVATE PkgConfig::epoxy)

add_executable(leafcast_viewer main.cpp)
set_target_properties(leafcast_viewer PROPERTIES
  OUTPUT_NAME leafcast-viewer
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(leafcast_viewer PRIVATE leafcast_window)
add_dependencies(leafcast_cli leafcast_viewer)
leafcast_export(window)
leafcast_export(viewer)
