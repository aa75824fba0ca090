#include "download_pack.h"

#include <set>

#include "batch.h"
#include "leafcast/export/zip.h"
#include "leafcast/formats/text_file.h"

namespace leafcast::cli {

Buffer DownloadPack::Entry::read() const {
    return file ? require(file->read()) : Buffer(text.begin(), text.end());
}

bool DownloadPack::is_zip() const {
    return has_extension(output_, ".zip") && !is_folder(output_);
}

/// The map's `.res`, with the lines that people have added to the one beside it and to the one in
/// the download folder.
std::string DownloadPack::list_for(const Report& report, GameFiles& files, ResourceOptions options,
                                   Warnings& warnings) const {
    const auto list_after = [&](const std::optional<File>& file) {
        const std::string earlier = file ? require(file->read_text()) : "";
        options.earlier = earlier;
        return resource_list(report, files, warnings, options);
    };
    std::string list = list_after(files.beside_input(".res"));
    const DiskSource disk;
    const std::optional<File> packed =
        File::open(disk, output_ / "maps" / (files.input_path().stem().string() + ".res"));
    if (!packed) return list;
    const std::string theirs = list_after(packed);
    const std::string_view added = added_to(theirs);
    for (const std::string_view line : split(added, "\n")) {
        if (list.find(formatted("\n{}\n", line)) == std::string::npos) list.append(line) += '\n';
    }
    return list;
}

bool DownloadPack::add(const Report& report, GameFiles& files, const ResourceOptions& options,
                       Warnings& warnings) {
    const std::string stem = "maps/" + files.input_path().stem().string();
    const std::string list = list_for(report, files, options, warnings);
    bool is_whole = true;

    // The map and what lies beside it go under `maps`, wherever they are now.
    std::vector<Entry> found{{stem + ".bsp", require(files.input())},
                             {stem + ".res", std::nullopt, list}};
    for (const char* extension : {".lit", ".txt"}) {
        if (std::optional<File> file = files.beside_input(extension))
            found.push_back({stem + extension, std::move(file)});
    }
    // A stale one stays behind: packing gives it the map's own time, and it would then be used.
    const size_t stem_size = files.input_path().stem().string().size();
    for (const File& file : report.side_files) {
        const std::string ending = lower_case(file.path().filename().string().substr(stem_size));
        found.push_back({.name = stem + ending, .file = file, .map = normal_name(stem + ".bsp")});
    }
    for (const TextLine& line : lines_of(list)) {
        for (const std::string_view word : line.words) {
            const std::string name = with_plain_slashes(word);
            if (std::ranges::any_of(found,
                                    [&](const Entry& each) { return same_name(each.name, name); }))
                continue;
            if (std::optional<File> file = files.find(name)) {
                found.push_back({name, std::move(file)});
            } else if (is_zip() || type_at(output_ / name) == FileType::Absent) {
                is_whole = false;
                warnings.push_back(diagnose(Code::MissingCompanion,
                                            "its .res lists {}, which is not there to pack", name));
            }
        }
    }

    const std::scoped_lock lock(mutex_);
    for (const Entry& entry : found) {
        const auto other = entries_.find(normal_name(entry.name));
        if (other == entries_.end()) continue;
        const std::optional<File>& theirs = other->second.file;
        if (!(entry.file && theirs && entry.file->path() == theirs->path()) &&
            entry.read() != other->second.read())
            refuse(Code::CannotWrite, "another map in the pack has a different {}: pack them apart",
                   entry.name);
    }
    for (const Entry& entry : found) entries_.emplace(normal_name(entry.name), entry);
    return is_whole;
}

size_t DownloadPack::write(Outputs& outputs) const {
    if (is_zip()) {
        ZipWriter zip;
        for (const auto& [normal, entry] : entries_) zip.add(entry.name, entry.read());
        require(outputs.write({output_}, std::move(zip).finish()));
        return entries_.size();
    }
    std::set<std::string> written;  // a map sorts before its side files
    for (const auto& [normal, entry] : entries_) {
        const OutputPath path{output_, entry.name};
        if (written.contains(entry.map)) {
            require(outputs.write(path, entry.read()));
        } else if (write_if_changed(outputs, path, entry.read())) {
            written.insert(normal);
        }
    }
    return entries_.size();
}

}  // namespace leafcast::cli
