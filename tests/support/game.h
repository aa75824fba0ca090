// Games to test with: in memory, the sample, and the corpus.
#pragma once

#include <gmock/gmock.h>

#include "leafcast/cook/running_level.h"
#include "leafcast/scene/load.h"
#include "support/test_map.h"

namespace leafcast::test {

/// A case-sensitive file system in memory, whose files are keyed by their full paths.
class MemoryGame final : public FileSource {
public:
    static constexpr const char* kMap = "/games/mod/maps/test.bsp";

    MemoryGame() = default;
    /// With the map at kMap, and Quake's palette if it needs one.
    explicit MemoryGame(const TestMap& map);

    [[nodiscard]] std::vector<Path> steam() const override { return {"/steam"}; }
    [[nodiscard]] std::vector<std::string> list(const Path& folder) const override;
    [[nodiscard]] std::optional<uint64_t> size(const Path& file) const override;
    [[nodiscard]] Result<Buffer> read(const Path& file, uint64_t offset,
                                      size_t count) const override;

    Result<Scene> try_scene(const Path& map = kMap, SceneOptions options = {});
    /// Throws if the scene cannot be loaded.
    Scene scene(const Path& map = kMap, SceneOptions options = {});

    [[nodiscard]] std::vector<Code> warning_codes() const;

    std::map<Path, Buffer> files;
    Warnings warnings;  ///< of the last scene
};

Scene scene_of(const TestMap& map);
Scene scene_on_disk(const Path& map, SceneOptions options = {});

/// The world and its brush entities alone.
inline constexpr SceneOptions kBare{.models = false, .sprites = false, .decals = false};
Path sample_map();
Buffer read_file(const Path& path);

/// For tests of real files: they are skipped without them, and fail without them in CI.
class Corpus : public testing::Test {
protected:
    void SetUp() override;

    /// Every `.bsp` of the corpus, but for those of version 31, which leafcast refuses.
    [[nodiscard]] std::vector<Path> maps() const;

    Path corpus;
    Path reference;
};

/// Cameras at the middles of open leaves, looking every way; the same each time.
std::vector<Camera> cameras_in(const Scene& scene, size_t count);

/// A new, empty folder, which the destructor removes with its contents.
struct TemporaryFolder {
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    Path write(const Path& name, Bytes bytes) const;
    [[nodiscard]] std::vector<std::string> names_in(const Path& folder = "") const;

    Path path;
};

MATCHER_P2(FailsWith, code, words, "") {
    if (arg) return false;
    *result_listener << "code " << static_cast<int>(arg.error().code) << ": "
                     << arg.error().message;
    return arg.error().code == code && arg.error().message.find(words) != std::string::npos;
}

MATCHER_P(IsAt, point, "") {
    *result_listener << arg.x << " " << arg.y << " " << arg.z;
    return distance(arg, point) < 0.01F;
}

}  // namespace leafcast::test
