// ericw-tools, from the toolbox, on a map of the corpus.
#pragma once

#include <filesystem>

#include "support/plain_bsp.h"

namespace leafcast::test {

/// Runs a tool with its output in `log`, and returns whether it succeeded.
inline bool run_ericw(const std::string& tool_and_options, const std::filesystem::path& file,
                      const std::filesystem::path& log) {
    return std::system(formatted("'{}/scripts/toolbox' ewtools-{} '{}' >'{}' 2>&1",
                                 LEAFCAST_CHECKOUT, tool_and_options, file.string(), log.string())
                           .c_str()) == 0;
}

/// Copies a source and its game's WADs into a temporary folder, where the toolbox can see them, and
/// has the copy list those.
inline std::filesystem::path copy_for_ericw(const std::filesystem::path& source,
                                            const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    std::string wads;
    for (const fs::path& file : fs::directory_iterator(source.parent_path().parent_path())) {
        if (file.extension() != ".wad") continue;
        fs::copy_file(file, folder / file.filename(), fs::copy_options::skip_existing);
        wads += (folder / file.filename()).string() + ";";
    }
    std::string text = text_of_file(source);
    if (const size_t key = text.find("\"wad\" \""); key != std::string::npos)
        text.replace(key + 7, text.find('"', key + 7) - key - 7, wads);
    std::ofstream(folder / source.filename(), std::ios::binary) << text;
    return folder / source.filename();
}

}  // namespace leafcast::test
