#include <cmath>

#include "support/game.h"

namespace leafcast::test {
namespace {

using testing::ElementsAre;

Result<Bsp> read(const Buffer& bytes) {
    Warnings ignored;
    return read_bsp(bytes, ignored);
}

TestMap room_with_a_box(BspFormat format = BspFormat::Bsp30) {
    TestMap map{.format = format, .divider = {{0, 32}}};
    return map.add({{{8, 16, 24}, {40, 48, 56}}}, "func_wall");
}

TEST(Bsp, EveryVariantGivesTheSameRecords) {
    for (const BspFormat format : {BspFormat::BlueShift, BspFormat::Bsp30, BspFormat::Bsp30Ext,
                                   BspFormat::Bsp29, BspFormat::Bsp2, BspFormat::Bsp2Psb}) {
        SCOPED_TRACE(name_of(format));
        const Buffer bytes = room_with_a_box(format).bytes();
        const Bsp bsp = read(bytes).value();
        EXPECT_EQ(bsp.format, format);
        EXPECT_EQ(bsp.entities.at(1).text("model"), "*1");
        EXPECT_EQ(bsp.planes.size(), 13U);
        EXPECT_THAT(bsp.nodes.at(6).children, ElementsAre(~1, ~2));
        EXPECT_THAT(bsp.nodes.at(7).bounds.max, IsAt(vec3(40, 48, 56)));
        EXPECT_EQ(bsp.leaves.at(2).marks.count, 6U);
        EXPECT_EQ(bsp.models.at(1).faces.first, 6U);
        EXPECT_EQ(bsp.faces.at(1).light_offset, 3U * 17 * 17);
        EXPECT_EQ(bsp.light.at(2), 100);
        // The box's top, with two of its edges stored backward.
        std::vector<vec3> top;
        for (uint32_t i = 0; i < 4; ++i)
            top.push_back(bsp.vertices[bsp.corners[bsp.faces.at(11).corners.first + i]]);
        EXPECT_THAT(
            top, ElementsAre(vec3(8, 16, 56), vec3(8, 48, 56), vec3(40, 48, 56), vec3(40, 16, 56)));
    }
}

TEST(Bsp, NamesWhatItDoesNotRead) {
    using namespace std::string_literals;
    const std::tuple<std::string, Code, const char*> cases[] = {
        {"VBSP\x14\0\0\0"s, Code::UnsupportedVersion, "Source"},
        {"IBSP\x26\0\0\0"s, Code::UnsupportedVersion, "Quake 2"},
        {"IBSP\x2e\0\0\0"s, Code::UnsupportedVersion, "Quake 3"},
        {"\x1f\0\0\0\0\0\0\0"s, Code::UnsupportedVersion, "BSP31"},
        {"\x1c\0\0\0\0\0\0\0"s, Code::UnsupportedVersion, "version 28"},
        {"WAD3\0\0\0\0"s, Code::WrongKind, "WAD"},
        {"BZh91AY&SY", Code::WrongKind, "bzip2"},
        {"// Game: Half-Life", Code::WrongKind, "source"},
        {"\xde\xad\xbe\xef", Code::WrongKind, "de ad be ef"},
        {"", Code::Truncated, "empty"},
    };
    for (const auto& [start, code, words] : cases)
        EXPECT_THAT(read(bytes_of(start)), FailsWith(code, words));
}

TEST(Bsp, RefusesShorterCopies) {
    const Buffer whole = room_with_a_box().bytes();
    for (size_t size = 4; size < whole.size(); size += size < 130 ? 1 : 97) {
        EXPECT_THAT(read({whole.begin(), whole.begin() + static_cast<ptrdiff_t>(size)}),
                    FailsWith(Code::Truncated, "cut short"));
    }
}

template <class T>
Result<Bsp> read_with(Lump lump, size_t offset, T value) {
    Buffer bytes = room_with_a_box().bytes();
    overwrite(bytes, offset_of(bytes, lump) + offset, value);
    return read(bytes);
}

TEST(Bsp, NamesTheRecordThatHoldsABadIndex) {
    constexpr int16_t kPast = 999;
    const auto refers = [](const char* words) { return FailsWith(Code::BadIndex, words); };
    EXPECT_THAT(read_with(kFaces, 20, kPast), refers("face 1 refers to plane 999"));

    EXPECT_THAT(read_with(kFaces, 10, kPast), refers("face 0 refers to texinfo 999"));
    EXPECT_THAT(read_with(kFaceEdges, 0, INT32_MIN), refers("face edge 0 refers to edge"));
    EXPECT_THAT(read_with(kEdges, 4, kPast), refers("edge 1 refers to vertex 999"));
    EXPECT_THAT(read_with(kNodes, 4, kPast), refers("node 0 refers to node 999"));

    EXPECT_THAT(read_with(kModels, 36, 999), refers("model 0 refers to node 999"));
}

TEST(Bsp, WhatSomeEngineSkipsIsLeftOutAndNoted) {
    constexpr int16_t kPast = 999;
    EXPECT_TRUE(read_with(kLeafFaces, 0, kPast).value().flaws.contains(BspFlaw::LeafFace));
    EXPECT_TRUE(
        read_with(kLeafFaces, 0, int16_t{-1}).value().flaws.contains(BspFlaw::NegativeLeafFace));
    const auto flaw_of = [](const Result<Bsp>& bsp) {
        EXPECT_EQ(bsp.value().flaws.size(), 1U);
        return bsp->flaws.empty() ? BspFlaw::EntityText : bsp->flaws.begin()->first;
    };
    EXPECT_EQ(flaw_of(read_with(kFaces, 4, -2)), BspFlaw::FaceEdges);
    EXPECT_EQ(flaw_of(read_with(kNodes, 6, int16_t{-kPast})), BspFlaw::NodeChild);
    EXPECT_EQ(flaw_of(read_with(kNodes, 22, kPast)), BspFlaw::FaceRange);
    EXPECT_EQ(flaw_of(read_with(kLeaves, 28 + 22, kPast)), BspFlaw::FaceRange);
    EXPECT_EQ(flaw_of(read_with(kLeaves, 0, -1)), BspFlaw::FirstLeaf);
    EXPECT_EQ(flaw_of(read_with(kModels, 64 + 60, -1)), BspFlaw::Model);
    EXPECT_EQ(flaw_of(read_with(kModels, 64 + 36, 3)), BspFlaw::Model);
    EXPECT_EQ(flaw_of(read_with(kTexinfos, 0, INFINITY)), BspFlaw::Mapping);
    EXPECT_EQ(flaw_of(read_with(kTexinfos, 32, 999)), BspFlaw::TextureNumber);
}

TEST(Bsp, AVersionOf29WithPalettesIsHalfLifes) {
    Buffer bytes = room_with_a_box().bytes();
    bytes[0] = 29;
    const Bsp early = read(bytes).value();
    EXPECT_EQ(early.game(), Game::HalfLife);
    EXPECT_FALSE(early.textures.at(0).palette.empty());
}

TEST(Bsp, RefusesCyclesAndSharedBranches) {
    EXPECT_THAT(read_with(kNodes, 24 * 2 + 4, int16_t{0}), FailsWith(Code::BadTree, "node 0"));
    EXPECT_THAT(read_with(kNodes, 6, int16_t{3}), FailsWith(Code::BadTree, "node 3"));
}

TEST(Bsp, RefusesNumbersThatAreNoPlace) {
    EXPECT_THAT(read_with(kVertices, 12, NAN), FailsWith(Code::BadValue, "vertex 1"));
    EXPECT_THAT(read_with(kPlanes, 12, 1e30F), FailsWith(Code::BadValue, "plane 0"));
}

TEST(Bsp, RefusesACountThatPromisesGigabytes) {
    EXPECT_THAT(read_with(kTextures, 0, INT32_MAX), FailsWith(Code::OverLimit, "textures"));
}

TEST(Bsp, ALostOrDamagedTextureCostsOnlyItself) {
    EXPECT_EQ(read_with(kTextures, 4, -1).value().textures.at(0).name, "");

    Buffer bytes = room_with_a_box().bytes();
    overwrite(bytes, offset_of(bytes, kTextures) + 8 + 16, 1 << 30);
    Warnings warnings;
    EXPECT_TRUE(read_bsp(bytes, warnings).value().textures.at(0).indices.empty());
    EXPECT_EQ(warnings.at(0).code, Code::DamagedTexture);
    EXPECT_EQ(read_with(kTextures, 8 + 24, 1 << 30).value().textures.at(0).name, "wall");
}

TEST(Bsp, ANameEndsAtItsFirstNul) {
    EXPECT_EQ(read_with(kTextures, 8 + 5, 0x6b6e756a).value().textures.at(0).name, "wall");
}

TEST(Bsp, AModelOfClipBrushesMayHaveNoRoot) {
    Buffer bytes = room_with_a_box().bytes();
    overwrite(bytes, offset_of(bytes, kModels) + 64 + 36, 13);
    overwrite(bytes, offset_of(bytes, kModels) + 64 + 60, 0);
    EXPECT_EQ(read(bytes).value().models.at(1).root, kSolidLeaf);
}

TEST(Bspx, ColorReplacesGrey) {
    TestMap map{.format = BspFormat::Bsp2};
    constexpr size_t kSamples = size_t{6} * 17 * 17;
    map.bspx["RGBLIGHTING"] = Buffer(3 * kSamples, 7);
    EXPECT_EQ(read(map.bytes()).value().light, Buffer(3 * kSamples, 7));

    // Mantissas of 256, 128 and 64, times 2^(16 - 24): 1, a half and a quarter.
    Writer packed;
    for (size_t i = 0; i < kSamples; ++i) packed.put(256U | 128U << 9 | 64U << 18 | 16U << 27);
    map.bspx = {{"LIGHTING_E5BGR9", packed.bytes}};
    const Buffer light = read(map.bytes()).value().light;
    EXPECT_THAT(Buffer(light.begin(), light.begin() + 3), ElementsAre(128, 64, 32));
}

TEST(Bspx, FacesMayHaveTheirOwnScaleOffsetAndStyles) {
    TestMap map{.format = BspFormat::Bsp29};
    map.bspx["LMSHIFT"] = Buffer(6, 5);
    map.bspx["LMOFFSET"] = Writer().put(0, 10, 20, 30, 40, -1).bytes;
    map.bspx["LMSTYLE"] = {0, 255, 3, 4, 0, 255, 0, 255, 0, 255, 0, 255};
    const Bsp bsp = read(map.bytes()).value();
    EXPECT_EQ(bsp.faces[1].light_step, 32);
    EXPECT_EQ(bsp.faces[1].light_offset, 30U);
    EXPECT_THAT(bsp.faces[1].styles, ElementsAre(3, 4, 255, 255));
    EXPECT_EQ(bsp.faces[5].light_offset, kNone);

    map.bspx["LMSHIFT"].resize(5);
    EXPECT_EQ(read(map.bytes()).value().faces[1].light_step, 16);
}

}  // namespace
}  // namespace leafcast::test
