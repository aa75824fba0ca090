# All but main(), since the viewer reads the same options and opens files in the same way.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(leafcast_commands STATIC ${sources})
target_include_directories(leafcast_commands INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/..>)
leafcast_export(commands)
target_compile_definitions(leafcast_commands PRIVATE LEAFCAST_VERSION="${PROJECT_VERSION}")
target_link_libraries(leafcast_commands
  PUBLIC leafcast::compile leafcast::dreamcast leafcast::export leafcast::gl leafcast::gltf_reader leafcast::inspect leafcast::land leafcast::soft
    nlohmann_json::nlohmann_json
  PRIVATE leafcast::check leafcast::gltf CLI11::CLI11 TBB::tbb)

add_executable(leafcast_cli main.cpp)
set_target_properties(leafcast_cli PROPERTIES
  OUTPUT_NAME leafcast
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(leafcast_cli PRIVATE leafcast_commands)
leafcast_export(cli)
