foreach(name culling dead_ends light_grid route walking)
  add_executable(${name}_bench ${name}.cpp)
  target_include_directories(${name}_bench PRIVATE ../tests)
  target_link_libraries(${name}_bench PRIVATE leafcast::cook leafcast::gl)
endforeach()
target_compile_definitions(dead_ends_bench PRIVATE LEAFCAST_CHECKOUT="${PROJECT_SOURCE_DIR}")

add_executable(compile_bench compile.cpp)
target_include_directories(compile_bench PRIVATE ../tests)
target_compile_definitions(compile_bench PRIVATE LEAFCAST_CHECKOUT="${PROJECT_SOURCE_DIR}"
  LEAFCAST_PROGRAM="$<TARGET_FILE:leafcast_cli>")
target_link_libraries(compile_bench PRIVATE leafcast::compile)
add_dependencies(compile_bench leafcast_cli)

add_executable(land_bench land.cpp)
target_include_directories(land_bench PRIVATE ../tests)
target_link_libraries(land_bench PRIVATE leafcast::land leafcast::soft)

file(GLOB console_sources CONFIGURE_DEPENDS console/*.cpp)
add_executable(console_bench ${console_sources})
target_include_directories(console_bench PRIVATE ../dreamcast)
target_link_libraries(console_bench PRIVATE leafcast::dreamcast CLI11::CLI11)

add_executable(visit_bench visit.cpp)
target_link_libraries(visit_bench PRIVATE leafcast_visit leafcast::open PkgConfig::epoxy)

add_executable(calls_bench calls.cpp)
target_link_libraries(calls_bench PRIVATE leafcast::check leafcast::export leafcast::gl leafcast::gltf leafcast::inspect
  leafcast::mixer leafcast::open leafcast::soft leafcast::survey leafcast::system)
