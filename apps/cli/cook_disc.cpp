#include "cook_disc.h"

#include <deque>
#include <nlohmann/json.hpp>

#include "batch.h"
#include "console_files.h"
#include "console_report.h"
#include "leafcast/cook/dreamcast/disc.h"
#include "leafcast/cook/dreamcast/music.h"
#include "leafcast/cook/dreamcast/pack.h"
#include "leafcast/level/dreamcast/music_pack.h"
#include "leafcast/open/open.h"
#include "request/map_files.h"

namespace leafcast::cli {
namespace {

using dreamcast::DiscKind;

std::optional<DiscKind> kind_of_disc(const Path& output) {
    if (has_extension(output, ".cdi")) return DiscKind::Cdi;
    if (has_extension(output, ".gdi")) return DiscKind::Gdi;
    if (has_extension(output, ".iso")) return DiscKind::Iso;
    return std::nullopt;
}

class DiscCooker {
public:
    DiscCooker(const Request& request, const RunFiles& disk)
        : request_(request), disk_(disk), waiting_(request.inputs.begin(), request.inputs.end()) {
        for (const std::vector<Path>& paths : {request.inputs, request.cook.more_levels}) {
            for (const Path& path : paths) known_.insert(lower_case(path.stem().string()));
        }
    }

    int run() {
        int status =
            for_one_input(request_.output, [&](Warnings& warnings) { read_the_rest(warnings); });
        for (; status == 0 && !waiting_.empty(); waiting_.pop_front()) {
            const Path& map = waiting_.front();
            status = for_one_input(map, [&](Warnings& warnings) { add_level(map, warnings); });
        }
        return status != 0
                   ? status
                   : for_one_input(request_.output, [&](Warnings& warnings) { finish(warnings); });
    }

private:
    void read_the_rest(Warnings& warnings) {
        program_ = PlayerFile(request_, disk_).linked_to({});
        kept_.game = dreamcast::game_bytes_of(program_);
        further_ = further_levels(request_, disk_);
        assets_ = assets_of(request_, disk_, warnings);
        if (assets_) music_ = require(dreamcast::pack_music(assets_->music));
        if (request_.cook.ip_bin.empty()) return;
        const std::optional<File> file = File::open(disk_, request_.cook.ip_bin);
        if (!file) refuse(Code::CannotRead, "there is no {}", request_.cook.ip_bin.string());
        ip_bin_ = require(file->read());
        require(dreamcast::check_ip_bin(ip_bin_));
    }

    void add_level(const Path& map, Warnings& warnings) {
        GameFiles files = disk_.open(map, warnings);
        std::vector<std::byte> block = block_to_cook(
            files, levels_.empty() ? request_ : for_later_maps(request_), assets_, warnings);
        const ConsoleReport report = fit_to_console(block, request_, kept_, warnings);
        follow_exits(Level::in(block), files, warnings);
        levels_.push_back({map.stem().string(), std::move(block)});
        facts_.push_back({{"name", levels_.back().name}});
        facts_.back().update(report.json());
        if (request_.json) return;
        print_to(stdout, "{}\n", printable(map.string()));
        report.print();
    }

    void follow_exits(const Level& level, GameFiles& files, Warnings& warnings) {
        for (const Exit& exit : level.game_entities.exits) {
            const std::string_view name = level.game_entities.text_of(exit.map);
            if (!known_.insert(lower_case(name)).second) continue;
            if (const Result<Path> next = find_map(files, name))
                waiting_.push_back(*next);
            else
                warnings.push_back(diagnose(next.error().code,
                                            "its exit to {} will lead nowhere: {}", name,
                                            next.error().message));
        }
    }

    void finish(Warnings& warnings) {
        std::ranges::move(further_, std::back_inserter(levels_));
        const size_t count = levels_.size();
        add_blank_level(levels_, request_, disk_, assets_, kept_, warnings);
        const Buffer pack = require(dreamcast::pack_levels(levels_, kept_.game));
        const std::optional<DiscKind> kind = kind_of_disc(request_.output);
        const size_t written = kind ? write_image(*kind, pack) : write_folder(pack);
        size_t apart = 0;
        for (const dreamcast::NamedLevel& level : levels_) apart += level.block.size();
        const bool lacks_licence = kind && ip_bin_.empty();
        if (request_.json)
            return print_json({{"path", request_.output.string()},
                               {"bytes", written},
                               {"pack_bytes", pack.size()},
                               {"unshared_bytes", apart},
                               {"emulators_only", lacks_licence},
                               {"levels", facts_}});
        print_to(stdout, "{}: {} KB, with {} {} in {} KB, which would take {} apart{}\n",
                 printable(request_.output.string()), kilobytes(written), count,
                 count == 1 ? "level" : "levels", kilobytes(pack.size()), kilobytes(apart),
                 lacks_licence ? ". With no --ip-bin, it is for emulators only" : "");
    }

    [[nodiscard]] size_t write_image(DiscKind kind, Bytes pack) const {
        const OutputPath output{request_.output};
        const std::vector<dreamcast::DiscFile> files = require(dreamcast::write_disc(
            {request_.output.stem().string(), program_, pack, ip_bin_, music_}, kind));
        std::vector<Outputs::Contents> contents;
        contents.reserve(files.size());
        for (const auto& [extension, bytes] : files)
            contents.push_back(
                {contents.empty() ? output : output.with_extension(extension), bytes});
        return write_all(contents);
    }

    [[nodiscard]] size_t write_folder(Bytes pack) const {
        const Buffer elf = dreamcast::as_elf(program_);
        std::vector<Outputs::Contents> contents{
            {{request_.output, "game.elf"}, elf},
            {{request_.output, Path("files") / dreamcast::kPackName}, pack}};
        if (!music_.empty())
            contents.push_back({{request_.output, Path("files") / dreamcast::kMusicName}, music_});
        return write_all(contents);
    }

    [[nodiscard]] size_t write_all(const std::vector<Outputs::Contents>& contents) const {
        require(disk_.outputs().write(contents));
        size_t bytes = 0;
        for (const Outputs::Contents& file : contents) bytes += file.bytes.size();
        return bytes;
    }

    const Request& request_;
    const RunFiles& disk_;
    std::deque<Path> waiting_;
    std::set<std::string> known_;  ///< the levels' names, in lower case
    Buffer program_, ip_bin_, music_;
    dreamcast::KeptRam kept_{.saves = dreamcast::kCampaignBytes};
    std::optional<GameAssets> assets_;
    std::vector<dreamcast::NamedLevel> levels_, further_;
    std::vector<Json> facts_;
};

}  // namespace

bool is_a_disc(const Path& output) {
    return kind_of_disc(output) || !output.has_filename();
}

int cook_disc(const Request& request, const RunFiles& disk) {
    return DiscCooker(request, disk).run();
}

}  // namespace leafcast::cli
