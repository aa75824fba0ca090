# A user's project, for scripts/check-package.
cmake_minimum_required(VERSION 3.22)
project(screenshot LANGUAGES CXX)

if(LEAFCAST_GIT)
  include(FetchContent)
  FetchContent_Declare(leafcast GIT_REPOSITORY ${LEAFCAST_GIT} GIT_TAG ${LEAFCAST_TAG})
  FetchContent_MakeAvailable(leafcast)
else()
  find_package(leafcast 0.1 REQUIRED)
  leafcast_game(walk SOURCES walk.cpp LEVELS /usr/share/leafcast/sample/maps/cloister.bsp)
  set(game walk)
endif()

add_executable(screenshot screenshot.cpp)
target_link_libraries(screenshot PRIVATE leafcast::cook leafcast::export leafcast::soft)
add_custom_target(screenshots DEPENDS screenshot ${game})
