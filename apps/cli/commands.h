// What the command line asked for. Each command returns the program's exit status.
#pragma once

#include <optional>
#include <vector>

#include "leafcast/files/file_source.h"
#include "leafcast/render/renderer.h"

namespace leafcast::cli {

inline constexpr int kSuccess = 0;
inline constexpr int kUnusableInput = 1;
inline constexpr int kWrongCall = 2;

enum class Backend { Soft, Gl };

/// What is not given comes from the player's start.
struct CameraOptions {
    std::optional<vec3> eye;
    std::optional<vec3> angles;
    float fov = 90;
    float time = 0;
    bool overview = false;
    std::optional<float> cut;
};

struct Request {
    std::vector<Path> inputs;
    std::vector<Path> games;
    Path output;
    CameraOptions camera;
    Backend backend = Backend::Soft;
    RenderSettings picture;
    bool random_tiles = true;
    bool json = false;
    unsigned steps = 128;
};

int render(const Request& request);
int info(const Request& request);
int bench(const Request& request);

}  // namespace leafcast::cli
