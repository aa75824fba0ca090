// From a map's source to a lit and vis'd BSP.
#pragma once

#include "leafcast/compile/progress.h"
#include "leafcast/files/game_files.h"
#include "leafcast/formats/bsp.h"

namespace leafcast {

/// How much time is spent on vis and light.
enum class Quality : uint8_t {
    Draft,  ///< a rough PVS, and light with hard, stepped shadows
    Normal,
    Extra,  ///< more samples of direct light, and more rays of sky and bounced light
};

/// How far a brush's slanted sides are moved out in the clip hulls. These are the values of VHLT's
/// `-cliptype`. Only Simple gives the exact shape that a box collides with.
enum class ClipType : uint8_t { Simple, Precise, Normalized, Legacy, Smallest };
/// The ClipType that has this name, in any letter case, if there is one.
std::optional<ClipType> clip_type_named(std::string_view name);

/// The settings of compile_map().
struct CompileOptions {
    /// The format to write: BSP30, BSP29 or BSP2. If it is not set, the format is that of the
    /// source's game, and a Quake map that does not fit in BSP29 is written as BSP2.
    std::optional<BspFormat> format{};
    Quality quality = Quality::Normal;
    /// How many times light bounces, in place of the game's or the map's own number. Over 100
    /// counts as 100.
    std::optional<uint32_t> bounces{};
    /// Whether the pixels of WADs' textures are copied into the map. See also `embedded_wads`.
    bool embed_textures = true;
    /// Compiles a map that leaks, with a warning in place of the error. Its outside is then not
    /// filled, and it has no PVS.
    bool allow_leaks = false;
    /// The number of threads, or 0 for one for each core. The result is the same at any number.
    int threads = 0;
    /// The BSP file that the last compile made, if any. The parts that would not change are taken
    /// from it.
    Bytes earlier{};
    Progress progress{};
    /// If the map leaks, this is called with the path from an entity to the outside, before the
    /// error or the warning is given.
    std::function<void(std::span<const vec3>)> on_leak{};
    /// The brightest value that a lightmap may store, from 1 to 255. Half-Life before its update of
    /// 2023 shows values over 188 wrongly.
    std::optional<float> limiter{};
    vec3 ambient{0};  ///< a colour of light that is added everywhere, from 0 to 1
    /// More `.rad` files of texture lights, which are read after the game's and the map's.
    std::vector<Path> rad_files{};
    /// If this names any WADs, only their textures are embedded. The names' folders and extensions
    /// are ignored.
    std::vector<std::string> embedded_wads{};
    /// Overrides the `cliptype` of the map's info_compile_parameters. With neither, it is Simple.
    std::optional<ClipType> clip_type{};
    /// Asks for CompiledMap::portals. Nothing is then taken from an earlier compile.
    bool wants_portals = false;

    /// These two keep a cache of notes, with which a change of lights costs little. `keep_notes` is
    /// given bytes to store, and `recall_notes` should return them in the next compile of the same
    /// source. Notes of another source, or ones damaged by chance, are ignored. Forged ones are not
    /// detected, so keep them where nobody else writes.
    std::function<void(Bytes)> keep_notes{};
    std::function<Buffer()> recall_notes{};
    /// If this is set, a source is compiled at Quality::Draft unless an earlier compile or its
    /// notes have the same brushes, and this is called to say so.
    std::function<void()> on_draft{};
};

/// How much of the result was taken from the earlier compile's file or notes.
enum class Reused : uint8_t { Nothing, Vis, AllButEntities, AllButLight };

/// What compile_map() makes.
struct CompiledMap {
    Buffer bsp;  ///< the bytes of the `.bsp` file
    Reused reused = Reused::Nothing;
    /// The names of the textures that were not found, so that their pixels and size are unknown.
    std::vector<std::string> missing_textures{};
    /// The text of a `.prt` file, if CompileOptions::wants_portals was set and the map has a PVS.
    std::string portals{};
};

/// Compiles the map source that is the input of `files`. Its WADs and `lights.rad` are looked for
/// in `files` too.
Result<CompiledMap> compile_map(GameFiles& files, const CompileOptions& options,
                                Warnings& warnings);

}  // namespace leafcast
