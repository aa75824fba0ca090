#include "leafcast/export/output_file.h"

#include "leafcast/core/limits.h"
#include "leafcast/system/disk/disk.h"

namespace leafcast {
namespace {

[[noreturn]] void refuse_to_write(const OutputPath& path, std::string_view cause) {
    refuse(Code::CannotWrite, "cannot write {}: {}", path.whole().string(), cause);
}

/// The absolute path to write, with the user's links followed and no others.
Path target_of(const OutputPath& path) {
    OrError<Path> named =
        absolute_path(path.named.empty() && !path.chosen.empty() ? "." : path.named);
    // A link that leads nowhere yet still says where the file is to go.
    for (int links = 0; named && links < 40 && type_at(*named) == FileType::Link &&
                        type_behind(*named) == FileType::Absent;
         ++links)
        named = link_target(*named);
    named = named.and_then(resolved_path);
    if (!named) refuse_to_write(path, named.error().message());
    Path target = *named;
    for (const Path& part : path.chosen.parent_path()) {
        if (part == ".." || part.has_root_path() || type_at(target /= part) == FileType::Link)
            refuse_to_write(path,
                            formatted("{} is a link, and could lead anywhere", part.string()));
    }
    return path.chosen.empty() ? target : target / path.chosen.filename();
}

bool is_a_stream(const OutputPath& path) {
    return path.chosen.empty() && type_behind(path.named) == FileType::Stream;
}

}  // namespace

OutputPath OutputPath::with_extension(std::string_view extension) const {
    return chosen.empty()
               ? OutputPath{named.parent_path(), named.filename().replace_extension(extension)}
               : OutputPath{named, Path(chosen).replace_extension(extension)};
}

void Outputs::protect(const Path& file) {
    const std::scoped_lock lock(mutex_);
    if (read_.insert(file).second) unresolved_.push_back(file);
}

bool Outputs::is_protected(const Path& file) {
    const OrError<Path> real = resolved_path(file);
    if (!real || type_at(*real) == FileType::Absent) return false;
    const std::scoped_lock lock(mutex_);
    for (const Path& read : std::exchange(unresolved_, {}))
        real_.insert(resolved_path(read).value_or(Path()));
    return real_.contains(*real);
}

Path Outputs::checked_target(const OutputPath& path) {
    Path target = target_of(path);
    const FileType type = type_at(target);
    if (type != FileType::Absent && is_protected(target))
        refuse_to_write(path, "this run reads it, so it will not be replaced");
    if (type == FileType::Folder) refuse_to_write(path, "it is a folder");
    if (type == FileType::Regular && is_read_only(target)) refuse_to_write(path, "it is read-only");
    return target;
}

Result<void> Outputs::check(const OutputPath& path) {
    return attempt([&] {
        if (!is_a_stream(path)) checked_target(path);
    });
}

Result<Buffer> Outputs::earlier(const OutputPath& path) {
    return attempt([&] {
        const Path target =
            is_a_stream(path) ? Path() : resolved_path(target_of(path)).value_or(Path());
        if (type_at(target) != FileType::Regular ||
            (!path.chosen.empty() &&
             !same_name(target.extension().string(), path.chosen.extension().string())))
            return Buffer();
        const uint64_t size = size_on_disk(target).value_or(UINT64_MAX);
        Result<Buffer> bytes = read_from_disk(target, 0, size > limits::kFileBytes ? 0 : size);
        if (!bytes || bytes->size() != size)
            refuse_to_write(path, "what is there cannot be read, and would be lost");
        return std::move(*bytes);
    });
}

void Outputs::place(Waiting& file) {
    if (const std::error_code error = file.draft.place())
        refuse_to_write(file.path, error.message());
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
            const Path target = checked_target(path);
            if (const std::scoped_lock lock(mutex_); !written_.insert(target).second)
                refuse_to_write(path, "another input's output has that name");
            replaces |= type_at(target) != FileType::Absent;
            tl::expected<Draft, std::error_code> draft = Draft::write(target, bytes);
            if (!draft) refuse_to_write(path, draft.error().message());
            drafts.push_back({path, std::move(*draft)});
        }
        if (replaces && replacing_ == Replacing::AtTheEnd) {
            const std::scoped_lock lock(mutex_);
            waiting_.splice(waiting_.end(), drafts);
        }
        for (Waiting& file : drafts) place(file);
    });
}

Result<void> Outputs::remove(const OutputPath& path) {
    return attempt([&] {
        require(check(path));
        if (const std::error_code error = remove_from_disk(target_of(path)))
            refuse_to_write(path, error.message());
    });
}

std::vector<Diagnostic> Outputs::finish() {
    std::vector<Diagnostic> errors;
    for (; !waiting_.empty(); waiting_.pop_front()) {
        const Result<void> outcome = attempt([&] {
            checked_target(waiting_.front().path);  // the run may have read it since
            place(waiting_.front());
        });
        if (!outcome) errors.push_back(outcome.error());
    }
    return errors;
}

Result<void> write_file(const Path& path, Bytes bytes) {
    return Outputs().write({path}, bytes);
}

}  // namespace leafcast
