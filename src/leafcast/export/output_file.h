// The one rule for all that leafcast writes. It changes only a file that the user named, or one of
// a name that leafcast itself gives; never one that the run has read, nor one that is read-only.
#pragma once

#include <list>
#include <mutex>
#include <set>

#include "leafcast/system/draft.h"

namespace leafcast {

/// The path of an output, in two parts: what the user named, and what leafcast adds to that.
struct OutputPath {
    std::filesystem::path named;  ///< the part that the user named, whose links are followed
    /// The part below `named` that leafcast chose; it may be empty. A symbolic link here could lead
    /// the bytes anywhere, so a link in the file's place is replaced, and one in a folder's place
    /// is refused.
    std::filesystem::path chosen{};

    [[nodiscard]] std::filesystem::path whole() const {
        return chosen.empty() ? named : named / chosen;
    }
    /// The path of the file beside this one with another extension. That file's name counts as
    /// chosen by leafcast.
    [[nodiscard]] OutputPath with_extension(std::string_view extension) const;
};

/// The files that one run writes. Each appears whole or not at all. Any thread may use it.
class Outputs {
public:
    /// When an existing file is replaced. A write that replaces nothing takes effect at once.
    enum class Replacing {
        AtOnce,
        AtTheEnd,  ///< in finish(), since a later input may turn out to need the file
    };

    /// One file to be written.
    struct Contents {
        OutputPath path;
        Bytes bytes;
    };

    explicit Outputs(Replacing replacing = Replacing::AtOnce) : replacing_(replacing) {}

    /// Keeps a file from being replaced. Call it for every file that the run may read.
    void protect(const std::filesystem::path& file);
    [[nodiscard]] bool is_protected(const std::filesystem::path& file);

    /// Returns an error that says why, if the rule is against writing this file at present.
    Result<void> check(const OutputPath& path);
    /// Reads the existing file, for an output that is made from its earlier version. The result is
    /// empty if there is none. A link that would be replaced is followed only if it leads to a file
    /// with the same extension.
    static Result<Buffer> earlier(const OutputPath& path);

    /// Writes one file, and makes any folders that are missing.
    Result<void> write(const OutputPath& path, Bytes bytes) { return write({{path, bytes}}); }
    /// Writes several files, none of which appears unless all could be written.
    Result<void> write(const std::vector<Contents>& files);
    /// Deletes a file, if the rule would allow it to be written.
    Result<void> remove(const OutputPath& path);

    /// Replaces the files that have waited for Replacing::AtTheEnd, and returns the errors of those
    /// that could not be replaced. Call it only once no other thread is writing.
    std::vector<Diagnostic> finish();

private:
    struct Waiting {
        OutputPath path;
        Draft draft;
    };

    /// The absolute path to write. It calls refuse() if the rule is against that.
    std::filesystem::path checked_target(const OutputPath& path);
    static void place(Waiting& file);

    Replacing replacing_;
    std::mutex mutex_;
    /// The protected files, by the paths they were opened with.
    std::set<std::filesystem::path> read_;
    std::vector<std::filesystem::path> unresolved_;  ///< those of them not yet in `real_`
    std::set<std::filesystem::path> real_;  ///< the protected files, with their links followed
    std::set<std::filesystem::path> written_;
    std::list<Waiting> waiting_;
};

/// Writes one file that the user named, by the rule that Outputs follows.
Result<void> write_file(const std::filesystem::path& path, Bytes bytes);

}  // namespace leafcast
