#include "batch.h"
#include "leafcast/base/resample.h"
#include "leafcast/export/jpeg.h"
#include "leafcast/open/open.h"
#include "leafcast/render/any/make_renderer.h"
#include "leafcast/survey/best_views.h"
#include "leafcast/system/program.h"
#include "leafcast/web/parcel.h"
#include "page_names.h"

namespace leafcast::cli {
namespace {

/// A game's folder has hundreds of models and sprites, so those are published only if they are
/// named.
constexpr std::string_view kPublishable[] = {".bsp", ".leaf"};
constexpr RenderSettings kPoster{1280, 720};

std::string kind_of(const CookedInput& cooked) {
    const Level level = Level::in(cooked.block);
    if (cooked.model)
        return level.model_header(0).settings.kind == ModelKind::Sprite ? "sprite" : "model";
    if (!level.land.empty()) return "open world";
    return level.settings->game == Game::Quake ? "Quake map" : "Half-Life map";
}

/// Makes the files of each input's level, unless they are there already.
class Publisher {
public:
    Publisher(const Request& request, std::span<const Input> inputs, const RunFiles& disk,
              const Site& site)
        : request_(request),
          inputs_(inputs),
          disk_(disk),
          site_(site),
          named_(name_pages(inputs, site.earlier())),
          pages_(inputs.size()) {
        for (const auto& [key, page] : site.earlier()) known_[key] = page.name;
        for (size_t i = 0; i < inputs.size(); ++i) {
            const Path& file = inputs[i].file;
            known_[lower_case(named_[i].name)] = named_[i].name;
            beside_.emplace(file.parent_path() / lower_case(file.stem().string()), named_[i].name);
        }
    }

    void publish(size_t i, Warnings& warnings) {
        Page page = named_[i];
        site_.check_page(page.name);
        GameFiles files = disk_.open(inputs_[i].file, warnings);
        OpenOptions options = request_.to_open();
        options.aspect = kPoster.aspect();
        CookedInput cooked = require(open_to_store(files, options, warnings));
        const Level level = Level::in(cooked.block);
        if (level.is_for_console())
            refuse(Code::WrongKind, "it was cooked for the Dreamcast: publish the map itself");
        if (const std::vector<std::string> names = files.base_files_in_use(); !names.empty())
            warnings.push_back(
                diagnose(Code::OfBaseGame,
                         "its page holds what it uses of these, from the base game's folder: {}",
                         some_of(names)));

        const Buffer parcel = web::pack_parcel(cooked);
        const std::map<std::string, std::string> exits =
            pages_beyond(level, inputs_[i].file, warnings);
        uint32_t sum = checksum_of(std::as_bytes(std::span(parcel)));
        for (const auto& [map, next] : exits) sum = checksum_of(next, sum);
        page.title = web::title_of(level);
        page.kind = kind_of(cooked);
        page.stamp = formatted("{:08x}", sum);
        page.has_overview = cooked.overview.has_value();
        if (const Page* same = site_.fresh(page.name, page.stamp)) {
            page.bytes = same->bytes;
            pages_[i] = std::move(page);
            return;
        }

        const std::string script = level_script(parcel, exits);
        page.bytes = script.size();
        write_parts(page.name, std::move(cooked), script);
        pages_[i] = std::move(page);
        ++made_;
    }

    [[nodiscard]] std::vector<Page> pages() const {
        std::vector<Page> made;
        for (const std::optional<Page>& page : pages_) {
            if (page) made.push_back(*page);
        }
        return made;
    }
    [[nodiscard]] size_t made() const { return made_; }

private:
    /// A map that was not named is not published, since it may not be ready to be seen.
    std::map<std::string, std::string> pages_beyond(const Level& level, const Path& input,
                                                    Warnings& warnings) const {
        std::map<std::string, std::string> pages;
        std::vector<std::string> lacking;
        for (const std::string& map : web::exits_of(level)) {
            if (const auto near = beside_.find(input.parent_path() / map); near != beside_.end()) {
                pages[map] = near->second;
            } else if (const auto any = known_.find(map); any != known_.end()) {
                pages[map] = any->second;
            } else {
                lacking.push_back(map);
            }
        }
        if (!lacking.empty())
            warnings.push_back(
                diagnose(Code::LeadsNowhere,
                         "it leads to maps that the site does not have, so name them too: {}",
                         some_of(lacking)));
        return pages;
    }

