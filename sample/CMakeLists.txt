# The level goes into this folder and not the build's, since it is drawn with the files round it.
set(level ${CMAKE_CURRENT_SOURCE_DIR}/maps/cloister.bsp)
add_custom_command(OUTPUT ${level}
  COMMAND leafcast_cli compile cloister.map --full --no-embed -o ${level}
  DEPENDS leafcast_cli cloister.map cloister.wad
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Compiling the sample level")
add_custom_target(leafcast_sample ALL DEPENDS ${level})
