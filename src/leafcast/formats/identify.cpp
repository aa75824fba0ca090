#include "leafcast/formats/identify.h"

#include <algorithm>

namespace leafcast {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view magic;
    std::string_view description;
    FileKind kind = FileKind::Other;
    bool foreign_map = false;
};

// The first match counts.
constexpr Signature kSignatures[] = {
    {"\x1d\0\0\0"sv, "a Quake map", FileKind::Bsp},
    {"\x1e\0\0\0"sv, "a Half-Life map", FileKind::Bsp},
    {"BSP2", "a Quake map", FileKind::Bsp},
    {"2PSB", "a Quake map", FileKind::Bsp},
    {"WAD2", "a WAD of textures", FileKind::Wad},
    {"WAD3", "a WAD of textures", FileKind::Wad},
    {"PACK", "a PAK archive", FileKind::Pak},
    {"\x1f\0\0\0"sv, "a XashXT map (BSP31)", FileKind::Other, true},
    {"VBSP", "a Source map (VBSP)", FileKind::Other, true},
    {"IBSP\x26\0\0\0"sv, "a Quake 2 map (IBSP 38)", FileKind::Other, true},
    {"QBSP", "a Quake 2 map (QBSP)", FileKind::Other, true},
    {"IBSP\x2e\0\0\0"sv, "a Quake 3 map (IBSP 46)", FileKind::Other, true},
    {"IBSP", "a map of the Quake 2 or 3 family (IBSP)", FileKind::Other, true},
    {"RBSP", "a Raven map (RBSP)", FileKind::Other, true},
    {"IWAD", "a Doom WAD"},
    {"PWAD", "a Doom WAD"},
    {"IDST", "a studio model", FileKind::StudioModel},
    {"IDSQ", "a studio model's sequences", FileKind::StudioModel},
    {"IDPO", "a Quake model", FileKind::QuakeModel},
    {"IDSP", "a sprite", FileKind::Sprite},
    {"GBIX", "a Dreamcast texture", FileKind::Pvr},
    {"PVRT", "a Dreamcast texture", FileKind::Pvr},
    {"LEAF", "a cooked level", FileKind::Leaf},
    {"idst", "a packed model of Half-Life's Dreamcast port"},
    {"LT2", "a map's coded light (.lt2)"},
    {"\x7f\x45LF", "a program"},
    {"IDP2", "a Quake 2 model"},
    {"IDP3", "a Quake 3 model"},
    {"QLIT", "a map's coloured light (.lit)"},
    {"glTF", "a glTF scene"},
    {"RIFF", "a sound or other RIFF file"},
    {"\x89PNG", "a PNG image"},
    {"PK\3\4", "a ZIP archive", FileKind::Zip},
    {"PK\5\6", "an empty ZIP archive", FileKind::Zip},
    {"BZh", "compressed with bzip2"},
    {"\x1f\x8b", "compressed with gzip"},
    {"version ", "a Git LFS pointer"},
    {"{", "text, perhaps a map's source"},
    {"//", "text, perhaps a map's source"},
    {"\xff\xfe", "UTF-16 text, which the games cannot read"},
    {"\xfe\xff", "UTF-16 text, which the games cannot read"},
    {"\xcd\xcc\x0c@RMF", "Hammer's own file (.rmf)"},
    {"versioni", "a Source map's source (.vmf)"},
    {"JHMF", "J.A.C.K.'s own file (.jmf)"},
    {"<", "a web page or other markup"},
};

const Signature* find_signature(Bytes start) {
    const auto* found = std::ranges::find_if(kSignatures, [&](const Signature& signature) {
        return as_text(start).starts_with(signature.magic);
    });
    return found == std::end(kSignatures) ? nullptr : found;
}

}  // namespace

FileKind identify(Bytes start) {
    const Signature* signature = find_signature(start);
    return signature ? signature->kind : FileKind::Other;
}

bool is_gltf(Bytes start) {
    std::string_view text = as_text(start);
    if (text.starts_with("glTF")) return true;
    const auto take = [&](char mark) {
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n\xef\xbb\xbf"), text.size()));
        if (!text.starts_with(mark)) return false;
        text.remove_prefix(1);
        return true;
    };
    // A map's source starts alike, but has no colon after its first key.
    if (!take('{') || !take('"')) return false;
    text.remove_prefix(std::min(text.find('"'), text.size()));
    return take('"') && take(':');
}

Diagnostic wrong_kind(Bytes start, std::string_view wanted) {
    constexpr std::string_view kSupported = "leafcast reads BSP30, BSP29, BSP2 and 2PSB";
    if (start.empty()) return diagnose(Code::Truncated, "the file is empty");
    if (is_gltf(start)) return diagnose(Code::WrongKind, "it is a glTF scene, not {}", wanted);
    if (const Signature* signature = find_signature(start)) {
        if (signature->foreign_map) {
            return diagnose(Code::UnsupportedVersion, "it is {}; {}", signature->description,
                            kSupported);
        }
        return diagnose(Code::WrongKind, "it is {}, not {}", signature->description, wanted);
    }
    if (start.size() >= 4 && start[0] != 0 && as_text(start).substr(1, 3) == "\0\0\0"sv) {
        return diagnose(Code::UnsupportedVersion, "unknown BSP version {}; {}", start[0],
                        kSupported);
    }
    std::string bytes;
    for (const uint8_t byte : start.first(std::min<size_t>(start.size(), 4)))
        bytes += formatted(" {:02x}", byte);
    return diagnose(Code::WrongKind, "it is not {}: it starts with the bytes{}", wanted, bytes);
}

}  // namespace leafcast
