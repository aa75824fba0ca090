#include "page_names.h"

#include "leafcast/base/unique_names.h"
#include "leafcast/base/valid_text.h"
#include "leafcast/core/checksum.h"
#include "leafcast/files/game_folder.h"

namespace leafcast::cli {

std::vector<Page> name_pages(std::span<const Input> inputs,
                             const std::map<std::string, Page>& earlier) {
    UniqueNames names;
    for (const char* own : {"index", "open"}) names.take(own);
    std::map<uint32_t, std::string> by_file;
    for (const auto& [key, page] : earlier) by_file[page.file] = names.take(page.name);

    std::vector<Page> pages(inputs.size());
    std::set<std::string> claimed;
    for (size_t i = 0; i < inputs.size(); ++i) {
        const Path path = DiskSource::full_path(inputs[i].file);
        pages[i].file = checksum_of(path.string());
        pages[i].game = checksum_of(game_name_of(game_folder_of(path)));
        names.expect(valid_text(path.stem().string()));
        if (const auto same = by_file.find(pages[i].file);
            same != by_file.end() && claimed.insert(same->second).second)
            pages[i].name = same->second;
    }
    for (size_t i = 0; i < inputs.size(); ++i) {
        if (!pages[i].name.empty()) continue;
        const std::string name = valid_text(inputs[i].file.stem().string());
        const auto like = earlier.find(lower_case(name));
        const bool has_moved = like != earlier.end() && like->second.game == pages[i].game &&
                               claimed.insert(like->second.name).second;
        pages[i].name = has_moved ? like->second.name : names.take(name);
    }
    return pages;
}

std::vector<Input> each_once(std::vector<Input> inputs) {
    std::set<Path> seen;
    std::erase_if(inputs, [&](const Input& input) {
        return !seen.insert(DiskSource::full_path(input.file)).second;
    });
    return inputs;
}

}  // namespace leafcast::cli
