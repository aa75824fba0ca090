#include "viewer.h"

#include <imgui.h>

#include <chrono>

#include "leafcast/export/output_file.h"
#include "leafcast/export/png.h"
#include "terminal/terminal.h"

namespace leafcast::viewer {
namespace {

using Clock = std::chrono::steady_clock;

float seconds_since(Clock::time_point start) {
    return std::chrono::duration<float>(Clock::now() - start).count();
}

/// Keeps a running mean, so that the panel's figures are steady enough to read.
void smooth(float& mean_ms, float seconds) {
    mean_ms += (1000 * seconds - mean_ms) * (mean_ms == 0 ? 1 : 0.1F);
}

/// Flushes at once, for a script that reads the viewer's output.
void print_result(const std::string& line) {
    cli::print_to(stdout, "{}\n", printable(line));
    std::fflush(stdout);
}

/// Watches the file itself, or the PAK that holds it.
FileWatch watch_on(const Path& input, const cli::Request& request) {
    Warnings ignored;
    return FileWatch(
        cli::RunFiles(request).open(input, ignored).input().map(&File::path).value_or(input));
}

}  // namespace

Viewer::Viewer(cli::Request request)
    : request_(std::move(request)),
      watch_(watch_on(request_.inputs[0], request_)),
      file_(require(opener_.open_now(request_.inputs[0], request_).file)),
      desktop_(request_.backend, request_.picture),
      choices_{request_.show, request_.open.look, request_.open.culling} {
    status_.can_cull_less = desktop_.screen().backend() == Backend::Gl;
    begin_file();
    // These were about the first file.
    request_.open.camera = {};
    request_.open.model = {};
}

void Viewer::begin_file() {
    renderer_ = &desktop_.screen().start_renderer(file_->world().level(), request_.picture);
    status_.device = renderer_->device();
    status_.pick.reset();
    input_.set_grabs_mouse(file_->is_map());
    if (!file_->is_map()) SDL_SetRelativeMouseMode(SDL_FALSE);
    SDL_SetWindowTitle(desktop_.screen().window(),
                       (printable(file_->path.filename().string()) + " - leafcast").c_str());
    if (request_.open.scene.sounds) file_->start_sound();
    // A draft and its refinement have the same warnings, and so have most reloads.
    const auto told = std::exchange(told_, {});
    for (const Diagnostic& warning : file_->warnings) {
        told_.emplace(file_->path, warning.message);
        if (!told.contains({file_->path, warning.message})) cli::warn(file_->path, warning);
    }
}

void Viewer::open(const Path& input, bool is_reload) {
    next_watch_ = is_reload ? std::nullopt : std::optional(watch_on(input, request_));
    opener_.ask_for(input, is_reload);
    notify(formatted("opening {}", input.filename().string()), kProgressSeconds);
}

void Viewer::show(Opener::Opened opened) {
    const Result<void> outcome = attempt([&] {
        std::unique_ptr<OpenFile> other = require(std::move(opened.file));
        if (opened.is_reload) other->resume(*file_);
        std::swap(file_, other);
        if (Result<void> begun = attempt([&] { begin_file(); }); !begun) {
            std::swap(file_, other);
            begin_file();
            require(std::move(begun));
        }
        if (next_watch_) watch_ = *next_watch_;
    });
    next_watch_.reset();
    const std::string name = opened.input.filename().string();
    if (outcome && opened.is_draft)
        return notify(formatted("a draft of {}; refining it", name), kProgressSeconds);
    if (outcome) return notify(formatted("{} {}", opened.is_reload ? "reloaded" : "opened", name));
    notify_error(opened.input, outcome.error(), name + ": ");
}

void Viewer::notify(std::string notice, float seconds) {
    status_.notice = std::move(notice);
    notice_left_ = seconds;
}

void Viewer::notify_error(const Path& input, const Diagnostic& error, const std::string& prefix) {
    cli::report(input, "error", error);
    notify(prefix + error.message, kErrorSeconds);
}

/// Called after anything that may have changed the level.
void Viewer::follow_campaign(const Result<void>& outcome, const std::string& notice) {
    if (file_->take_up_level()) {
        opener_.give_up();
        watch_ = watch_on(file_->path, request_);
        begin_file();
    }
    if (!outcome) return notify_error(file_->path, outcome.error());
    if (!notice.empty()) notify(notice);
}

void Viewer::save_screenshot() {
    Path name;
    for (int number = 1; name.empty() || type_at(name) != FileType::Absent; ++number)
        name = formatted("{}-{:03}.png", file_->path.stem().string(), number);
    const Result<void> saved = encode_png(renderer_->picture()).and_then([&](const Buffer& png) {
        return write_file(name, png);
    });
    if (!saved) return notify_error(file_->path, saved.error());
    print_result(name.string());
    notify("saved " + absolute_path(name).value_or(name).string());
}

void Viewer::act(Action action) {
    Show& show = choices_.show;
    switch (action) {
    case Action::Fly: return file_->toggle_flying();
    case Action::Restart: return file_->restart();
    case Action::Screenshot: return save_screenshot();
    case Action::Save:
        return follow_campaign(file_->save(), "saved " + file_->save_file().whole().string());
    case Action::Load:
        return follow_campaign(file_->load(), "loaded " + file_->save_file().whole().string());
    case Action::GoBack:
        return follow_campaign(
            {}, file_->go_back() ? "back at the last save" : "the last save cannot be opened");
    case Action::FreezePvs: return file_->toggle_frozen_pvs();
    case Action::Trigger:
        if (status_.pick && !file_->play().signal(status_.pick->entity))
            notify("that does nothing when it is triggered");
        return;
    case Action::CopyCamera:
        SDL_SetClipboardText(file_->camera_options().c_str());
        print_result(file_->camera_options());
        return notify("copied " + file_->camera_options());
    case Action::Wireframe: show.wireframe = !show.wireframe; return;
    case Action::Lightmaps: show.lightmaps = !show.lightmaps; return;
    case Action::Leaves: show.leaves = !show.leaves; return;
    case Action::Order: show.order = !show.order; return;
    case Action::Hidden: show.hidden = !show.hidden; return;
    case Action::Hulls:
        show.hull = static_cast<Hull>((static_cast<size_t>(show.hull) + 1) % (kClipHulls + 1));
        return;
    case Action::Panel: shows_panel_ = !shows_panel_; return;
    case Action::FreeMouse: SDL_SetRelativeMouseMode(SDL_FALSE); return;
    case Action::Quit: has_quit_ = true; return;
    }
}

void Viewer::draw() {
    RenderSettings& picture = request_.picture;
    desktop_.screen().fit_to_window(*renderer_, picture);
    const Clock::time_point start = Clock::now();
    World& world = file_->world();
    world.set_look(choices_.look.over(world.level().settings->look));
    world.set_detail(request_.detail_in_picture());
    world.set_culling(choices_.culling);
    status_.frame = &world.build_frame(file_->camera(), picture.aspect());
    renderer_->draw(file_->inspector->apply(*status_.frame, choices_.show, picture.width));
    smooth(status_.draw_ms, seconds_since(start));

    Desktop::begin_panel();
    if (const ImGuiIO& io = ImGui::GetIO(); !io.WantCaptureMouse) {
        const bool aims = SDL_GetRelativeMouseMode() == SDL_TRUE || !ImGui::IsMousePosValid();
        const vec2 cursor =
            (vec2(io.MousePos.x, io.MousePos.y) + 0.5F) / vec2(picture.width, picture.height);
        status_.pick = file_->inspector->pick(
            *status_.frame, choices_.show, aims ? vec2(0) : (2.0F * cursor - 1.0F) * vec2(1, -1));
    }
    if (shows_panel_) draw_panel(*file_, status_, choices_);
    draw_notice(status_);
}

bool Viewer::frame(float seconds) {
    std::vector<Action> actions;
    while (const std::optional<SDL_Event> event = Desktop::poll()) {
        if (event->type == SDL_DROPFILE) {
            const window::Owned<void, SDL_free> name(event->drop.file);
            open(event->drop.file, false);
        } else if (const auto action = input_.handle(*event, !ImGui::GetIO().WantCaptureMouse)) {
            actions.push_back(*action);
        }
    }
    if (watch_.has_changed(seconds)) open(file_->path, true);
    if (std::optional<Opener::Opened> opened = opener_.poll(request_)) show(std::move(*opened));
    if ((notice_left_ -= seconds) <= 0) status_.notice.clear();
    smooth(status_.frame_ms, seconds);

    follow_campaign(
        file_->update(input_.take_wishes(seconds, file_->play().player().flying), seconds));
    draw();
    // After drawing, so that a screenshot and a copied camera are those of one frame.
    for (const Action action : actions) act(action);
    desktop_.present();
    return !has_quit_;
}

void Viewer::run() {
    float seconds = 0;
    for (Clock::time_point last = Clock::now(); frame(seconds);)
        seconds = seconds_since(std::exchange(last, Clock::now()));
}

}  // namespace leafcast::viewer
