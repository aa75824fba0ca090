#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <utility>
#include <vector>

#include "leafcast/base/text.h"

namespace leafcast {

/// Every kind of error and warning. Tests and programs should go by these, and not by the message.
enum class Code {
    // Errors.
    CannotRead,
    CannotWrite,
    WrongKind,
    OnlyACompanion,  ///< the input is only a model's extra file of textures or sequences
    UnsupportedVersion,
    Truncated,
    BadIndex,
    BadValue,
    BadTree,
    BadEntityText,
    BadMapText,
    BadBrush,
    Leak,  ///< also a warning, where leaks are allowed
    OverLimit,
    NoOpenGl,
    NoWindow,
    NotText,
    // Warnings.
    MissingTexture,
    UnnamedTexture,  ///< a texture that the map's compiler did not find
    MissingSky,
    MissingPalette,
    MissingModel,
    MissingSound,
    MissingCompanion,  ///< a model's extra file of textures or sequences
    DamagedCompanion,  ///< a WAD, PAK, .lit or image that the level could do without
    DamagedTexture,
    DamagedLight,
    DamagedHull,
    RepeatedWorldspawn,
    FullPool,
    NoSoundDevice,
    CannotWalk,
    NotShown,       ///< a part of a glTF file is left out
    LostLight,      ///< the compiler could not use a light, or not on every face
    DamagedRecord,  ///< a map or model is drawn without a record that is damaged
    OutOfReach,     ///< a file is there, but the input may not name it
    StaleSideFile,  ///< a `.lit`, `.lt2` or `.ent` that does not go with its map
    UnreadText,     ///< a line or a value that was not understood
    KeptFile,       ///< a user's own file or lines were in an output's way, and were not lost
    GameWillNotLoad,
    IgnoredOption,
    LeadsNowhere,  ///< an exit leads to a map that a web site does not have
    OfBaseGame,    ///< only a notice: a site includes files that came with the game
    FromSteam,     ///< only a notice: missing files were found in a game that Steam installed
};

/// An error or a warning.
struct Diagnostic {
    Code code;
    /// The cause, for people. It may quote bytes of the file, so show it through printable().
    std::string message;
};

/// Makes a Diagnostic, with a message in fmt's syntax.
template <class... Args>
Diagnostic diagnose(Code code, fmt::format_string<Args...> format, Args&&... args) {
    return {code, formatted(format, std::forward<Args>(args)...)};
}

/// What a function that can fail returns: its value, or the error.
template <class T>
using Result = tl::expected<T, Diagnostic>;

/// The list to which a function adds whatever went wrong without stopping it.
using Warnings = std::vector<Diagnostic>;

/// Abandons the innermost attempt(), by throwing a Diagnostic. It spares a file's reader a check
/// after every field. No public function that returns a Result lets it escape.
template <class... Args>
[[noreturn]] void refuse(Code code, fmt::format_string<Args...> format, Args&&... args) {
    throw diagnose(code, format, std::forward<Args>(args)...);
}

/// Calls `work()`, and returns its value, or else the Diagnostic of a refuse() within it.
template <class Work>
auto attempt(Work&& work) -> Result<decltype(work())> {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (Diagnostic& refusal) {
        return tl::make_unexpected(std::move(refusal));
    }
}

/// Unwraps a Result inside an attempt(). If it holds an error, the attempt ends with that error.
template <class T>
T require(Result<T>&& result) {
    if (!result) throw Diagnostic(std::move(result.error()));
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// Calls refuse() if `count` is over `limit`. `what` names the things that were counted.
inline void check_limit(uint64_t count, uint64_t limit, std::string_view what) {
    if (count > limit) refuse(Code::OverLimit, "{} {}: the limit is {}", count, what, limit);
}

}  // namespace leafcast
