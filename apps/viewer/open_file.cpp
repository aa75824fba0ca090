#include "open_file.h"

namespace leafcast::viewer {
namespace {

Explorer::Start start_of(const Path& input, const cli::Request& request) {
    const cli::RunFiles disk(request);
    Warnings warnings;
    GameFiles files = disk.open(input, warnings);
    OpenedLevel opened = require(open_level(files, request.to_open(), warnings));
    const bool walks = request.starts_on_foot(opened.level.level().settings->has_player_start);
    return {std::move(opened.level),
            input.stem().string(),
            opened.camera,
            std::move(opened.model),
            walks,
            warnings};
}

}  // namespace

OpenFile::OpenFile(const Path& input, const cli::Request& request)
    : Explorer(start_of(input, request),
               [this](std::string_view map) { return maps_.opener()(map); }),
      path(input),
      entities(entities_of(world().level())),
      inspector(world()),
      first_path_(input),
      maps_(request, input) {}

bool OpenFile::take_up_level() {
    if (!has_arrived()) return false;
    mixer_.reset();
    path = maps_.path_of(campaign().map());
    warnings = std::exchange(maps_.warnings, {});
    entities = entities_of(world().level());
    inspector.emplace(world());
    return true;
}

void OpenFile::start_sound() {
    const Level& level = world().level();
    if (mixer_ || !level.has_sound()) return;
    Result<std::unique_ptr<Mixer>> mixer = Mixer::open(level, warnings);
    if (mixer) {
        mixer_ = std::move(*mixer);
    } else {
        warnings.push_back(mixer.error());
    }
}

Result<void> OpenFile::update(const Wishes& wishes, float seconds) {
    advance(wishes, seconds);
    if (mixer_) mixer_->update(play().heard(), play().room());
    return campaign().follow().map([](Campaign::Turn /*turn*/) {});
}

}  // namespace leafcast::viewer
