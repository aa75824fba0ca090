find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(assets ${CMAKE_CURRENT_BINARY_DIR}/assets)
add_custom_command(OUTPUT ${assets}/island.glb
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/assets.py ${assets}
  DEPENDS assets.py glb.py VERBATIM)

leafcast_game(rings SOURCES rings.cpp LEVELS ${assets}/island.glb)
