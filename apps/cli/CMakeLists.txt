file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(leafcast_cli ${sources})
set_target_properties(leafcast_cli PROPERTIES
  OUTPUT_NAME leafcast
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(leafcast_cli PRIVATE LEAFCAST_VERSION="${PROJECT_VERSION}")
target_link_libraries(leafcast_cli PRIVATE
  leafcast::cook leafcast::export leafcast::gl leafcast::soft
  CLI11::CLI11 nlohmann_json::nlohmann_json TBB::tbb)
