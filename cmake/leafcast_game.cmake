# leafcast_game(NAME SOURCES FILE... LEVELS FILE... [ASSETS FOLDER [SPARES N] [DEPENDS FILE...]]):
# the program NAME, with each level cooked into levels/ beside it. A level is whatever
# `leafcast cook` takes. ASSETS is a folder of models, sounds, pictures and music for every level,
# and SPARES is how many of each of those models may be spawned. If the build makes that folder,
# DEPENDS names the files to wait for.
function(leafcast_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game "" "ASSETS;SPARES" "SOURCES;LEVELS;DEPENDS")
  add_executable(${name} ${game_SOURCES})
  target_link_libraries(${name} PRIVATE leafcast::desktop_game)
  set(levels ${CMAKE_CURRENT_BINARY_DIR}/levels)
  set(assets "")
  set(spares "")
  if(game_SPARES)
    set(spares --spares ${game_SPARES})
  endif()
  if(game_ASSETS)
    cmake_path(ABSOLUTE_PATH game_ASSETS)
    set(assets --assets ${game_ASSETS} ${spares})
    # A folder that the build makes is not there yet, and DEPENDS stands for it.
    if(NOT game_DEPENDS)
      file(GLOB_RECURSE game_DEPENDS CONFIGURE_DEPENDS ${game_ASSETS}/*)
    endif()
    add_custom_command(OUTPUT ${levels}/_blank.leaf
      COMMAND leafcast::cli cook ${game_ASSETS} ${spares} -o ${levels}/_blank.leaf
      COMMAND ${CMAKE_COMMAND} -DFROM=${game_ASSETS} -DTO=${levels}/music -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS $<TARGET_FILE:leafcast::cli> ${game_DEPENDS} VERBATIM)
    target_sources(${name} PRIVATE ${levels}/_blank.leaf)
  endif()
  foreach(level IN LISTS game_LEVELS)
    cmake_path(ABSOLUTE_PATH level)
    cmake_path(GET level STEM LAST_ONLY stem)
    set(cooked ${levels}/${stem}.leaf)
    add_custom_command(OUTPUT ${cooked} COMMAND leafcast::cli cook ${level} ${assets} -o ${cooked}
      DEPENDS $<TARGET_FILE:leafcast::cli> ${level} ${game_DEPENDS} VERBATIM)
    target_sources(${name} PRIVATE ${cooked})
  endforeach()
endfunction()

# Run as a script, it copies a game's music.
if(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE tracks ${FROM}/[Mm][Uu][Ss][Ii][Cc]/*.[Ww][Aa][Vv])
  file(REMOVE_RECURSE ${TO})
  file(COPY ${tracks} DESTINATION ${TO})
endif()
