#include "desktop.h"

#include "leafcast/leaf/leaf_file.h"
#include "terminal/terminal.h"

namespace leafcast::desktop {

Session* DesktopPlatform::load(std::string_view name) {
    const Path path = options_.levels / (std::string(name) + ".leaf");
    const Result<Session*> running = attempt([&] {
        outputs_.protect(path);
        const DiskSource disk;
        const std::optional<File> file = File::open(disk, path);
        if (!file) refuse(Code::CannotRead, "there is no such level");
        auto level = std::make_unique<RunningLevel>(require(read_leaf(require(file->read()))));
        begin(level->level());

        level_ = std::move(level);
        fit_detail();
        return &level_->session();
    });
    if (!running) cli::report(path, "error", running.error());
    return running.value_or(nullptr);
}

void DesktopPlatform::fit_detail() const {
    level_->world().set_detail(detail_for_width(options_.picture.width));
}

void DesktopPlatform::log(std::string_view line) {
    cli::print_to(stdout, "{}\n", printable(line));
    std::fflush(stdout);
}

}  // namespace leafcast::desktop
