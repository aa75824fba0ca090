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

    /// On this thread.
    Opened open_now(const Path& input, const cli::Request& request);
    /// In place of whatever is being opened.
    void ask_for(const Path& input, bool is_reload);
    /// Call it in each frame. It never waits.
    std::optional<Opened> poll(const cli::Request& request);

    [[nodiscard]] bool is_busy() const { return job_.valid() || next_; }
    /// For when what is shown is of another file: a draft is then not refined.
    void give_up();

private:
    struct Wish {
        Path input;
        bool is_reload;
        bool may_draft = true;
    };

    Opened open(const Wish& wish, cli::Request request);
    void plan_to_refine(const Opened& opened);

    Buffer last_compile_;  ///< most saves change little
    std::optional<Wish> next_;
    std::atomic<bool> is_given_up_ = false;
    std::future<Opened> job_;  ///< last, since it waits for the thread as it goes
};

}  // namespace leafcast::viewer
