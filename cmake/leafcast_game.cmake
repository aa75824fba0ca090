# leafcast_game(NAME SOURCES FILE... LEVELS FILE...): the program NAME, with each level cooked into
# levels/ beside it. A level is whatever `leafcast cook` takes.
function(leafcast_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game "" "" "SOURCES;LEVELS")
  add_executable(${name} ${game_SOURCES})
  target_link_libraries(${name} PRIVATE leafcast::desktop_game)
  foreach(level IN LISTS game_LEVELS)
    cmake_path(ABSOLUTE_PATH level)
    cmake_path(GET level STEM LAST_ONLY stem)
    set(cooked ${CMAKE_CURRENT_BINARY_DIR}/levels/${stem}.leaf)
    add_custom_command(OUTPUT ${cooked} COMMAND leafcast::cli cook ${level} -o ${cooked}
      DEPENDS $<TARGET_FILE:leafcast::cli> ${level} VERBATIM)
    target_sources(${name} PRIVATE ${cooked})
  endforeach()
endfunction()
