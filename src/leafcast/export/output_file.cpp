#include "leafcast/export/output_file.h"

#include <fstream>

#include "leafcast/core/limits.h"

namespace leafcast {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_to_write(const OutputPath& path, std::string_view cause) {
    refuse(Code::CannotWrite, "cannot write {}: {}", path.whole().string(), cause);
}

/// From the root, with the user's links followed and no others.
fs::path target_of(const OutputPath& path) {
    std::error_code error;
    fs::path target =
        fs::absolute(path.named.empty() && !path.chosen.empty() ? "." : path.named, error);
    // A link that leads nowhere yet still says where the file is to go.
    for (int links = 0;
         !error && links < 40 && fs::is_symlink(target, error) && !fs::exists(target, error);
         ++links)
        target = target.parent_path() / fs::read_symlink(target, error);
    if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory)
        error.clear();
    if (!error) target = fs::weakly_canonical(target, error);
    if (error) refuse_to_write(path, error.message());
    for (const fs::path& part : path.chosen.parent_path()) {
        if (std::error_code ignored;
            part == ".." || part.has_root_path() || fs::is_symlink(target /= part, ignored))
            refuse_to_write(path,
                            formatted("{} is a link, and could lead anywhere", part.string()));
    }
    return path.chosen.empty() ? target : target / path.chosen.filename();
}

bool is_a_stream(const OutputPath& path) {
    std::error_code ignored;
    return path.chosen.empty() && fs::is_other(path.named, ignored);
}

fs::file_status status_at(const fs::path& target) {
    std::error_code ignored;
    return fs::symlink_status(target, ignored);
}

}  // namespace

OutputPath OutputPath::with_extension(std::string_view extension) const {
    return chosen.empty()
               ? OutputPath{named.parent_path(), named.filename().replace_extension(extension)}
               : OutputPath{named, fs::path(chosen).replace_extension(extension)};
}

void Outputs::protect(const fs::path& file) {
    const std::scoped_lock lock(mutex_);
    if (read_.insert(file).second) unresolved_.push_back(file);
}

bool Outputs::is_protected(const fs::path& file) {
    std::error_code error;
    const fs::path real = fs::canonical(file, error);
    if (error) return false;
    const std::scoped_lock lock(mutex_);
    for (const fs::path& read : std::exchange(unresolved_, {}))
        real_.insert(fs::canonical(read, error));
    return real_.contains(real);
}

Result<void> Outputs::check(const OutputPath& path) {
    return attempt([&] {
        if (is_a_stream(path)) return;
        const fs::path target = target_of(path);
        if (is_protected(target))
            refuse_to_write(path, "this run reads it, so it will not be replaced");
        const fs::file_status status = status_at(target);
        if (fs::is_directory(status)) refuse_to_write(path, "it is a folder");
        if (fs::is_regular_file(status) &&
            (status.permissions() & fs::perms::owner_write) == fs::perms::none)
            refuse_to_write(path, "it is read-only");
    });
}

Result<Buffer> Outputs::earlier(const OutputPath& path) {
    return attempt([&] {
        std::error_code error;
        const fs::path target =
            is_a_stream(path) ? fs::path() : fs::canonical(target_of(path), error);
        if (!fs::is_regular_file(status_at(target)) ||
            (!path.chosen.empty() &&
             !same_name(target.extension().string(), path.chosen.extension().string())))
            return Buffer();
        const uintmax_t size = fs::file_size(target, error);
        Buffer bytes(error || size > limits::kFileBytes ? 0 : size);
        std::ifstream stream(target, std::ios::binary);
        if (bytes.size() != size ||
            !stream.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
            refuse_to_write(path, "what is there cannot be read, and would be lost");
        return bytes;
    });
}

Result<void> Outputs::place(Waiting& file) {
    return attempt([&] {
        require(check(file.path));
        if (const std::error_code error = file.draft.place())
            refuse_to_write(file.path, error.message());
    });
}

Result<void> Outputs::write(const std::vector<Contents>& files) {
    return attempt([&] {
        std::list<Waiting> drafts;
        bool replaces = false;
        for (const auto& [path, bytes] : files) {
            if (is_a_stream(path)) {
                if (const std::error_code error = write_in_place(path.named, bytes))
                    refuse_to_write(path, error.message());
                continue;
            }
            require(check(path));
            const fs::path target = target_of(path);
            if (const std::scoped_lock lock(mutex_); !written_.insert(target).second)
                refuse_to_write(path, "another input's output has that name");
            replaces |= fs::exists(status_at(target));
            tl::expected<Draft, std::error_code> draft = Draft::write(target, bytes);
            if (!draft) refuse_to_write(path, draft.error().message());
            drafts.push_back({path, std::move(*draft)});
        }
        if (replaces && replacing_ == Replacing::AtTheEnd) {
            const std::scoped_lock lock(mutex_);
            waiting_.splice(waiting_.end(), drafts);
        }
        for (Waiting& file : drafts) require(place(file));
    });
}

Result<void> Outputs::remove(const OutputPath& path) {
    return attempt([&] {
        require(check(path));
        std::error_code error;
        fs::remove(target_of(path), error);
        if (error) refuse_to_write(path, error.message());
    });
}

std::vector<Diagnostic> Outputs::finish() {
    std::vector<Diagnostic> errors;
    for (; !waiting_.empty(); waiting_.pop_front()) {
        if (const Result<void> outcome = place(waiting_.front()); !outcome)
            errors.push_back(outcome.error());
    }
    return errors;
}

Result<void> write_file(const fs::path& path, Bytes bytes) {
    return Outputs().write({path}, bytes);
}

}  // namespace leafcast
