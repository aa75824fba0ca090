#include "opener.h"

namespace leafcast::viewer {

Opener::Opened Opener::open(const Wish& wish, cli::Request request) {
    bool is_draft = false;

    request.open.last_compile = &last_compile_;
    if (wish.may_draft) request.open.compile.on_draft = [&] { is_draft = true; };
    request.open.compile.progress = [this](std::string_view /*stage*/, float /*done*/) {
        if (is_given_up_) refuse(Code::CannotRead, "it is no longer wanted");
    };
    Result<std::unique_ptr<OpenFile>> file =
        attempt([&] { return std::make_unique<OpenFile>(wish.input, request); });
    return {wish.input, wish.is_reload, is_draft, std::move(file)};
}

void Opener::plan_to_refine(const Opened& opened) {
    if (opened.is_draft && opened.file) next_ = {opened.input, true, false};
}

Opener::Opened Opener::open_now(const Path& input, const cli::Request& request) {
    Opened opened = open({input, false}, request);
    plan_to_refine(opened);
    return opened;
}

void Opener::give_up() {
    is_given_up_ = true;
    next_.reset();
}

void Opener::ask_for(const Path& input, bool is_reload) {
    give_up();
    next_ = {input, is_reload};
}

std::optional<Opener::Opened> Opener::poll(const cli::Request& request) {
    if (job_.valid()) {
        if (job_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return std::nullopt;
        Opened opened = job_.get();
        if (!is_given_up_) {
            plan_to_refine(opened);
            return opened;
        }
    }
    is_given_up_ = false;
    if (next_)
        job_ = std::async(std::launch::async, &Opener::open, this,
                          *std::exchange(next_, std::nullopt), request);
    return std::nullopt;
}

}  // namespace leafcast::viewer
