#include "user_cache.h"

#include "leafcast/system/draft.h"

namespace leafcast::cli {
namespace {

constexpr size_t kMostKept = 8;
/// Anything smaller is made again about as quickly as it would be read.
constexpr size_t kLeastWorthKeeping = 64 << 10;

/// Removes all but the newest kMostKept of the files with that extension.
void remove_oldest(const Path& folder, const Path& extension) {
    std::vector<std::pair<int64_t, Path>> files;
    for (const std::string& name : names_in_folder(folder)) {
        if (Path(name).extension() == extension)
            files.emplace_back(time_written(folder / name).value_or(0), folder / name);
    }
    std::ranges::sort(files, std::greater());
    for (size_t i = kMostKept; i < files.size(); ++i) remove_from_disk(files[i].second);
}

void keep(const Path& file, Bytes bytes) {
    if (bytes.size() < kLeastWorthKeeping) return;
    if (auto draft = Draft::write(file, bytes); draft && !draft->place())
        remove_oldest(file.parent_path(), file.extension());
}

Buffer recall(const Path& file) {
    return read_from_disk(file, 0, size_on_disk(file).value_or(0)).value_or(Buffer());
}

}  // namespace

void use_notes_cache(CompileOptions& options, const Path& source, bool recalls) {
    const Path folder = cache_folder();
    if (folder.empty()) return;
    const Path file = folder / formatted("{:016x}.notes", hash_value(source));
    options.keep_notes = [file](Bytes notes) { keep(file, notes); };
    if (recalls) options.recall_notes = [file] { return recall(file); };
}

LandCache land_cache() {
    const Path folder = cache_folder();
    if (folder.empty()) return {};
    return {
        [folder](const std::string& name) { return recall(folder / (name + ".land")); },
        [folder](const std::string& name, Bytes land) { keep(folder / (name + ".land"), land); }};
}

}  // namespace leafcast::cli
