#include "batch.h"

#include <algorithm>
#include <mutex>

#include "leafcast/base/unique_names.h"
#include "leafcast/files/names.h"
#include "leafcast/system/parallel.h"

namespace leafcast::cli {
namespace {

/// Standard error, for work on several inputs at once. On a terminal it keeps a bar below the
/// messages.
class BatchProgress {
public:
    BatchProgress(size_t inputs, const std::function<void(size_t)>& show)
        : show_(show),
          is_done_(inputs),
          inputs_(inputs),
          has_bar_(inputs > 1 && errors_go_to_a_terminal()) {
        draw_bar();
    }
    ~BatchProgress() { erase_bar(); }

    /// Reports how one input went.
    void finish(size_t index, const Path& input, const Warnings& warnings,
                const Result<void>& outcome) {
        const std::scoped_lock lock(mutex_);
        erase_bar();
        for (const Diagnostic& warning : warnings) warn(input, warning);
        if (!outcome) {
            report(input, "error", outcome.error());
            ++failed_;
        }
        is_done_[index] = true;
        for (; show_ && shown_ < inputs_ && is_done_[shown_]; ++shown_) show_(shown_);
        std::fflush(stdout);
        if (++finished_ == inputs_ && inputs_ > 1 && failed_ > 0)
            print_to(stderr, "{} of {} inputs failed\n", failed_, inputs_);
        draw_bar();
    }

    [[nodiscard]] int exit_status() const { return failed_ > 0 ? kUnusableInput : kSuccess; }

private:
    void draw_bar() const {
        if (!has_bar_ || finished_ == inputs_) return;
        const float done = static_cast<float>(finished_) / static_cast<float>(inputs_);
        print_to(stderr, "{} {}/{}", bar_of(done), finished_, inputs_);
    }

    void erase_bar() const {
        if (has_bar_) erase_line();
    }

    std::mutex mutex_;
    const std::function<void(size_t)>& show_;
    std::vector<bool> is_done_;
    size_t shown_ = 0;
    size_t inputs_;
    size_t finished_ = 0;
    size_t failed_ = 0;
    bool has_bar_;
};

/// Finds the inputs in one folder or pack, keyed by their paths from it.
class InputFinder {
public:
    explicit InputFinder(std::span<const std::string_view> extensions) : extensions_(extensions) {}

    std::map<Path, Input> find(const Path& named) && {
        if (is_pack(named) && disk_.size(named)) add_pack(named, "");
        add_folder(named, "");
        // Links to folders come last, so that a folder found both ways keeps its real name.
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
        for (size_t i = 0; i < linked_.size(); ++i)
            add_folder(Path(linked_[i].first), Path(linked_[i].second));
        return std::move(found_);
    }

private:
    [[nodiscard]] bool is_wanted(const Path& file) const {
        return std::ranges::count(extensions_, extension_of(file.filename().string())) > 0;
    }

    void add_folder(const Path& folder, const Path& below) {
        if (!visited_.insert(disk_.real_path(folder)).second) return;
        std::vector<std::string> names = disk_.list(folder);
        std::ranges::sort(names);
        std::vector<Path> packs;
        for (const std::string& name : names) {
            const Path path = folder / name;
            if (is_folder(path)) {
                if (type_at(path) == FileType::Link)
                    linked_.emplace_back(path, below / name);
                else
                    add_folder(path, below / name);
            } else if (is_pack(path)) {
                packs.push_back(path);
            } else if (is_wanted(path)) {
                found_.try_emplace(below / name, Input{path, below, false});
            }
        }
        // A name counts once: as a loose file, or else in the pack that the games mount last.
        std::ranges::sort(packs.rbegin(), packs.rend(), is_mounted_before);
        for (const Path& pack : packs) add_pack(pack, below);
    }

