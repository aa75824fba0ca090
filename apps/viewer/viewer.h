#pragma once

#include "file_watch.h"
#include "opener.h"
#include "panel.h"

namespace leafcast::viewer {

/// The window of `leafcast view`. It refuse()s: call it in attempt().
class Viewer {
public:
    explicit Viewer(cli::Request request);

    /// Until the user quits.
    void run();
    /// Takes the events, moves on by `seconds` and draws. False once the user has quit.
    bool frame(float seconds);

    [[nodiscard]] OpenFile& file() const { return *file_; }
    /// Whether a file is being opened, or a draft refined.
    [[nodiscard]] bool is_opening() const { return opener_.is_busy(); }
    [[nodiscard]] const Status& status() const { return status_; }

private:
    void begin_file();
    /// A file that cannot be used costs a notice, and the last one stays.
    void show(Opener::Opened opened);
    void open(const Path& input, bool is_reload);
    void act(Action action);
    void save_screenshot();
    void follow_campaign(const Result<void>& outcome, const std::string& notice = {});
    void notify(std::string notice, float seconds = 4);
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
    float notice_left_ = 0;
    bool shows_panel_ = true;
    bool has_quit_ = false;
};

}  // namespace leafcast::viewer
