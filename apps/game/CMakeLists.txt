# The desktop's main() for a game.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(leafcast_desktop_game STATIC ${sources})
target_link_libraries(leafcast_desktop_game PUBLIC leafcast::game PRIVATE leafcast_window CLI11::CLI11)
leafcast_export(desktop_game)

include(${PROJECT_SOURCE_DIR}/cmake/leafcast_game.cmake)
