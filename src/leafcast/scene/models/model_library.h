#pragma once

#include <map>

#include "leafcast/scene/map/texture_loader.h"

namespace leafcast {

/// Adds the models and sprites that a map names to its scene, each once.
class ModelLibrary {
public:
    struct Entry {
        enum class Kind { Model, BrushModel, Placeholder };
        Kind kind;
        uint32_t index;  ///< in Scene::models, or in Scene::brush_models
    };

    ModelLibrary(Scene& scene, GameFiles& files, TextureLoader& textures, GltfReader read_gltf,
                 Warnings& warnings);

    /// Returns the model for one more entity, and loads it at first use. It gives the placeholder
    /// if the file is missing or damaged, or the level is full.
    Entry place(std::string_view name);

    /// Adds a glTF file as an open world, placed as that actor is. Returns whether it could.
    bool place_world(std::string_view name, const Actor& place);

    /// One warning for all that place() did not find.
    void warn_of_missing() const;

private:
    Entry load(std::string_view name);
    Entry read(const File& file, const std::string& name);
    ModelFile gltf_of(const File& file, const std::string& name, GltfUse use);
    Buffer bytes_of(const File& file);
    void pass_on(const Warnings& warnings, const std::string& name);
    Entry placeholder();

    Scene& scene_;
    GameFiles& files_;
    TextureLoader& textures_;
    GltfReader read_gltf_;
    Warnings& warnings_;
    std::map<std::string, Entry> loaded_;  ///< by normal_name()
    std::optional<uint32_t> placeholder_;
    std::vector<std::string> missing_;
    uint64_t bytes_ = 0;
    uint64_t gltf_records_ = 0;
    uint64_t placed_ = 0;
};

}  // namespace leafcast
