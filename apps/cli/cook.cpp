#include <nlohmann/json.hpp>

#include "batch.h"
#include "console_files.h"
#include "console_report.h"
#include "cook_disc.h"
#include "leafcast/base/resample.h"
#include "leafcast/cook/dreamcast/texture_encoder.h"
#include "leafcast/formats/picture.h"
#include "leafcast/formats/pvr.h"
#include "leafcast/leaf/leaf_file.h"
#include "leafcast/open/open.h"
#include "leafcast/system/parallel.h"
#include "request/run_files.h"

namespace leafcast::cli {
namespace {

class Cooker {
public:
    Cooker(const Request& request, const RunFiles& disk, Warnings& warnings)
        : request_(request),
          warnings_(warnings),
          disk_(disk),
          files_(disk.open(request.inputs[0], warnings)),
          assets_(assets_of(request, disk, warnings)) {}

    void make_texture() {
        const Image image = require(read_picture(require(require(files_.input()).read())));
        ChipLayout layout = dreamcast::layout_for(image, request_.cook.mipped);
        layout.quantised &= request_.cook.quantised;
        const bool is_square = layout.mipped || layout.quantised || image.width == image.height;
        const auto in_rows = [&] {
            return resampled(image, dreamcast::chip_side_for(image.width),
                             dreamcast::chip_side_for(image.height), true);
        };
        const Buffer file = is_square
                                ? write_pvr(layout, dreamcast::encode_texture(image, layout, true))
                                : write_pvr(in_rows(), layout.pixel);
        write(file);
        const Image stored = require(read_pvr(file));
        const double psnr = dreamcast::decibels(
            dreamcast::error_between(image, resampled(stored, image.width, image.height, true)));
        const std::string form = is_square
                                     ? layout_as_text(layout)
                                     : formatted("{}x{} in rows", stored.width, stored.height);
        tell({{"layout", form}, {"texture_psnr", psnr}}, formatted("{}, {:.1f} dB", form, psnr));
    }

    void make_light() {
        // The file has an entry for each of the map's faces, and for no model's.
        OpenOptions bare = request_.to_open();
        bare.scene = {.models = false,
                      .sprites = false,
                      .decals = false,
                      .effects = false,
                      .coded_light = false};
        const Scene scene = require(open_scene(files_, bare, warnings_));
        if (!scene.has_map()) refuse(Code::WrongKind, "only a map has light to code");
        dreamcast::LightTally tally;
        write(write_lt2(
            require(dreamcast::cook_lt2(Level::in(cook(scene)), request_.cook.light, tally))));
        tell({{"light", light_as_json(tally)}}, "light of " + light_as_text(tally));
    }

    void make_level(bool as_program) {
        std::optional<PlayerFile> player;
        if (as_program) player.emplace(request_, disk_);
        std::vector<std::byte> block = is_folder(request_.inputs[0])
                                           ? blank_block(request_, disk_, assets_, warnings_)
                                           : block_to_cook(files_, request_, assets_, warnings_);
        if (as_program && assets_ && !assets_->music.empty())
            refuse(Code::WrongKind, "music is read from a disc: make -o a .cdi, .gdi or .iso");

        const bool for_desktop =
            !as_program &&
            request_.cook.target.value_or(Level::in(block).settings->target) == Target::Desktop;
        if (for_desktop) {
            if (Level::in(block).is_for_console()) refuse_recooking();
            if (request_.cook.light != dreamcast::LightOptions())
                refuse(Code::WrongKind, "light is coded only with --target dreamcast");
            write(write_leaf(block));
            return tell(Json::object(), "for the desktop");
        }
        const dreamcast::KeptRam kept{.game = player ? player->game_bytes() : 0};
        const ConsoleReport report = fit_to_console(block, request_, kept, warnings_);
        write(player ? dreamcast::as_elf(player->linked_to(shelf_with(std::move(block), kept)))
                     : write_leaf(block));
        tell(report.json(), "for the Dreamcast");
        if (!request_.json) report.print();
    }

private:
    [[nodiscard]] std::vector<std::byte> shelf_with(std::vector<std::byte> first,
                                                    dreamcast::KeptRam kept) const {
        std::vector<dreamcast::NamedLevel> levels = further_levels(request_, disk_);
        levels.insert(levels.begin(), {files_.input_path().stem().string(), std::move(first)});
        add_blank_level(levels, request_, disk_, assets_, kept, warnings_);
        return require(dreamcast::shelve(levels, kept.game));
    }

    void write(const Buffer& bytes) {
        require(disk_.outputs().write({request_.output}, bytes));
        written_ = bytes.size();
    }

    void tell(const Json& more, std::string_view text) const {
        Json facts{{"path", request_.output.string()}, {"bytes", written_}};
        facts.update(more);
        request_.json ? print_json(facts)
                      : print_to(stdout, "{}: {} KB, {}\n", printable(request_.output.string()),
                                 kilobytes(written_), text);
    }

    const Request& request_;
    Warnings& warnings_;
    const RunFiles& disk_;
    GameFiles files_;
    std::optional<GameAssets> assets_;
    size_t written_ = 0;
};

/// The message for options that do not go together, if there are any.
std::optional<std::string_view> fault_of(const Request& request) {
    const auto makes = [&](std::string_view extension) {
        return has_extension(request.output, extension);
    };
    const std::optional<LightCodec> codec = request.cook.light.codec;
    const bool makes_disc = is_a_disc(request.output);
    if (!makes_disc && !makes(".elf") && !makes(".leaf") && !makes(".lt2") && !makes(".pvr"))
        return "-o must end in .elf, .cdi, .gdi, .iso, /, .leaf, .lt2 or .pvr";
    if (!makes_disc && request.inputs.size() > 1) return "only a disc takes several inputs";
    if (!request.cook.ip_bin.empty() && !makes(".cdi") && !makes(".gdi") && !makes(".iso"))
        return "--ip-bin is for a .cdi, .gdi or .iso";
    if (request.cook.target == Target::Desktop && !makes(".leaf"))
        return "for --target desktop, -o must end in .leaf";
    if (makes(".lt2") && codec && codec != LightCodec::Rows && codec != LightCodec::Grid)
        return "an .lt2 holds only --light rows or grid";
    if (!makes(".elf") && !makes_disc && !request.cook.more_levels.empty())
        return "--also is for an .elf or a disc";
    if (!makes(".pvr") && !(request.cook.quantised && request.cook.mipped))
        return "--no-vq and --no-mips are for a .pvr";
    if ((makes(".pvr") || makes(".lt2")) && !request.cook.assets.empty())
        return "--assets is for a level, a program or a disc";
    if (is_folder(request.inputs[0]) && (!makes(".leaf") || !request.cook.assets.empty()))
        return "a folder is taken for a game's assets, and makes only its blank .leaf";
    return std::nullopt;
}

}  // namespace

int cook_file(const Request& request) {
    if (const std::optional<std::string_view> fault = fault_of(request)) return wrong_call(*fault);
    const RunFiles disk(request);
    if (const auto fault = disk.fault_of({request.output})) return wrong_call(*fault);

    return Threads(thread_count(request.picture.threads)).run([&] {
        if (is_a_disc(request.output)) return cook_disc(request, disk);
        return for_one_input(request.inputs[0], [&](Warnings& warnings) {
            Cooker cooker(request, disk, warnings);
            if (has_extension(request.output, ".pvr")) return cooker.make_texture();
            if (has_extension(request.output, ".lt2")) return cooker.make_light();
            cooker.make_level(has_extension(request.output, ".elf"));
        });
    });
}

}  // namespace leafcast::cli
