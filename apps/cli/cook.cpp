#include <tbb/task_arena.h>

#include <nlohmann/json.hpp>

#include "batch.h"
#include "console_report.h"
#include "leafcast/cook/dreamcast/program.h"
#include "leafcast/cook/dreamcast/texture_encoder.h"
#include "leafcast/cook/leaf_file.h"
#include "leafcast/export/output_file.h"
#include "leafcast/formats/picture.h"
#include "leafcast/formats/pvr.h"
#include "leafcast/render/soft/soft_renderer.h"
#include "shot.h"

namespace leafcast::cli {
namespace {

class Cooker {
public:
    Cooker(const Request& request, Warnings& warnings)
        : request_(request),
          warnings_(warnings),
          files_(files_of(request.inputs[0], request, warnings)) {}

    void make_texture() {
        const Image image = require(read_picture(require(require(files_.input()).read())));
        ChipLayout layout = dreamcast::layout_for(image, request_.cook.mipped);
        layout.quantised &= request_.cook.quantised;
        const Buffer texels = dreamcast::encode_texture(image, layout, true);
        write(write_pvr(layout, texels));
        const double psnr =
            dreamcast::decibels(dreamcast::texture_error(image, layout, texels, true));
        tell({{"layout", text_of(layout)}, {"texture_psnr", psnr}},
             formatted("{}, {:.1f} dB", text_of(layout), psnr));
    }

    void make_light() {
        // The file has an entry for each of the map's faces, and for no model's.
        Request bare = request_;
        bare.scene = {.models = false, .sprites = false, .decals = false};
        const Scene scene = scene_of(files_, bare, warnings_);
        if (!scene.has_map()) refuse(Code::WrongKind, "only a map has light to code");
        dreamcast::LightTally tally;
        write(write_lt2(
            require(dreamcast::cook_lt2(Level::in(cook(scene)), request_.cook.light, tally))));
        tell({{"light", json_of(tally)}}, text_of(tally));
    }

    void make_level(bool as_program) {
        const Buffer player = as_program ? read_player() : Buffer();
        std::vector<std::byte> block = block_of_input();
        const bool is_cooked = Level::in(block).is_for_console();
        if (!as_program &&
            request_.cook.target.value_or(Level::in(block).settings->target) == Target::Desktop) {
            if (is_cooked)
                refuse(Code::WrongKind, "it was cooked for the Dreamcast: cook the map itself");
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
        write(as_program ? link(player, block) : write_leaf(block));
        tell(report.json(), "for the Dreamcast");
        if (!request_.json) report.print();
    }

private:
    [[nodiscard]] Path player_path() const {
        return request_.cook.player.empty() ? beside_this_program("leafcast-player.bin")
                                            : request_.cook.player;
    }

    [[noreturn]] void refuse_player(std::string_view cause) const {
        refuse(Code::CannotRead,
               "a program needs the Dreamcast player, {}, but {}. Run scripts/build-player in "
               "leafcast's "
               "folder, which fetches its own compiler, or name a player with --player",
               player_path().string(), cause);
    }

    [[nodiscard]] Buffer read_player() const {
        const DiskSource disk;
        const std::optional<File> file = File::open(disk, player_path());
        if (!file) refuse_player("there is no such file");
        return require(file->read());
    }

    [[nodiscard]] Buffer link(Bytes player, std::span<const std::byte> block) const {
        Result<Buffer> program = dreamcast::link_program(player, block);
        if (!program) refuse_player(program.error().message);
        return std::move(*program);
    }

    std::vector<std::byte> block_of_input() {
        std::optional<std::vector<std::byte>> block = cooked_input(files_, request_);
        Camera start;
        if (block) {
            start = moved(start_camera(Level::in(*block)), request_.camera);
        } else {
            const Scene scene = scene_of(files_, request_, warnings_);
            start = shot_of(scene, request_).camera;
            block = cook(scene, request_.look);
        }
        LevelSettings& settings = reinterpret_cast<LevelHeader*>(block->data())->settings;
        settings.start_eye = start.eye;
        settings.start_angles = start.angles;
        settings.start_fov = start.fov;
        settings.has_player_start =
            !request_.flies.value_or(request_.camera.eye || !settings.has_player_start);
        settings.starts_still |= request_.camera.time.has_value();
        settings.start_time = request_.camera.time.value_or(settings.start_time);
        return std::move(*block);
    }

    void write(const Buffer& bytes) {
        require(write_file(request_.output, bytes));
        written_ = bytes.size();
    }

    void tell(const nlohmann::ordered_json& more, std::string_view text) const {
        nlohmann::ordered_json facts{{"path", request_.output.string()}, {"bytes", written_}};
        facts.update(more);
        request_.json ? print_json(facts)
                      : print_to(stdout, "{}: {} KB, {}\n", printable(request_.output.string()),
                                 (written_ + 1023) / 1024, text);
    }

    const Request& request_;
    Warnings& warnings_;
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
    if (const auto fault = Originals(std::array{Input{request.inputs[0]}}).fault_of(request.output))
        return wrong_call(*fault);

    Console console(1);
    Warnings warnings;
    const Result<void> outcome = tbb::task_arena(thread_count(request.picture)).execute([&] {
        return attempt([&] {
            Cooker cooker(request, warnings);
            makes(".pvr")   ? cooker.make_texture()
            : makes(".lt2") ? cooker.make_light()
                            : cooker.make_level(makes(".elf"));
        });
    });
    console.finish(request.inputs[0], warnings, outcome);
    return console.exit_status();
}

}  // namespace leafcast::cli
