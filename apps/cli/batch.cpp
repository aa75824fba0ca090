#include "batch.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>

#include "leafcast/base/unique_names.h"

namespace leafcast::cli {
namespace {

namespace fs = std::filesystem;

/// Standard error, for work on several inputs at once. On a terminal it keeps a bar below the
/// messages.
class BatchProgress {
public:
    explicit BatchProgress(size_t inputs)
        : inputs_(inputs), has_bar_(inputs > 1 && isatty(STDERR_FILENO) != 0) {
        draw_bar();
    }
    ~BatchProgress() { erase_bar(); }

    /// Reports how one input went.
    void finish(const Path& input, const Warnings& warnings, const Result<void>& outcome) {
        const std::scoped_lock lock(mutex_);
        erase_bar();
        for (const Diagnostic& warning : warnings) report(input, "warning", warning);
        if (!outcome) {
            report(input, "error", outcome.error());
            ++failed_;
        }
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
        if (has_bar_) std::fputs(kEraseLine, stderr);
    }

    std::mutex mutex_;
    size_t inputs_;
    size_t finished_ = 0;
    size_t failed_ = 0;
    bool has_bar_;
};

}  // namespace

bool has_extension(const Path& path, std::string_view extension) {
    return same_name(path.extension().string(), extension);
}

std::vector<Input> inputs_of(const Request& request, std::span<const std::string_view> extensions) {
    std::vector<Input> inputs;
    for (const Path& named : request.inputs) {
        std::error_code error;
        std::set<Path> found;
        for (fs::recursive_directory_iterator
                 at(named, fs::directory_options::skip_permission_denied, error),
             end;
             !error && at != end; at.increment(error)) {
            const bool wanted = std::ranges::any_of(extensions, [&](std::string_view extension) {
                return has_extension(at->path(), extension);
            });
            if (std::error_code ignored; wanted && !at->is_directory(ignored))
                found.insert(at->path());
        }
        // A folder with none of them stays, to be refused as what it is.
        if (found.empty()) inputs.push_back({named});
        for (const Path& file : found)
            inputs.push_back({file, file.lexically_relative(named).parent_path(), false});
    }
    return inputs;
}

bool output_is_a_folder(const Request& request, std::span<const Input> inputs,
                        std::string_view extension) {
    std::error_code ignored;
    const fs::file_status status = fs::status(request.output, ignored);
    if (fs::exists(status)) return fs::is_directory(status);
    const bool gives_many =
        inputs.size() > 1 || !inputs[0].is_named ||
        (has_extension(inputs[0].file, ".wad") && !has_extension(request.output, ".png"));
    return !request.output.has_extension() ||
           (gives_many && !has_extension(request.output, extension));
}

std::vector<Path> stems_in(const Path& folder, std::span<const Input> inputs) {
    UniqueNames names;
    for (const Input& input : inputs) names.expect((input.folder / input.file.stem()).string());
    std::vector<Path> stems;
    for (const Input& input : inputs)
        stems.push_back(folder / names.take((input.folder / input.file.stem()).string()));
    return stems;
}

Originals::Originals(std::span<const Input> inputs) {
    std::error_code ignored;
    for (const Input& input : inputs) paths_.insert(fs::weakly_canonical(input.file, ignored));
}

std::optional<std::string> Originals::fault_of(const Path& output) const {
    std::error_code ignored;
    if (!fs::exists(output, ignored) || !paths_.contains(fs::weakly_canonical(output, ignored)))
        return std::nullopt;
    return formatted("{} is an input, and will not be replaced", output.string());
}

int for_each_input(std::span<const Input> inputs, int threads,
                   const std::function<void(size_t, Warnings&)>& work) {
    BatchProgress progress(inputs.size());
    const auto do_one = [&](size_t i) {
        Warnings warnings;
        Result<void> outcome = attempt([&] { work(i, warnings); });
        if (!outcome && !inputs[i].is_named && outcome.error().code == Code::OnlyACompanion)
            outcome = {};
        progress.finish(inputs[i].file, warnings, outcome);
    };
    if (threads > 1 && inputs.size() > 1) {
        // One at a time, since some take a thousand times as long as others.
        tbb::task_arena(threads).execute([&] {
            tbb::parallel_for(size_t{0}, inputs.size(), do_one, tbb::simple_partitioner());
        });
    } else {
        for (size_t i = 0; i < inputs.size(); ++i) do_one(i);
    }
    return progress.exit_status();
}

int for_one_input(const Path& input, const std::function<void(Warnings&)>& work) {
    return for_each_input(std::array{Input{input}}, 1,
                          [&](size_t /*only*/, Warnings& warnings) { work(warnings); });
}

}  // namespace leafcast::cli
