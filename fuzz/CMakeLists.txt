find_package(GTest REQUIRED)
if(LEAFCAST_FUZZ)
  add_executable(leafcast_fuzz main.cpp real_seeds.cpp ../apps/cli/play_script.cpp
    ../tests/support/fuzz_targets.cpp ../tests/support/game.cpp
    ../tests/support/test_models.cpp ../tests/support/test_map.cpp ../tests/support/test_source.cpp
    ../tests/support/playground.cpp ../tests/support/editor_files.cpp)
  target_link_options(leafcast_fuzz PRIVATE -fsanitize=fuzzer)
  target_compile_definitions(leafcast_fuzz PRIVATE LEAFCAST_CHECKOUT="${PROJECT_SOURCE_DIR}")
else()
  # For the usual compiler and the linter to read it.
  add_library(leafcast_fuzz OBJECT main.cpp real_seeds.cpp)
endif()
target_include_directories(leafcast_fuzz PRIVATE ../tests)
target_link_libraries(leafcast_fuzz PRIVATE leafcast::check leafcast::compile leafcast::dreamcast leafcast::export
  leafcast::gltf_reader leafcast::land leafcast::soft leafcast::web GTest::gmock nlohmann_json::nlohmann_json)
