# leafcast::kos, for a KallistiOS program, and an example. See docs/dreamcast.md.
cmake_minimum_required(VERSION 3.22)
project(leafcast_kos LANGUAGES CXX)

set(checkout ${CMAKE_CURRENT_SOURCE_DIR}/../..)
find_path(GLM_FOLDER glm/glm.hpp PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
# A copy, so that none of the host's other headers is seen.
file(COPY ${GLM_FOLDER}/glm DESTINATION include)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${checkout}/src/leafcast/level/*.cpp
  ${checkout}/src/leafcast/runtime/*.cpp ${checkout}/src/leafcast/render/pvr/*.cpp)
add_library(leafcast_kos STATIC ${sources} ../hardware/sound.cpp ../walkthrough.cpp kos_layer.cpp)
add_library(leafcast::kos ALIAS leafcast_kos)
target_include_directories(leafcast_kos PUBLIC ${checkout}/src ..)
target_include_directories(leafcast_kos SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
target_compile_features(leafcast_kos PUBLIC cxx_std_20)
target_compile_definitions(leafcast_kos PUBLIC LEAFCAST_SH4_VECTORS)
target_compile_options(leafcast_kos PUBLIC -O2 -ffp-contract=off -fno-math-errno
  # newlib's 32-bit types are longs, which templates take for other than GLM's ints.
  -U__INT32_TYPE__ -D__INT32_TYPE__=int -U__UINT32_TYPE__ -D__UINT32_TYPE__=unsigned)

if(PROJECT_IS_TOP_LEVEL)
  add_executable(example example.cpp)
  set_target_properties(example PROPERTIES SUFFIX .elf)
  target_link_libraries(example PRIVATE leafcast::kos)
  set(LEVEL_FOLDER "" CACHE PATH "A folder with level.leaf, to link in so that no disc is needed")
  if(LEVEL_FOLDER)
    include(kallistios)
    kos_add_romdisk(example ${LEVEL_FOLDER})
  endif()
endif()
