// The engines that load maps. Each has its own limits, and looks for files in its own order.
#pragma once

#include <array>
#include <string_view>

namespace leafcast {

enum class MapEngine { HalfLife, SvenCoop, Xash3d, Quake, QuakeSpasm };

/// The engines' names for people, in the enumeration's order.
inline constexpr std::array<std::string_view, 5> kMapEngineTitles{"Half-Life", "Sven Co-op",
                                                                  "Xash3D", "Quake", "QuakeSpasm"};
/// Their names on the command line and in JSON.
inline constexpr std::array<std::string_view, 5> kMapEngineNames{"half-life", "sven-coop", "xash3d",
                                                                 "quake", "quakespasm"};

constexpr std::string_view title_of(MapEngine engine) {
    return kMapEngineTitles.at(static_cast<size_t>(engine));
}

constexpr bool is_of_quake(MapEngine engine) {
    return engine == MapEngine::Quake || engine == MapEngine::QuakeSpasm;
}

}  // namespace leafcast
