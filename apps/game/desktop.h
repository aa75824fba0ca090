// The desktop's two platforms for a game. These refuse(): call them in attempt().
#pragma once

#include "leafcast/export/output_file.h"
#include "leafcast/files/file.h"

#include "leafcast/cook/running_level.h"
#include "leafcast/game/platform.h"
#include "leafcast/render/renderer.h"
#include "leafcast/system/program.h"

namespace leafcast::desktop {

struct GameOptions {
    Path levels = beside_this_program("levels");
    Path saves;  ///< with none, the user's own folder for this program
    std::optional<Backend> backend;
    RenderSettings picture{.width = 960, .height = 720};
    Path script;
    Path last_picture;
};

/// What the window's platform and the script's share: levels, music files and saves.
class DesktopPlatform : public Platform, Storage {
public:
    explicit DesktopPlatform(GameOptions options) : options_(std::move(options)) {}
    virtual ~DesktopPlatform() = default;

    [[nodiscard]] bool has(std::string_view name) const final;
    Session* load(std::string_view name) final;
    [[nodiscard]] float aspect() const final { return options_.picture.aspect(); }
    void log(std::string_view line) final;
    bool play_music(std::string_view name, bool loops) final;
    LandState bring_land(uint32_t slot, std::string_view name) final;
    void drop_land(uint32_t slot) final;
    Storage& storage() final { return *this; }
    std::span<std::byte> room(Campaign::Host::Store store, size_t bytes) final;

protected:
    /// Called with each new level. It must let go of all that refers to the last one.
    virtual void begin(const Level& level) = 0;
    virtual void start_music(const File& /*wav*/, bool /*loops*/) {}
    /// Sets the world's level of detail for the picture's present width.
    void fit_detail() const;

    GameOptions options_;
    Outputs outputs_;

private:
    struct Neighbour {
        explicit Neighbour(std::vector<std::byte> own);

        std::vector<std::byte> block;
        Level level;
        std::vector<std::byte> memory;
        Arena arena;
        Landscape landscape;
    };

    /// Finds a file by its name in any letter case, as the console does.
    [[nodiscard]] std::optional<File> file_in(const Path& folder, std::string_view name) const;
    std::vector<std::byte> read_level(std::string_view name);

    std::span<std::byte> file_room() final { return file_room_; }
    SaveOutcome write(std::string_view name, std::span<const std::byte> file) final;
    SaveOutcome read(std::string_view name, std::span<std::byte>& file) final;
    [[nodiscard]] Path path_of_save(std::string_view name) const;

    DiskSource disk_;
    std::array<std::unique_ptr<Neighbour>, kMostLevels> neighbours_;
    std::unique_ptr<RunningLevel> level_;
    std::array<std::vector<std::byte>, 2> stores_;
    std::vector<std::byte> file_room_ = std::vector<std::byte>(kMostBytes);
};

/// A platform with a window, the keyboard, any game pads, and sound.
std::unique_ptr<DesktopPlatform> open_window(GameOptions options);

/// A platform with no window and no sound. It runs at 60 frames a second until the script ends.
std::unique_ptr<DesktopPlatform> open_script(GameOptions options);

}  // namespace leafcast::desktop
