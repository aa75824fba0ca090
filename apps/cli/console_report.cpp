#include "console_report.h"

#include <nlohmann/json.hpp>

#include "leafcast/cook/cooked_input.h"
#include "leafcast/runtime/draw/frame_budget.h"

namespace leafcast::cli {
namespace {

using dreamcast::Budget;

std::string parts_of(const Budget& budget) {
    std::vector<std::string> parts;
    for (const auto& [name, bytes] : budget.parts)
        parts.push_back(formatted("{} {}", name, kilobytes(bytes)));
    return joined(parts, ", ");
}

void print_use(std::string_view name, uint64_t used, uint64_t limit, std::string_view unit,
               std::string_view remark) {
    print_to(stdout, "    {:<14} {:>7} of {:>7} {:<8} {:>4}%  {}\n", name, used, limit, unit,
             100 * used / limit, remark);
}

void print_time(const dreamcast::SlowestView& view) {
    print_use("frame time", view.cycles / 1000, FrameBudget::kPromised / 1000, "kcycles",
              "at worst, " + options_for(view.camera));
    std::string remark =
        formatted("about {:.0f} to {:.0f} ms of CPU, or {} frames a second",
                  view.least_milliseconds(), view.most_milliseconds(), view.frames_a_second());
    if (view.least_pixels > 0 && view.unthrifty_cycles / 1000 > view.cycles / 1000)
        remark +=
            formatted("; with less detail, and no model under {:g} pixels. All of it would take {}",
                      view.least_pixels, view.unthrifty_cycles / 1000);
    print_to(stdout, "    {:<14} {}\n", "", remark);
}

}  // namespace

std::string light_as_text(const dreamcast::LightTally& light) {
    return formatted("{} KB coded in {} ({:.1f}%); error {:.2f} on average, {} at worst",
                     kilobytes(light.raw_bytes), kilobytes(light.coded_bytes),
                     100.0 * static_cast<double>(light.coded_bytes) /
                         static_cast<double>(std::max<uint64_t>(light.raw_bytes, 1)),
                     light.mean_error(), light.worst_error);
}

Json light_as_json(const dreamcast::LightTally& light) {
    return {{"raw_bytes", light.raw_bytes},
            {"coded_bytes", light.coded_bytes},
            {"mean_error", light.mean_error()},
            {"worst_error", light.worst_error}};
}

std::string layout_as_text(ChipLayout layout) {
    constexpr std::array kPixels{"ARGB1555", "RGB565", "ARGB4444"};
    return formatted("{0}x{0} {1}{2}", layout.side(), kPixels.at(static_cast<size_t>(layout.pixel)),
                     layout.quantised ? " VQ" : "");
}

ConsoleReport::ConsoleReport(const Level& level, std::optional<dreamcast::Losses> losses,
                             dreamcast::KeptRam kept)
    : budgets_(dreamcast::budgets_of(level, kept)), losses_(std::move(losses)) {
    if (!fits()) return;
    dreamcast::WorstViews worst = dreamcast::worst_views_of(level);
    views_ = std::move(worst.buffers);
    slowest_ = worst.slowest;
}

bool ConsoleReport::fits() const {
    return std::ranges::all_of(budgets_, &Budget::fits);
}

std::string ConsoleReport::verdict() const {
    if (!fits()) return "TOO LARGE for the Dreamcast";
    const uint32_t rate = slowest_.frames_a_second();
    return formatted("fits the Dreamcast, at {} frames a second{}{}", rate,
                     rate < 60 ? " in its worst view" : "",
                     std::ranges::all_of(views_, &dreamcast::WorstView::fits)
                         ? ""
                         : ", but some views lose what is farthest");
}

std::string ConsoleReport::fault() const {
    std::vector<std::string> faults;
    for (const Budget& budget : budgets_) {
        if (!budget.fits())
            faults.push_back(formatted("it needs {} KB of {} ({}), and the Dreamcast has {}",
                                       kilobytes(budget.used()), budget.name, parts_of(budget),
                                       kilobytes(budget.limit)));
    }
    return joined(faults, "; ");
}

void ConsoleReport::print() const {
    print_to(stdout, "  on the Dreamcast\n");
    for (const Budget& budget : budgets_)
        print_use(budget.name, kilobytes(budget.used()), kilobytes(budget.limit), "KB",
                  (budget.fits() ? "" : "OVER: ") + parts_of(budget));
    if (fits()) print_time(slowest_);
    for (const dreamcast::WorstView& view : views_) {
        if (view.limit == 0) {
            print_to(stdout, "    {:<14} OVER: {} faces or models {}, {}\n", view.name, view.wanted,
                     view.unit, options_for(view.camera));
            continue;
        }
        print_use(view.name, view.wanted, view.limit, view.unit,
                  (!view.fits() ? "OVER, so the farthest faces are dropped, " : "at worst, ") +
                      options_for(view.camera));
    }
    if (!losses_) return;
    print_to(stdout, "    light          {}\n", light_as_text(losses_->light));
    if (losses_->shrunk_lightmaps > 0)
        print_to(stdout, "    lightmaps      {} shrunk to fit\n", losses_->shrunk_lightmaps);
    print_to(stdout, "    textures       {:.1f} dB; {} shrunk to fit\n", losses_->texture_psnr,
             losses_->shrunk.size());
    for (const auto& [name, from, to] : losses_->shrunk)
        print_to(stdout, "      {:<24} {} to {}\n", printable(name), layout_as_text(from),
                 layout_as_text(to));
    if (losses_->slowed_sounds > 0)
        print_to(stdout, "    sounds         {} given a lower rate to fit\n",
                 losses_->slowed_sounds);
}

Json ConsoleReport::json() const {
    Json facts{
        {"fits", fits()},
        {"every_view_fits", fits() && std::ranges::all_of(views_, &dreamcast::WorstView::fits)},
        {"budgets", Json::array()},
        {"worst_views", Json::array()}};
    for (const Budget& budget : budgets_) {
        Json parts;
        for (const auto& [name, bytes] : budget.parts) parts[std::string(name)] = bytes;
        facts["budgets"].push_back({{"name", budget.name},
                                    {"used", budget.used()},
                                    {"limit", budget.limit},
                                    {"parts", parts}});
    }
    for (const dreamcast::WorstView& view : views_) {
        facts["worst_views"].push_back({{"name", view.name},
                                        {"used", view.wanted},
                                        {"limit", view.limit},
                                        {"unit", view.unit},
                                        {"camera", options_for(view.camera)}});
    }
    if (fits())
        facts["slowest_view"] = {
            {"cycles", slowest_.cycles},
            {"cycles_in_full_detail", slowest_.unthrifty_cycles},
            {"milliseconds", {slowest_.least_milliseconds(), slowest_.most_milliseconds()}},
            {"frames_a_second", slowest_.frames_a_second()},
            {"least_model_pixels", slowest_.least_pixels},
            {"camera", options_for(slowest_.camera)}};
    if (!losses_) return facts;
    facts["light"] = light_as_json(losses_->light);
    facts["shrunk_lightmaps"] = losses_->shrunk_lightmaps;
    facts["texture_psnr"] = losses_->texture_psnr;
    facts["slowed_sounds"] = losses_->slowed_sounds;
    Json& shrunk = facts["shrunk_textures"] = Json::array();
    for (const auto& [name, from, to] : losses_->shrunk)
        shrunk.push_back(
            {{"name", name}, {"from", layout_as_text(from)}, {"to", layout_as_text(to)}});
    return facts;
}

}  // namespace leafcast::cli
