#pragma once

#include <atomic>
#include <future>

#include "open_file.h"

namespace leafcast::viewer {

/// Opens files on another thread, one at a time. A source whose brushes have changed comes first as
/// a draft, and then again in full.
class Opener {
public:
    struct Opened {
        Path input;
        bool is_reload;
        bool is_draft;
        Result<std::unique_ptr<OpenFile>> file;
    };

    ~Opener() { is_given_up_ = true; }

    /// Opens a file on the calling thread.
    Opened open_now(const Path& input, const cli::Request& request);
    /// Asks for a file in place of whatever is being opened. poll() gives the result.
    void ask_for(const Path& input, bool is_reload);
    /// Call it in each frame. It never waits.
    std::optional<Opened> poll(const cli::Request& request);

    [[nodiscard]] bool is_busy() const { return job_.valid() || next_; }
    /// Drops what is being opened, and any plan to refine a draft: for when another file is shown.
    void give_up();

private:
    struct Wish {
        Path input;
        bool is_reload;
        bool may_draft = true;
    };

    Opened open(const Wish& wish, cli::Request request);
    void plan_to_refine(const Opened& opened);

    Buffer last_compile_;  ///< for the next compile to reuse, since most edits are small
    std::optional<Wish> next_;
    std::atomic<bool> is_given_up_ = false;
    std::future<Opened> job_;  ///< the last member, since its destructor waits for the thread
};

}  // namespace leafcast::viewer
