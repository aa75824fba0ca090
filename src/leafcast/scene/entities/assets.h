#pragma once

#include "leafcast/formats/titles.h"
#include "leafcast/scene/bsp_scene.h"
#include "leafcast/scene/map/floor.h"
#include "leafcast/scene/models/model_library.h"

namespace leafcast {

/// What entities need of the game's files besides their own models. Each is read when it is first
/// asked for.
class EntityAssets {
public:
    EntityAssets(Scene& scene, GameFiles& files, ModelLibrary& models, TextureLoader& textures,
                 const SceneOptions& wanted, Warnings& warnings)
        : options(wanted),
          floors(scene),
          scene_(scene),
          files_(files),
          models_(models),
          textures_(textures),
          warnings_(warnings) {}

    /// Loads a model or sprite that a map names. If it is missing, that costs a warning.
    std::optional<uint32_t> model(std::string_view name);
    /// Loads one of the game's own models, with no warning if it is missing.
    std::optional<uint32_t> stock_model(std::string_view name);
    /// Loads one of the game's own sprites, or else gives dot().
    uint32_t stock_sprite(std::string_view name);
    /// The built-in sprite of a soft white dot.
    uint32_t dot();
    [[nodiscard]] bool is_sprite(uint32_t model) const {
        return scene_.models[model].tables.settings.kind == ModelKind::Sprite;
    }

    /// Returns a pool of hidden actors of that model for debris, as a range of
    /// GameEntityTables::pieces.
    Range pieces_of(uint32_t model);

    /// As in the game, a name that `titles.txt` lacks is its own text.
    Title title(std::string_view name);
    /// Returns the names of the sentences in a group, each with a `!` before it.
    std::vector<std::string> sentences_of(std::string_view group);

    const SceneOptions& options;
    Floors floors;

private:
    Scene& scene_;
    GameFiles& files_;
    ModelLibrary& models_;
    TextureLoader& textures_;
    Warnings& warnings_;
    std::optional<uint32_t> dot_;
    std::map<uint32_t, Range> pieces_;
    std::optional<std::map<std::string, Title>> titles_;
    std::optional<std::multimap<std::string, std::string>> groups_;
};

/// Reads one of the game's text files. The text is empty if the file is missing or damaged, and
/// damage also costs a warning.
std::string text_in(GameFiles& files, std::string_view name, Warnings& warnings);

inline constexpr const char* kSentencesFile = "sound/sentences.txt";

}  // namespace leafcast
