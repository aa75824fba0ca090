add_executable(light_grid_bench light_grid.cpp)
target_link_libraries(light_grid_bench PRIVATE leafcast::cook)
