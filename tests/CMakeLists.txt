find_package(assimp REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/tests/(package|windows)/")
if(LEAFCAST_SANITIZE)
  # These start the program or a window, or replace operator new, which the sanitizer does too.
  list(FILTER sources EXCLUDE REGEX "/cli/|/viewer/|allocation_test")
endif()
add_executable(leafcast_tests ${sources} ../apps/cli/play_script.cpp ../dreamcast/memory_card.cpp)
target_include_directories(leafcast_tests PRIVATE . ../dreamcast)
target_compile_definitions(leafcast_tests PRIVATE LEAFCAST_CHECKOUT="${PROJECT_SOURCE_DIR}")
# Optimising the tests' own code costs minutes of building and saves seconds of running.
target_compile_options(leafcast_tests PRIVATE $<IF:$<BOOL:${LEAFCAST_SANITIZE}>,-O0,-Og> -Wno-shadow)
target_link_libraries(leafcast_tests PRIVATE
  leafcast::audio leafcast::check leafcast::compile leafcast::game leafcast::gltf leafcast::gltf_reader leafcast::dreamcast leafcast::export leafcast::gl leafcast::inspect leafcast::open leafcast::soft leafcast::explore leafcast::survey leafcast_drop leafcast_visit
  assimp::assimp PkgConfig::sndfile GTest::gmock_main PkgConfig::zlib rapidcheck hwy::hwy nlohmann_json::nlohmann_json)
# assimp brings Draco, which exports an older tinygltf of its own. Ours must be found first.
target_link_options(leafcast_tests PRIVATE "LINKER:--push-state,--no-as-needed,-ltinygltf,--pop-state")

if(LEAFCAST_SANITIZE)
  # The OpenGL tests are left out because Mesa leaks by design. So are the slowest tests, which have
  # smaller twins: under the sanitizers, cooking the corpus for the console takes ten minutes.
  gtest_discover_tests(leafcast_tests TEST_FILTER "-*Gl*:*/gl:*.OnTheConsole*:Peer.*:*.AMillion*:*.AThousandWalks*:*.TurnedPropsWithRounded*" NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
    PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
else()
  add_dependencies(leafcast_tests leafcast_cli rings scarabs)
  target_link_libraries(leafcast_tests PRIVATE leafcast_viewing)
  target_compile_definitions(leafcast_tests PRIVATE LEAFCAST_PROGRAM="$<TARGET_FILE:leafcast_cli>"
    LEAFCAST_EXAMPLE="$<TARGET_FILE:rings>" LEAFCAST_SCARABS="$<TARGET_FILE:scarabs>")
  # The Peer tests need the toolbox, so scripts/check-compile runs them.
  gtest_discover_tests(leafcast_tests TEST_FILTER "-Peer.*" NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
    PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
endif()
