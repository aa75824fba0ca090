# These also build for the Dreamcast, with no heap and no exceptions.
leafcast_library(core core)
target_include_directories(leafcast_core INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/..>)
target_compile_features(leafcast_core INTERFACE cxx_std_20)
leafcast_library(geometry geometry PUBLIC  leafcast::core glm::glm)
leafcast_library(level level WITH dreamcast entities PUBLIC leafcast::geometry)
leafcast_library(runtime runtime WITH draw entities land models physics PUBLIC leafcast::level)
leafcast_library(pvr render/pvr PUBLIC leafcast::runtime)
leafcast_library(game game PUBLIC leafcast::runtime)
foreach(name level runtime pvr game)
  # The sanitizer checks each object's type, so it needs what RTTI says of them.
  target_compile_options(leafcast_${name} PRIVATE -fno-exceptions
    $<$<NOT:$<BOOL:${LEAFCAST_SANITIZE}>>:-fno-rtti> -Wdouble-promotion)
endforeach()

leafcast_library(base base PUBLIC leafcast::geometry fmt::fmt-header-only tl::expected
  PRIVATE nlohmann_json::nlohmann_json)
leafcast_library(partition partition PUBLIC leafcast::base)
leafcast_library(formats formats PUBLIC leafcast::base leafcast::level leafcast::partition)
leafcast_library(disk system/disk PUBLIC leafcast::base)
leafcast_library(files files PUBLIC leafcast::formats leafcast::disk)
leafcast_library(scene scene WITH entities map models PUBLIC leafcast::files)
leafcast_library(leaf leaf PUBLIC leafcast::base leafcast::runtime PRIVATE leafcast::formats)
leafcast_library(cook cook PUBLIC leafcast::scene leafcast::leaf)
leafcast_library(inspect inspect PUBLIC leafcast::runtime PRIVATE leafcast::base)
leafcast_library(render render PUBLIC leafcast::runtime leafcast::base)
leafcast_library(explore explore PUBLIC leafcast::cook)
leafcast_library(mixer audio PUBLIC leafcast::base leafcast::runtime PRIVATE leafcast::formats)
leafcast_library(web web PUBLIC leafcast::cook)
target_include_directories(leafcast_formats SYSTEM PRIVATE ${STB_INCLUDE_DIR})
# stb_image trusts each index into a palette, which it keeps on the stack. Unset, the rest of that
# would put old memory into a picture.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-ftrivial-auto-var-init=pattern LEAFCAST_CAN_FILL_STACK)
if(LEAFCAST_CAN_FILL_STACK)
  target_compile_options(leafcast_formats PRIVATE -ftrivial-auto-var-init=pattern)
endif()
target_include_directories(leafcast_cook SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_include_directories(leafcast_render SYSTEM PRIVATE ${STB_INCLUDE_DIR})

if(EMSCRIPTEN OR NOT LEAFCAST_RUNTIME_ONLY)
  if(NOT EMSCRIPTEN)
    set(opengl PkgConfig::epoxy)
  endif()
  leafcast_library(gl_context system/gl PUBLIC leafcast::base PRIVATE ${opengl})
  leafcast_library(gl render/gl PUBLIC leafcast::render leafcast::base PRIVATE leafcast::gl_context ${opengl})
  leafcast_library(gltf_reader formats/gltf PUBLIC leafcast::formats PRIVATE PkgConfig::tinygltf
    nlohmann_json::nlohmann_json)
endif()

# Those above are all that the Godot add-on and the web player link. There, they need only headers.
if(LEAFCAST_RUNTIME_ONLY)
  return()
endif()

leafcast_library(system system PUBLIC leafcast::disk PRIVATE TBB::tbb $<$<BOOL:${WIN32}>:shlwapi>)
leafcast_library(export export PUBLIC leafcast::system PRIVATE PkgConfig::spng PkgConfig::zlib)
target_include_directories(leafcast_export SYSTEM PRIVATE ${STB_INCLUDE_DIR})
if(LEAFCAST_VIEWER)
  leafcast_library(audio audio/device PUBLIC leafcast::mixer PRIVATE leafcast::formats PkgConfig::sound)
endif()


leafcast_library(check check PUBLIC leafcast::scene)
leafcast_library(rays rays PUBLIC  leafcast::base embree)
leafcast_library(compile compile WITH light PUBLIC leafcast::scene
  PRIVATE leafcast::rays leafcast::runtime leafcast::system)

leafcast_library(gltf export/gltf PUBLIC leafcast::cook leafcast::export PRIVATE
  leafcast::render PkgConfig::tinygltf)

leafcast_library(simplify cook/simplify PUBLIC leafcast::cook PRIVATE meshoptimizer::meshoptimizer)
leafcast_library(land cook/land PUBLIC leafcast::cook PRIVATE leafcast::simplify leafcast::rays leafcast::system)
leafcast_library(dreamcast cook/dreamcast PUBLIC leafcast::cook leafcast::pvr PRIVATE
  leafcast::render leafcast::simplify leafcast::system)

leafcast_library(survey survey PUBLIC leafcast::cook leafcast::render)
leafcast_library(soft render/soft PUBLIC leafcast::render PRIVATE hwy::hwy leafcast::system)
leafcast_library(renderers render/any PUBLIC leafcast::render PRIVATE leafcast::gl leafcast::soft)
# Highway includes each kernel's file again for every target, and GCC warns of `gl`'s hidden state.
set_target_properties(leafcast_gl leafcast_soft PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(leafcast_soft PUBLIC
  # The kernels need vectors of a fixed size, 16 bytes or more: so the last resort is Highway's
  # emulated ones, not its single lanes. Fewer targets also keep the build short.
  HWY_BROKEN_EMU128=0
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

leafcast_library(open open PUBLIC leafcast::compile leafcast::gltf_reader leafcast::land)
if(LEAFCAST_VIEWER)
  leafcast_library(window window PUBLIC leafcast::explore leafcast::game leafcast::render PkgConfig::window
    PRIVATE leafcast::gl leafcast::soft PkgConfig::epoxy)
endif()
