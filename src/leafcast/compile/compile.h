// From a map's source to a lit and vis'd BSP.
#pragma once

#include "leafcast/compile/progress.h"
#include "leafcast/files/game_files.h"
#include "leafcast/formats/bsp.h"

namespace leafcast {

enum class Quality : uint8_t {
    Draft,  ///< rough vis, and light with hard, stepped shadows
    Normal,
    Extra,  ///< finer light
};

struct CompileOptions {
    /// BSP30, BSP29 or BSP2. With none, that of the source's game; and BSP2 if BSP29 is too small.
    std::optional<BspFormat> format{};
    Quality quality = Quality::Normal;
    std::optional<uint32_t> bounces{};  ///< in place of the game's or the map's number
    bool embed_textures = true;
    /// A map that leaks is compiled with a warning: unfilled, and with no vis.
    bool allow_leaks = false;
    int threads = 0;  ///< 0 for one a core. The result is the same at any number
    /// What the last compile made, if anything. The parts that would not change are taken from it.
    Bytes earlier{};
    Progress progress{};
    /// Is given the way from the entity to the outside, before the error or the warning.
    std::function<void(std::span<const vec3>)> on_leak{};
    /// The brightest that light is stored, up to 255. The default is 188 for Half-Life and 255 for
    /// Quake.
    std::optional<float> limiter{};
    vec3 ambient{0};  ///< light that is added everywhere, from 0 to 1
    std::vector<Path>
        rad_files{};  ///< of texture lights, which are read after the game's and the map's
};

/// How much was taken from the earlier file.
enum class Reused : uint8_t { Nothing, Vis, AllButEntities };

struct CompiledMap {
    Buffer bsp;
    Reused reused = Reused::Nothing;
    std::vector<std::string> missing_textures{};  ///< whose pixels and size were nowhere
};

/// Compiles the input of `files`, which also has its WADs and `lights.rad`.
Result<CompiledMap> compile_map(GameFiles& files, const CompileOptions& options,
                                Warnings& warnings);

}  // namespace leafcast
