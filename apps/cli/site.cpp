#include "site.h"

#include <nlohmann/json.hpp>

#include "leafcast/base/valid_text.h"
#include "leafcast/base/web_text.h"
#include "leafcast/core/checksum.h"
#include "leafcast/export/zip.h"

namespace leafcast::cli {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Page, name, title, kind, stamp, file, game, has_overview, bytes)

namespace {

constexpr const char* kSiteList = "leafcast/pages.json";
/// Near the start of every page that leafcast writes.
constexpr std::string_view kPageMark = R"(<meta name="generator" content="leafcast">)";
constexpr std::array kPlayerForms{"level.html", "index.html", "open.html",
                                  "card.html",  "stage.html", "head.html"};
constexpr std::array kPlayerFiles{"level.js",  "index.js", "open.js",
                                  "style.css", "icon.svg", "licences.txt"};

std::string name_of_part(const std::string& name, Site::Part part) {
    constexpr std::array kForms{"levels/{}.js", "posters/{}.jpg", "thumbnails/{}.jpg",
                                "overviews/{}.jpg"};
    return "leafcast/" + formatted(fmt::runtime(kForms.at(static_cast<size_t>(part))), name);
}

/// The values of a page's `{{FIELD}}`s, escaped for HTML.
std::map<std::string, std::string> fields_of(const Page& page) {
    const auto link = [&](Site::Part part) {
        return url_text(name_of_part(page.name, part)) + "?" + url_text(page.stamp);
    };
    return {{"name", html_text(page.name)},
            {"title", html_text(page.title.empty() ? page.name : page.title)},
            {"kind", html_text(page.title.empty() ? page.kind : page.name + " · " + page.kind)},
            {"bytes", std::to_string(page.bytes)},
            {"page", url_text(page.name + ".html")},
            {"poster", link(Site::Part::Poster)},
            {"thumbnail", link(Site::Part::Thumbnail)},
            {"overview",
             page.has_overview
                 ? formatted(R"(<img class="plan" loading="lazy" alt="From above" src="{}">)",
                             link(Site::Part::Overview))
                 : ""}};
}

}  // namespace

Site::Site(Path folder, const Path& player, Outputs& outputs)
    : folder_(std::move(folder)), outputs_(outputs) {
    uint32_t sum = kChecksumOfNothing;
    const auto take = [&](const char* name) {
        const OrError<uint64_t> size = size_on_disk(player / name);
        if (!size)
            refuse(Code::CannotRead,
                   "the web player has no {}: build it with scripts/build-web, or name its folder "
                   "with --player",
                   (player / name).string());
        outputs_.protect(player / name);
        sum = checksum_of(std::as_bytes(std::span(
                              player_[name] = require(read_from_disk(player / name, 0, *size)))),
                          sum);
    };
    std::ranges::for_each(kPlayerForms, take);
    std::ranges::for_each(kPlayerFiles, take);
    edition_ = formatted("{:08x}", sum);
    check_page("index");
    check_page("open");

    const Buffer list = require(Outputs::earlier({folder_, kSiteList}));
    if (list.empty()) return;
    try {
        const nlohmann::json site = nlohmann::json::parse(as_text(list));
        title_ = site.at("title");
        for (const Page page : site.at("pages")) {
            if (Path(page.name).filename() == page.name &&
                type_at(folder_ / (page.name + ".html")) != FileType::Absent)
                earlier_.emplace(lower_case(page.name), page);
        }
    } catch (const nlohmann::json::exception&) {
        refuse(Code::BadValue, "{} is damaged: delete it, and name all of the site's maps again",
               (folder_ / kSiteList).string());
    }
}

OutputPath Site::path_of(const std::string& name, Part part) const {
    return {folder_, name_of_part(name, part)};
}

const Page* Site::fresh(const std::string& name, const std::string& stamp) const {
    const auto found = earlier_.find(lower_case(name));
    if (found == earlier_.end() || found->second.stamp != stamp) return nullptr;
    const auto size = [&](Part part) {
        return size_on_disk(path_of(name, part).whole()).value_or(0);
    };
    const Page& page = found->second;
    const bool is_whole = size(Part::Level) == page.bytes && size(Part::Poster) > 0 &&
                          size(Part::Thumbnail) > 0 &&
                          (!page.has_overview || size(Part::Overview) > 0);
    return is_whole ? &page : nullptr;
}

void Site::check_page(const std::string& name) const {
    const OutputPath path{folder_, name + ".html"};
    const Buffer there = require(Outputs::earlier(path));
    if (!there.empty() && as_text(there).find(kPageMark) == std::string_view::npos)
        refuse(Code::CannotWrite,
               "leafcast did not write {}, so it will not be replaced: move it, or choose another "
               "folder",
               path.whole().string());
}

void Site::put(const Path& name, Bytes bytes) const {
    write_if_changed(outputs_, {folder_, name}, bytes);
}

/// Fills in each `{{FIELD}}` of one of the player's HTML templates. A field that names another
/// template includes it. Other values are not searched for further fields.
std::string Site::filled(const std::string& form, Fields fields) const {
    fields.insert({{"edition", edition_}, {"site", html_text(title_)}});
    std::string text;
    for (std::string_view rest = as_text(player_.at(form));;) {
        const size_t start = rest.find("{{");
        const size_t end = rest.find("}}", start);
        text += rest.substr(0, start);
        if (end == std::string_view::npos) return text;
        const std::string field(rest.substr(start + 2, end - start - 2));
        text += player_.contains(field) ? filled(field, fields) : fields[field];
        rest.remove_prefix(end + 2);
    }
}

size_t Site::finish(const std::vector<Page>& pages, const std::optional<std::string>& title) {
    title_ = valid_text(title.value_or(title_));
    std::map<std::string, Page> all = earlier_;
    for (const Page& page : pages) all[lower_case(page.name)] = page;
    for (const char* name : kPlayerFiles) put(Path("leafcast") / name, player_.at(name));

    std::string cards;
    nlohmann::json listed = nlohmann::json::array();
    nlohmann::json names = nlohmann::json::array();  // for exits to maps that came later
    for (const auto& [key, page] : all) {
        // A page that a person has put in the place of ours is left alone, and is not listed.
        if (!attempt([this, name = page.name] { check_page(name); })) continue;
        put(page.name + ".html", bytes_of_text(filled("level.html", fields_of(page))));
        cards += filled("card.html", fields_of(page));
        listed.push_back(page);
        names.push_back(page.name);
    }
    put("leafcast/pages.js", bytes_of_text("leafcastPages(" + names.dump(-1, ' ', true) + ")"));
    put("open.html", bytes_of_text(filled("open.html", {})));
    put("index.html",
        bytes_of_text(
            filled("index.html", {{"cards", cards}, {"count", std::to_string(listed.size())}})));
    put(kSiteList, bytes_of_text(nlohmann::json{{"title", title_}, {"pages", listed}}.dump(1)));
    return listed.size();
}

std::string level_script(Bytes parcel, const std::map<std::string, std::string>& exits) {
    const std::string pages =
        nlohmann::json(exits).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
    // Base64 would add a third to the download, where the host does not compress.
    std::string script = "leafcastLevel(" + pages + ",\"";
    for (const uint8_t byte : deflated(parcel)) {
        const bool is_escaped =
            std::string_view("\n\r\"\\=").find(static_cast<char>(byte)) != std::string_view::npos;
        if (is_escaped) script += '=';
        script += static_cast<char>(is_escaped ? byte ^ 0x40 : byte);
    }
    return script + "\")";
}

}  // namespace leafcast::cli
