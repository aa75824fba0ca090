#pragma once

#include <functional>

#include "leafcast/compile/compile.h"
#include "leafcast/cook/cooked_input.h"
#include "leafcast/cook/land/bake.h"
#include "leafcast/formats/gltf/reader.h"
#include "leafcast/runtime/frame.h"
#include "leafcast/scene/bsp_scene.h"

namespace leafcast {

/// How to show a model that is opened by itself.
struct ModelOptions {
    std::optional<std::string> sequence;  ///< its name in any letter case, or its number
    uint32_t skin = 0;                    ///< this and the rest are as in Actor and Playback
    uint32_t body = 0;
    std::array<float, 2> blend{};
    std::array<float, kControllerInputs> controllers{};

    friend bool operator==(const ModelOptions&, const ModelOptions&) = default;
};

/// How an input is opened. The defaults show everything, from the input's own starting view.
struct OpenOptions {
    SceneOptions scene{.read_gltf = read_gltf, .bake_land = bake_land};
    CameraOptions camera;
    LookOptions look;
    ModelOptions model;
    Culling culling = Culling::PvsAndFrustum;
    float aspect = 4.0F / 3;  ///< of the picture that a model or an overview is fitted to
    float detail = 1;         ///< for World::set_detail()

    // For a map's source, which is compiled first, leaks and all.
    CompileOptions compile;
    /// If set, this is called in place of compile_map(), for example to show its progress.
    std::function<Result<CompiledMap>(GameFiles&, const CompileOptions&, Warnings&)> compiler;
    /// If set, each compiled BSP is kept here, so that the next compile can reuse its work.
    /// Otherwise a compile starts from the BSP beside the source.
    Buffer* last_compile = nullptr;

    /// Whether to warn of an option that this input has no use for.
    bool warns_of_idle_options = true;
};

}  // namespace leafcast
