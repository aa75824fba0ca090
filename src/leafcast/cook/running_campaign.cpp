#include "leafcast/cook/running_campaign.h"

namespace leafcast {

RunningCampaign::RunningCampaign(RunningLevel first, std::string_view map, Opener opener)
    : opener_(std::move(opener)),
      level_(std::make_unique<RunningLevel>(std::move(first))),
      campaign_(*this, level_->session(), map) {}

const Level* RunningCampaign::open(std::string_view map) {
    Result<RunningLevel> opened = opener_(map);
    if (!opened) {
        open_error_ = diagnose(opened.error().code, "the map {} cannot be opened: {}", map,
                               opened.error().message);
        return nullptr;
    }
    next_ = std::make_unique<RunningLevel>(std::move(*opened));
    return &next_->level();
}

Session& RunningCampaign::start() {
    last_ = std::exchange(level_, std::move(next_));
    return level_->session();
}

std::span<std::byte> RunningCampaign::room(Store store, size_t bytes) {
    std::vector<std::byte>& memory = stores_.at(static_cast<size_t>(store));
    memory.resize(bytes);
    return memory;
}

Result<Campaign::Turn> RunningCampaign::follow() {
    const Campaign::Turn turn = campaign_.follow();
    if (turn == Campaign::Turn::Stuck && open_error_) return tl::make_unexpected(*open_error_);
    return turn;
}

Buffer RunningCampaign::save() {
    Buffer bytes(campaign_.save_bytes());
    campaign_.save(std::as_writable_bytes(std::span(bytes)));
    return bytes;
}

Result<void> RunningCampaign::load(Bytes save) {
    return attempt([&] {
        const Buffer aligned(save.begin(), save.end());
        const std::span<const std::byte> bytes = std::as_bytes(std::span(aligned));
        open_error_.reset();
        const SaveFault fault = campaign_.load(bytes);
        if (open_error_) throw Diagnostic(*open_error_);
        if (fault == SaveFault::OtherLevel) {
            const std::string_view saved = SaveHeader::of(bytes).map.view();
            if (!saved.empty() && saved != map())
                refuse(Code::WrongKind, "it is a save of another map, {}, and this is {}", saved,
                       map());
        }
        require(outcome_of(fault));
    });
}

}  // namespace leafcast
