#include "leafcast/cook/land/palette.h"

#include <numeric>
#include <queue>

namespace leafcast::baker {
namespace {

constexpr size_t kChannels = sizeof(DayColors);
using Channels = std::array<uint8_t, kChannels>;

struct Tinted {
    Channels channels;
    uint32_t number;
};

/// Colours that will share an entry, unless they are parted.
struct Cluster {
    std::span<Tinted> members;
    Channels mean{};
    size_t widest = 0;  ///< the channel that varies most
    double middle = 0;  ///< that channel's mean
    double spread = 0;  ///< the sum of its squared deviations

    explicit Cluster(std::span<Tinted> all) : members(all) {
        std::array<uint64_t, kChannels> sums{};
        std::array<uint64_t, kChannels> squares{};
        // Runs this short can be summed in 32 bits, of which a vector takes twice as many as of 64.
        constexpr size_t kRun = 1U << 16;
        for (size_t first = 0; first < members.size(); first += kRun) {
            std::array<uint32_t, kChannels> run_sums{};
            std::array<uint32_t, kChannels> run_squares{};
            for (const Tinted& member :
                 members.subspan(first, std::min(kRun, members.size() - first))) {
                const Channels own = member.channels;
                for (size_t i = 0; i < kChannels; ++i) {
                    run_sums[i] += own[i];
                    run_squares[i] += static_cast<uint16_t>(own[i] * own[i]);
                }
            }
            for (size_t i = 0; i < kChannels; ++i) {
                sums[i] += run_sums[i];
                squares[i] += run_squares[i];
            }
        }
        for (size_t i = 0; i < kChannels; ++i) {
            const double own_mean =
                static_cast<double>(sums[i]) / static_cast<double>(members.size());
            const double own_spread =
                static_cast<double>(squares[i]) - own_mean * static_cast<double>(sums[i]);
            mean[i] = static_cast<uint8_t>(std::lround(own_mean));
            if (own_spread <= spread) continue;
            widest = i;
            middle = own_mean;
            spread = own_spread;
        }
    }

    [[nodiscard]] bool is_even() const {
        return std::ranges::all_of(members, [&](const Tinted& each) {
            return std::abs(each.channels[widest] - middle) <= 1.5;
        });
    }
    bool operator<(const Cluster& other) const {
        return std::pair(spread, members.data()) < std::pair(other.spread, other.members.data());
    }
};

}  // namespace

Palette palette_for(std::span<const DayColors> colors) {
    const size_t most_entries = std::clamp<size_t>(colors.size() / 8, 1024, 4096);
    Palette palette{{}, std::vector<uint16_t>(colors.size())};
    std::vector<Tinted> all;
    all.reserve(colors.size());
    for (const DayColors& each : colors)
        all.push_back({std::bit_cast<Channels>(each), size_of(all)});
    std::priority_queue<Cluster> pending;
    if (!all.empty()) pending.emplace(all);
    while (!pending.empty()) {
        const Cluster cluster = pending.top();
        const bool is_full = pending.size() + palette.entries.size() >= most_entries;
        pending.pop();
        if (is_full || cluster.spread == 0 || cluster.is_even()) {
            for (const Tinted& member : cluster.members)
                palette.indices[member.number] = static_cast<uint16_t>(palette.entries.size());
            palette.entries.push_back(std::bit_cast<DayColors>(cluster.mean));
            continue;
        }
        const std::span<Tinted> members = cluster.members;
        const auto above = std::partition(members.begin(), members.end(), [&](const Tinted& each) {
            return each.channels[cluster.widest] <= cluster.middle;
        });
        pending.emplace(std::span(members.begin(), above));
        pending.emplace(std::span(above, members.end()));
    }
    return palette;
}

}  // namespace leafcast::baker
