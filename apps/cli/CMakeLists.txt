leafcast_folder(commands . PUBLIC leafcast_request
  PRIVATE leafcast::check leafcast::gltf leafcast::mixer leafcast::renderers leafcast::survey leafcast::web)

leafcast_program(leafcast_cli leafcast)
target_link_libraries(leafcast_cli PRIVATE leafcast_commands)
leafcast_export(cli)