    void add_pack(const Path& pack, const Path& below) {
        Warnings ignored;
        const std::optional<File> file = File::open(disk_, pack);
        const Result<Archive> archive = file ? file->read_archive(ignored) : Archive();
        // A pack that cannot be read becomes an input itself, so that its error is reported.
        if (!archive)
            return void(found_.try_emplace(below / pack.filename(), Input{pack, below, false}));
        for (const ArchiveEntry& entry : archive->entries) {
            const Path name = with_plain_slashes(entry.name);
            if (!is_wanted(name) || name.has_root_path() || *name.begin() == "..") continue;
            Path folder = below;
            for (const Path& part : name.parent_path()) folder /= safe_file_name(part.string());
            found_.try_emplace(folder / name.filename(), Input{pack / name, folder, false});
        }
    }

    std::span<const std::string_view> extensions_;
    DiskSource disk_;
    std::set<Path> visited_;
    std::vector<std::pair<Path, Path>> linked_;
    std::map<Path, Input> found_;
};

}  // namespace

bool has_extension(const Path& path, std::string_view extension) {
    return same_name(path.extension().string(), extension);
}

std::vector<Input> inputs_of(const Request& request, std::span<const std::string_view> extensions) {
    std::vector<Input> inputs;
    for (const Path& named : request.inputs) {
        const std::map<Path, Input> found = InputFinder(extensions).find(named);
        for (const auto& [name, input] : found) inputs.push_back(input);
        if (!found.empty()) continue;
        const bool holds_files =
            is_folder(named) || (is_pack(named) && type_behind(named) == FileType::Regular);
        inputs.push_back(
            {named,
             {},
             true,
             holds_files ? formatted("it holds no {} file", joined(extensions, " or ")) : ""});
    }
    return inputs;
}

bool output_is_a_folder(const Request& request, std::span<const Input> inputs,
                        std::string_view extension) {
    const FileType type = type_behind(request.output).value_or(FileType::Absent);
    if (type != FileType::Absent) return type == FileType::Folder;
    const bool gives_many =
        inputs.size() > 1 || !inputs[0].is_named ||
        (has_extension(inputs[0].file, ".wad") && !has_extension(request.output, ".png"));
    return !request.output.has_extension() ||
           (gives_many && !has_extension(request.output, extension));
}

std::vector<Path> stems_of(std::span<const Input> inputs) {
    UniqueNames names;
    for (const Input& input : inputs) names.expect((input.folder / input.file.stem()).string());
    std::vector<Path> stems;
    for (const Input& input : inputs)
        stems.emplace_back(names.take((input.folder / input.file.stem()).string()));
    return stems;
}

DrawingThreads drawing_threads(const Request& request, size_t inputs) {
    // Whole inputs share out better than one picture's bands do. Only `soft` draws several at
    // once: a GL driver has threads of its own.
    if (inputs > 1 && request.backend != Backend::Gl)
        return {thread_count(request.picture.threads), 1};
    return {1, request.picture.threads};
}

int for_each_input(std::span<const Input> inputs, int threads,
                   const std::function<void(size_t, Warnings&)>& work,
                   const std::function<void(size_t)>& show) {
    BatchProgress progress(inputs.size(), show);
    const auto do_one = [&](size_t i) {
        Warnings warnings;
        Result<void> outcome = attempt([&] { work(i, warnings); });
        if (!outcome && !inputs[i].fault.empty()) outcome.error().message = inputs[i].fault;
        if (!outcome && !inputs[i].is_named && outcome.error().code == Code::OnlyACompanion)
            outcome = {};
        progress.finish(i, inputs[i].file, warnings, outcome);
    };
    // Inputs are handed out one at a time, since some take a thousand times as long as others.
    Threads(threads).share_out(inputs.size(), [&](size_t i, size_t /*worker*/) { do_one(i); });
    return progress.exit_status();
}

int for_one_input(const Path& input, const std::function<void(Warnings&)>& work) {
    return for_each_input(std::array{Input{input}}, 1,
                          [&](size_t /*only*/, Warnings& warnings) { work(warnings); });
}

}  // namespace leafcast::cli
