#include "support/game.h"

#include <fstream>
#include <random>
#include <set>

namespace leafcast::test {
namespace {

namespace fs = std::filesystem;

Scene or_throw(Result<Scene> scene) {
    if (!scene) throw std::runtime_error(scene.error().message);
    return std::move(*scene);
}

}  // namespace

MemoryGame::MemoryGame(const TestMap& map) {
    files[kMap] = map.bytes();
    if (map.format >= BspFormat::Bsp29) files["/games/id1/gfx/palette.lmp"] = test_quake_palette();
}

std::vector<std::string> MemoryGame::list(const Path& folder) const {
    std::set<std::string> names;
    for (const auto& [path, bytes] : files) {
        const std::string first = path.lexically_relative(folder).begin()->string();
        if (first != ".." && first != ".") names.insert(first);
    }
    return {names.begin(), names.end()};
}

std::optional<uint64_t> MemoryGame::size(const Path& file) const {
    const auto found = files.find(file.lexically_normal());
    return found == files.end() ? std::nullopt : std::optional(found->second.size());
}

Result<Buffer> MemoryGame::read(const Path& file, uint64_t offset, size_t count) const {
    const Bytes part = Bytes(files.at(file.lexically_normal())).subspan(offset, count);
    return Buffer(part.begin(), part.end());
}

Result<Scene> MemoryGame::try_scene(const Path& map, SceneOptions options) {
    warnings.clear();
    GameFiles game(*this, map, {}, warnings);
    return load_scene(game, options, warnings);
}

Scene MemoryGame::scene(const Path& map, SceneOptions options) {
    return or_throw(try_scene(map, options));
}

std::vector<Code> MemoryGame::warning_codes() const {
    std::vector<Code> codes;
    for (const Diagnostic& warning : warnings) codes.push_back(warning.code);
    return codes;
}

Scene scene_of(const TestMap& map) {
    return MemoryGame(map).scene();
}

Scene scene_on_disk(const Path& map, SceneOptions options) {
    const DiskSource disk;
    Warnings warnings;
    GameFiles files(disk, DiskSource::full_path(map), {}, warnings);
    return or_throw(load_scene(files, options, warnings));
}

Path sample_map() {
    return LEAFCAST_CHECKOUT "/sample/maps/cloister.bsp";
}

Buffer read_file(const Path& path) {
    return DiskSource().read(path, 0, fs::file_size(path)).value();
}

void Corpus::SetUp() {
    const char* files = std::getenv("LEAFCAST_CORPUS");
    const char* pictures = std::getenv("LEAFCAST_REFERENCE");
    if (!files || !pictures) {
        constexpr const char* kWhy = "LEAFCAST_CORPUS and LEAFCAST_REFERENCE are not set";
        ASSERT_EQ(std::getenv("LEAFCAST_SKIP_NOTHING"), nullptr) << kWhy;
        GTEST_SKIP() << kWhy;
    }
    corpus = fs::absolute(files);
    reference = pictures;
}

std::vector<Path> Corpus::maps() const {
    std::vector<Path> found;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(corpus)) {
        const Path& path = entry.path();
        if (path.extension() == ".bsp" && std::ifstream(path).get() != 31) found.push_back(path);
    }
    std::ranges::sort(found);
    EXPECT_FALSE(found.empty());
    return found;
}

std::vector<Camera> cameras_in(const Scene& scene, size_t count) {
    const RunningLevel running(scene);
    std::mt19937 random(1);
    std::vector<Camera> cameras;
    for (size_t tries = 0; cameras.size() < count && tries < 100 * count && scene.vis_leaves > 0;
         ++tries) {
        const uint32_t leaf = 1 + static_cast<uint32_t>(random() % scene.vis_leaves);
        const vec3 eye = scene.leaves[leaf].bounds.center() + 0.1F;
        // Clear of walls, which the near plane would open.
        bool open = true;
        for (int corner = 0; corner < 8; ++corner) {
            const vec3 point = eye + 16.0F * vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 8.0F;
            open &= running.level().leaf_at(point) == leaf;
        }
        if (!open || scene.leaves[leaf].contents != Contents::Empty) continue;
        const auto angle = [&](unsigned range) {
            return static_cast<float>(random() % range) - static_cast<float>(range) / 2;
        };
        const float pitch = angle(100);
        const float yaw = angle(360);
        cameras.push_back({eye, {pitch, yaw, angle(40)}});
    }
    return cameras;
}

TemporaryFolder::TemporaryFolder()
    : path(fs::temp_directory_path() / formatted("leafcast-test-{:x}", std::random_device()())) {
    fs::create_directory(path);
}

TemporaryFolder::~TemporaryFolder() {
    fs::remove_all(path);
}

Path TemporaryFolder::write(const Path& name, Bytes bytes) const {
    fs::create_directories((path / name).parent_path());
    std::ofstream(path / name, std::ios::binary) << as_text(bytes);
    return path / name;
}

std::vector<std::string> TemporaryFolder::names_in(const Path& folder) const {
    std::vector<std::string> names = DiskSource().list(path / folder);
    std::ranges::sort(names);
    return names;
}

}  // namespace leafcast::test
