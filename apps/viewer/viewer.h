#pragma once

#include <set>

#include "file_watch.h"
#include "opener.h"
#include "panel.h"

namespace leafcast::viewer {

/// The window of `leafcast view`. It refuse()s: call it in attempt().
class Viewer {
public:
    explicit Viewer(cli::Request request);

    /// Runs frames until the user quits.
    void run();
    /// Takes the events, moves on by `seconds` and draws. False once the user has quit.
    bool frame(float seconds);

    [[nodiscard]] OpenFile& file() const { return *file_; }
    /// Whether a file is being opened, or a draft refined.
    [[nodiscard]] bool is_opening() const { return opener_.is_busy(); }
    [[nodiscard]] const Status& status() const { return status_; }

private:
    /// How long a notice stays. One of work in progress is replaced when that ends.
    static constexpr float kNewsSeconds = 4, kErrorSeconds = 15, kProgressSeconds = 600;

    void begin_file();
    /// If the new file cannot be used, a notice says why, and the last one stays.
    void show(Opener::Opened opened);
    void open(const Path& input, bool is_reload);
    void act(Action action);
    void save_screenshot();
    void follow_campaign(const Result<void>& outcome, const std::string& notice = {});
    void notify(std::string notice, float seconds = kNewsSeconds);
    /// Reports it on standard error, and shows it in the window after `prefix`.
    void notify_error(const Path& input, const Diagnostic& error, const std::string& prefix = {});
    void draw();

    Opener opener_;
    cli::Request request_;
    FileWatch watch_;  ///< from before the file is read, so that no change is missed
    std::optional<FileWatch> next_watch_;  ///< of another file that is being opened
    std::unique_ptr<OpenFile> file_;
    Desktop desktop_;
    window::Input input_;
    Renderer* renderer_ = nullptr;
    Choices choices_;
    Status status_;
    std::set<std::pair<Path, std::string>> told_;  ///< the warnings of the file that is shown
    float notice_left_ = 0;
    bool shows_panel_ = true;
    bool has_quit_ = false;
};

}  // namespace leafcast::viewer
