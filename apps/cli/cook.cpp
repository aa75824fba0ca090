#include <nlohmann/json.hpp>

#include "batch.h"
#include "console_report.h"
#include "leafcast/base/resample.h"
#include "leafcast/cook/dreamcast/program.h"
#include "leafcast/cook/dreamcast/texture_encoder.h"
#include "leafcast/leaf/block.h"
#include "leafcast/leaf/leaf_file.h"
#include "leafcast/system/program.h"

#include "leafcast/formats/picture.h"
#include "leafcast/formats/pvr.h"
#include "leafcast/open/open.h"
#include "leafcast/render/soft/soft_renderer.h"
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
          files_(disk.open(request.inputs[0], warnings)) {}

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
        const Buffer player = as_program ? read_player() : Buffer();
        std::vector<std::byte> block = block_of_input();
        const bool is_cooked = Level::in(block).is_for_console();
        const bool for_desktop =
            !as_program &&
            request_.cook.target.value_or(Level::in(block).settings->target) == Target::Desktop;
        const bool asks_of_light = request_.cook.light != dreamcast::LightOptions();
        if (is_cooked && (for_desktop || asks_of_light)) refuse_recooking();
        if (for_desktop) {
            if (asks_of_light)
                refuse(Code::WrongKind, "light is coded only with --target dreamcast");
            write(write_leaf(block));
            return tell(nlohmann::ordered_json::object(), "for the desktop");
        }
        std::optional<dreamcast::Losses> losses;
        if (!is_cooked) {
            dreamcast::ConsoleLevel cooked =
                dreamcast::cook_for_console(Level::in(block), request_.cook.light, warnings_);
            block = std::move(cooked.block);
            losses = std::move(cooked.losses);
        }
        const ConsoleReport report(Level::in(block), losses);
        if (!report.fits()) refuse(Code::OverLimit, "{}", report.fault());
        write(as_program ? link(player, shelf_with(std::move(block))) : write_leaf(block));
        tell(report.json(), "for the Dreamcast");
        if (!request_.json) report.print();
    }

private:
    [[nodiscard]] Path player_path() const {
        return request_.cook.player.empty() ? beside_this_program("leafcast-player.bin")
                                            : request_.cook.player;
    }

    [[noreturn]] static void refuse_recooking() {
        refuse(Code::WrongKind,
               "its textures and light are already the Dreamcast's: cook the map itself");
    }

    [[noreturn]] void refuse_player(std::string_view cause) const {
        refuse(Code::CannotRead,
               "a program needs the Dreamcast player, {}, but {}. Run scripts/build-player in "
               "leafcast's folder, which fetches its own compiler, or name a player with --player",
               player_path().string(), cause);
    }

    [[nodiscard]] Buffer read_player() const {
        const std::optional<File> file = File::open(disk_, player_path());
        if (!file) refuse_player("there is no such file");
        return require(file->read());
    }

    [[nodiscard]] Buffer link(Bytes player, std::span<const std::byte> block) const {
        Result<Buffer> program = dreamcast::link_program(player, block);
        if (!program) refuse_player(program.error().message);
        return std::move(*program);
    }

    [[nodiscard]] std::vector<std::byte> shelf_with(std::vector<std::byte> first) const {
        std::vector<dreamcast::NamedLevel> levels;
        levels.push_back({files_.input_path().stem().string(), std::move(first)});
        for (const Path& path : request_.cook.more_levels) {
            const std::optional<File> file = File::open(disk_, path);
            if (!file) refuse(Code::CannotRead, "there is no level {}", path.string());
            Result<std::vector<std::byte>> block = file->read().and_then(read_leaf);
            if (!block) refuse(block.error().code, "{}: {}", path.string(), block.error().message);
            levels.push_back({path.stem().string(), std::move(*block)});
        }
        return require(dreamcast::shelve(levels));
    }

    std::vector<std::byte> block_of_input() {
        std::vector<std::byte> block = require(open_block(files_, request_.to_open(), warnings_));
        LevelSettings& settings = in_block(block, *Level::in(block).settings);
        settings.has_player_start = request_.starts_on_foot(settings.has_player_start);
        return block;
    }

    void write(const Buffer& bytes) {
        require(disk_.outputs().write({request_.output}, bytes));
        written_ = bytes.size();
    }

    void tell(const nlohmann::ordered_json& more, std::string_view text) const {
        nlohmann::ordered_json facts{{"path", request_.output.string()}, {"bytes", written_}};
        facts.update(more);
        request_.json ? print_json(facts)
                      : print_to(stdout, "{}: {} KB, {}\n", printable(request_.output.string()),
                                 kilobytes(written_), text);
    }

    const Request& request_;
    Warnings& warnings_;
    const RunFiles& disk_;
    GameFiles files_;
    size_t written_ = 0;
};

}  // namespace

int cook_file(const Request& request) {
    const auto makes = [&](std::string_view extension) {
        return has_extension(request.output, extension);
    };
    const std::optional<LightCodec> codec = request.cook.light.codec;
    if (!makes(".elf") && !makes(".leaf") && !makes(".lt2") && !makes(".pvr"))
        return wrong_call("-o must end in .elf, .leaf, .lt2 or .pvr");
    if (request.cook.target == Target::Desktop && !makes(".leaf"))
        return wrong_call("for --target desktop, -o must end in .leaf");
    if (makes(".lt2") && codec && codec != LightCodec::Rows && codec != LightCodec::Grid)
        return wrong_call("an .lt2 holds only --light rows or grid");
    if (!makes(".elf") && !request.cook.more_levels.empty())
        return wrong_call("--also is for an .elf");
    if (!makes(".pvr") && !(request.cook.quantised && request.cook.mipped))
        return wrong_call("--no-vq and --no-mips are for a .pvr");
    const RunFiles disk(request);
    if (const auto fault = disk.fault_of({request.output})) return wrong_call(*fault);

    return Threads(thread_count(request.picture.threads)).run([&] {
        return for_one_input(request.inputs[0], [&](Warnings& warnings) {
            Cooker cooker(request, disk, warnings);
            makes(".pvr")   ? cooker.make_texture()
            : makes(".lt2") ? cooker.make_light()
                            : cooker.make_level(makes(".elf"));
        });
    });
}

}  // namespace leafcast::cli
