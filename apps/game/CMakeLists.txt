# The desktop's main() for a game.
leafcast_library(desktop_game . PUBLIC leafcast::game
  PRIVATE leafcast::audio leafcast::cook leafcast::export leafcast::renderers leafcast::terminal leafcast::window)
target_sources(leafcast_desktop_game PRIVATE main.cpp)

include(${PROJECT_SOURCE_DIR}/cmake/leafcast_game.cmake)
