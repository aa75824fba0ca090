#include <atomic>

#include "batch.h"
#include "leafcast/base/unique_names.h"
#include "leafcast/export/gltf/gltf.h"
#include "leafcast/export/png.h"
#include "leafcast/formats/identify.h"
#include "leafcast/open/open.h"
#include "leafcast/scene/pictures.h"
#include "request/run_files.h"

namespace leafcast::cli {
namespace {

constexpr std::string_view kExportable[] = {".bsp", ".mdl", ".spr", ".wad", ".pvr"};

class Exporter {
public:
    Exporter(const Request& request, std::span<const Input> inputs, const RunFiles& disk)
        : request_(request),
          inputs_(inputs),
          disk_(disk),
          to_folder_(output_is_a_folder(request, inputs, ".glb")),
          stems_(stems_of(inputs)) {}

    [[nodiscard]] std::optional<std::string> fault() const {
        if (to_folder_) return std::nullopt;
        if (inputs_.size() > 1) return "with several inputs, -o names a folder";
        const bool is_glb = has_extension(request_.output, ".glb") && !request_.textures;
        if (is_glb || has_extension(request_.output, ".png"))
            return disk_.fault_of({request_.output});
        return request_.textures ? "with --textures, -o names a folder"
                                 : "-o must end in .glb, or name a folder";
    }

    void convert(size_t index, Warnings& warnings) {
        GameFiles files = disk_.open(inputs_[index].file, warnings);
        const FileKind kind = identify(require(require(files.input()).read(0, kSignatureBytes)));
        const bool wants_glb = !to_folder_ && has_extension(request_.output, ".glb");
        if (wants_glb && kind == FileKind::Wad)
            refuse(Code::WrongKind, "a WAD becomes pictures, so -o must name a folder");
        const bool as_pictures = to_folder_ ? request_.textures || kind == FileKind::Wad ||
                                                  kind == FileKind::Sprite || kind == FileKind::Pvr
                                            : !wants_glb;
        as_pictures ? write_pictures(index, require(load_pictures(files, warnings)))
                    : write_glb(index, require(open_scene(files, request_.to_open(), warnings)));
    }

    void print_summary() const {
        print_to(stderr, "wrote {} file{}, {:.1f} MB\n", files_.load(), files_ == 1 ? "" : "s",
                 static_cast<double>(bytes_) / 1e6);
    }

private:
    /// `name` is for when `-o` is a folder.
    void write(const Path& name, const Buffer& bytes) {
        require(disk_.outputs().write({request_.output, to_folder_ ? name : Path()}, bytes));
        ++files_;
        bytes_ += bytes.size();
    }

    void write_glb(size_t index, const Scene& scene) {
        const GltfOptions options{request_.plain, request_.sky,
                                  request_.open.camera.time.value_or(0),
                                  request_.open.look.over(Look())};
        const Buffer glb = require(export_glb(scene, options));
        write(Path(stems_[index]).concat(".glb"), glb);
    }

    void write_pictures(size_t index, const std::vector<SceneTexture>& pictures) {
        if (pictures.empty() && inputs_[index].is_named)
            refuse(Code::WrongKind, "it holds no pictures{}",
                   has_extension(inputs_[index].file, ".bsp")
                       ? ": its textures are in its WADs, which export takes too"
                       : "");
        if (!to_folder_ && pictures.size() != 1)
            refuse(Code::WrongKind, "it holds {} pictures, so -o must name a folder",
                   pictures.size());
        const Path folder = inputs_.size() == 1 && inputs_[0].is_named ? Path() : stems_[index];
        std::vector<std::string> names(pictures.size());
        std::ranges::transform(pictures, names.begin(), &SceneTexture::name);
        names = safe_file_names(std::move(names));
        for (size_t i = 0; i < pictures.size(); ++i) {
            const Image image = pictures[i].image();
            const bool has_alpha =
                std::ranges::any_of(image.pixels, [](Rgba pixel) { return pixel.a < 255; });
            write(folder / (names[i] + ".png"),
                  require(encode_png(image, {.alpha = has_alpha, .small = true})));
        }
    }

    const Request& request_;
    std::span<const Input> inputs_;
    const RunFiles& disk_;
    bool to_folder_;
    std::vector<Path> stems_;
    std::atomic<size_t> files_ = 0;
    std::atomic<size_t> bytes_ = 0;
};

}  // namespace

int export_files(const Request& request) {
    const std::vector<Input> inputs = inputs_of(request, kExportable);
    RunFiles disk(request, inputs.size());
    Exporter exporter(request, inputs, disk);
    if (const auto fault = exporter.fault()) return wrong_call(*fault);
    const int status = disk.finish(for_each_input(
        inputs, thread_count(request.picture.threads),
        [&](size_t index, Warnings& warnings) { exporter.convert(index, warnings); }));
    if (status == kSuccess || inputs.size() > 1) exporter.print_summary();
    return status;
}

}  // namespace leafcast::cli
