# Each folder is a library, leafcast::NAME, and may include only the folders that it links.
function(leafcast_library name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  add_library(leafcast_${name} STATIC ${sources})
  leafcast_export(${name})
  target_link_libraries(leafcast_${name} ${ARGN})
  # For the Godot add-on. With its symbols hidden, such code is as fast as a program's.
  set_target_properties(leafcast_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
endfunction()

# Headers alone, with no allocation and no exceptions: all that the runtime may see.
add_library(leafcast_geometry INTERFACE)
leafcast_export(geometry)
target_include_directories(leafcast_geometry INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/..>)
target_compile_features(leafcast_geometry INTERFACE cxx_std_20)
target_link_libraries(leafcast_geometry INTERFACE glm::glm)

leafcast_library(runtime runtime PUBLIC leafcast::geometry)
target_compile_options(leafcast_runtime PRIVATE -fno-exceptions -fno-rtti -Wdouble-promotion)

leafcast_library(pvr render/pvr PUBLIC leafcast::runtime)
target_compile_options(leafcast_pvr PRIVATE -fno-exceptions -fno-rtti -Wdouble-promotion)

leafcast_library(game game PUBLIC leafcast::runtime)
target_compile_options(leafcast_game PRIVATE -fno-exceptions -fno-rtti -Wdouble-promotion)

leafcast_library(base base PUBLIC leafcast::geometry fmt::fmt-header-only tl::expected
  PRIVATE nlohmann_json::nlohmann_json)
leafcast_library(formats formats PUBLIC leafcast::base)
leafcast_library(files files PUBLIC leafcast::formats)
leafcast_library(scene scene PUBLIC leafcast::files)
leafcast_library(cook cook PUBLIC leafcast::scene leafcast::runtime)
leafcast_library(inspect inspect PUBLIC leafcast::runtime)
leafcast_library(render render PUBLIC leafcast::runtime leafcast::base)
target_include_directories(leafcast_formats SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_include_directories(leafcast_cook SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_include_directories(leafcast_render SYSTEM PRIVATE ${STB_INCLUDE_DIR})

# Those above need only headers, and are all that the Godot add-on links.
if(LEAFCAST_ADDON_ONLY)
  return()
endif()

leafcast_library(export export PUBLIC leafcast::base PRIVATE PkgConfig::spng)
if(LEAFCAST_VIEWER)
  leafcast_library(audio audio PUBLIC leafcast::base leafcast::runtime PRIVATE PkgConfig::sound)
endif()

leafcast_library(gltf_reader formats/gltf PUBLIC leafcast::formats PRIVATE PkgConfig::tinygltf
  nlohmann_json::nlohmann_json)
leafcast_library(check check PUBLIC leafcast::scene)
# The part of geometry that allocates.
leafcast_library(partition geometry PUBLIC leafcast::geometry)
leafcast_library(compile compile PUBLIC leafcast::scene leafcast::partition PRIVATE TBB::tbb embree)
file(GLOB light CONFIGURE_DEPENDS compile/light/*.cpp compile/light/*.h)
target_sources(leafcast_compile PRIVATE ${light})

leafcast_library(gltf export/gltf PUBLIC leafcast::cook leafcast::export PRIVATE
  leafcast::render PkgConfig::tinygltf)

leafcast_library(simplify cook/simplify PUBLIC leafcast::cook PRIVATE meshoptimizer::meshoptimizer)
leafcast_library(land cook/land PUBLIC leafcast::cook PRIVATE leafcast::simplify leafcast::partition TBB::tbb embree)
leafcast_library(dreamcast cook/dreamcast PUBLIC leafcast::cook leafcast::pvr PRIVATE
  leafcast::render leafcast::simplify TBB::tbb)

leafcast_library(gl render/gl PUBLIC leafcast::render leafcast::base PRIVATE PkgConfig::epoxy)
leafcast_library(soft render/soft PUBLIC leafcast::render PRIVATE hwy::hwy TBB::tbb)
# Highway includes each kernel's file again for every target, and GCC warns of `gl`'s hidden state.
set_target_properties(leafcast_gl leafcast_soft PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(leafcast_soft PUBLIC
  # The kernels need vectors of a fixed size, 16 bytes or more: so the last resort is Highway's
  # emulated ones, not its single lanes. Fewer targets also keep the build short.
  HWY_BROKEN_EMU128=0
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
