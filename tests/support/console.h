// Levels cooked for the Dreamcast, and a reader of what is sent to its chip that shares no code
// with the back end.
#pragma once

#include "leafcast/cook/dreamcast/console_cook.h"
#include "leafcast/cook/dreamcast/host_console.h"
#include "support/game.h"

namespace leafcast::test {

dreamcast::ConsoleLevel for_console(const Scene& scene,
                                    const dreamcast::LightOptions& options = {});

struct SentVertex {
    uint32_t command;
    float x, y, z, u, v;
    uint32_t color, unused;
};

struct SentStrip {
    std::array<uint32_t, 8> header;
    std::vector<SentVertex> vertices;

    [[nodiscard]] uint32_t list() const { return header[0] >> 24 & 7; }
    [[nodiscard]] uint32_t depth_test() const { return header[1] >> 29; }
    [[nodiscard]] bool is_light() const { return header[2] >> 26 == (2 << 3 | 2); }
    [[nodiscard]] uint32_t fog_mode() const { return header[2] >> 22 & 3; }
    [[nodiscard]] uint32_t texture_address() const { return (header[3] & 0x1fffff) * 8; }
    [[nodiscard]] float nearest() const { return std::ranges::max(vertices, {}, &SentVertex::z).z; }

    /// The strip's vertex values at a place on the screen, interpolated with perspective; none if
    /// the strip does not cover that place.
    [[nodiscard]] std::optional<SentVertex> at(vec2 place) const;
};

struct SentFrame {
    std::vector<SentStrip> strips;
    /// The frame's cost to the tile accelerator, which cuts strips into pieces of six triangles and
    /// puts a pointer to each piece in every tile that its bounding box touches.
    uint32_t bytes = 0, pointers = 0;
    std::string fault;  ///< the first thing that the chip would not take
};

class TestConsole : public dreamcast::HostConsole {
public:
    using HostConsole::HostConsole;

    SentFrame send(const Camera& camera);

private:
    std::vector<pvr::Record> records_{100'000};
};

}  // namespace leafcast::test