    void write_parts(const std::string& name, CookedInput cooked, std::string_view script) const {
        constexpr uint32_t kOverviewSide = 320;
        const RunningLevel running(std::move(cooked.block));
        World& world = running.world();
        RenderSettings settings = kPoster;
        settings.threads = inputs_.size() > 1 ? 1 : request_.picture.threads;
        const auto renderer = require(make_renderer(Backend::Soft, running.level(), settings));
        const auto draw = [&](const Camera& camera, const RenderSettings& size) -> const Image& {
            world.set_detail(detail_for_width(size.width));
            renderer->resize(size.width, size.height);
            renderer->draw(world.build_frame(camera, size.aspect()));
            return renderer->picture();
        };
        const Image& view =
            draw(cooked.model ? cooked.camera
                              : best_views(world, *renderer, cooked.camera, kPoster.aspect(), 1)[0],
                 kPoster);
        const Buffer poster = encode_jpeg(view, 65);
        const Buffer thumbnail =
            encode_jpeg(resampled(view, kPoster.width / 2, kPoster.height / 2, false), 75);
        std::vector<Outputs::Contents> parts{
            {site_.path_of(name, Site::Part::Level), bytes_of_text(script)},
            {site_.path_of(name, Site::Part::Poster), poster},
            {site_.path_of(name, Site::Part::Thumbnail), thumbnail}};
        Buffer overview;
        if (cooked.overview) {
            const Image& above =
                draw(cooked.overview->camera(1), {2 * kOverviewSide, 2 * kOverviewSide});
            overview = encode_jpeg(resampled(above, kOverviewSide, kOverviewSide, false), 80);
            parts.push_back({site_.path_of(name, Site::Part::Overview), overview});
        }
        require(disk_.outputs().write(parts));
    }

    const Request& request_;
    std::span<const Input> inputs_;
    const RunFiles& disk_;
    const Site& site_;
    std::vector<Page> named_;                   ///< for each input
    std::map<std::string, std::string> known_;  ///< all pages' names, by their lower case
    std::map<Path, std::string> beside_;  ///< by an input's folder, and its name in lower case
    std::vector<std::optional<Page>> pages_;
    std::atomic<size_t> made_ = 0;
};

}  // namespace

int publish(const Request& request) {
    if (!is_folder(request.output) &&
        (type_at(request.output) != FileType::Absent || has_extension(request.output, ".html")))
        return wrong_call("web writes a whole site, so -o must name a folder");
    const std::vector<Input> inputs = each_once(inputs_of(request, kPublishable));
    // No input reads what a site holds, so each file can take its place at once.
    RunFiles disk(request);
    const Result<int> status = attempt([&] {
        Site site(
            request.output,
            request.web_player.empty() ? beside_this_program("leafcast-web") : request.web_player,
            disk.outputs());
        Publisher publisher(request, inputs, disk, site);
        const int worst =
            for_each_input(inputs, thread_count(request.picture.threads),
                           [&](size_t i, Warnings& warnings) { publisher.publish(i, warnings); });
        const std::vector<Page> pages = publisher.pages();
        if (pages.empty()) return worst;
        const size_t all = site.finish(pages, request.title);
        print_to(stdout, "{} has {} {}: {} made now, {} as before\n",
                 printable((request.output / "index.html").string()), all,
                 all == 1 ? "page" : "pages", publisher.made(), all - publisher.made());
        return worst;
    });
    if (!status) report("leafcast", "error", status.error());
    return disk.finish(status.value_or(kUnusableInput));
}

}  // namespace leafcast::cli
