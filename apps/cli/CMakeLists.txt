leafcast_folder(commands . PUBLIC leafcast_request
  PRIVATE leafcast::check leafcast::gltf leafcast::renderers leafcast::soft)

add_executable(leafcast_cli main.cpp)
set_target_properties(leafcast_cli PROPERTIES
  OUTPUT_NAME leafcast
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(leafcast_cli PRIVATE leafcast_commands)
leafcast_export(cli)
