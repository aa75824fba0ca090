#include "support/test_models.h"

namespace leafcast::test {

Buffer TestSprite::bytes() const {
    Writer out;
    out.name("IDSP", 4).put(version, facing);
    if (version == 2) out.put(format);
    out.put(12.0F, 16, 16, size_of(frames), 0.0F, 0);
    if (version == 2) out.put(uint16_t{256});
    for (int i = 0; i < 256 && version == 2; ++i) {
        const Rgba color = i < 255 ? kSpriteColor : kSpriteLastColor;
        out.put(color.r, color.g, color.b);
    }
    for (const Buffer& frame : frames) {
        out.put(int32_t{frame.size() > 1});
        if (frame.size() > 1) out.put(size_of(frame));
        for (size_t i = 1; i <= frame.size() && frame.size() > 1; ++i)
            out.put(0.25F * static_cast<float>(i));
        for (const uint8_t index : frame) out.put(-8, 8, 16, 16).append(Buffer(256, index));
    }
    return out.bytes;
}

Buffer quake_square() {
    Writer out;
    out.name("IDPO", 4).put(6, vec3(1), vec3(0, -8, -8), 0.0F, vec3(0), 2, 4, 4, 4, 2, 3, 0, 0,
                            0.0F);
    for (const uint8_t index : Buffer{100, 50}) out.put(0).append(Buffer(16, index));
    out.put(0, 0, 0, 0, 3, 0, 0, 3, 3, 0, 0, 3).put(1, 0, 1, 2, 1, 0, 2, 3);
    const auto pose = [&](const char* name, uint8_t x) {
        out.put(0, 0).name(name, 16).append(
            Buffer{x, 16, 16, 0, x, 0, 16, 0, x, 0, 0, 0, x, 16, 0, 0});
    };
    out.put(0);
    pose("stand1", 0);
    out.put(0);
    pose("stand2", 10);
    out.put(1, 2, 0, 0, 0.5F, 1.0F);
    pose("burn1", 20);
    pose("burn2", 30);
    return out.bytes;
}

Buffer pennant() {
    return read_file(LEAFCAST_CHECKOUT "/sample/models/pennant.mdl");
}

MemoryGame game_with_models(const TestMap& map, const TestSprite& sprite) {
    MemoryGame game(map);
    game.files["/games/mod/a.spr"] = sprite.bytes();
    game.files["/games/mod/square.mdl"] = quake_square();
    game.files["/games/mod/pennant.mdl"] = pennant();
    game.files["/games/id1/gfx/palette.lmp"] = test_quake_palette();
    return game;
}

}  // namespace leafcast::test
