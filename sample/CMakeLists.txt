# The levels go into this folder and not the build's, since they are drawn with the files round them.
foreach(name cloister undercroft)
  set(level ${CMAKE_CURRENT_SOURCE_DIR}/maps/${name}.bsp)
  add_custom_command(OUTPUT ${level}
    COMMAND leafcast_cli compile ${name}.map --full --no-embed -o ${level}
    DEPENDS leafcast_cli ${name}.map cloister.wad
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Compiling the sample's ${name}")
  list(APPEND levels ${level})
endforeach()
add_custom_target(leafcast_sample ALL DEPENDS ${levels})
