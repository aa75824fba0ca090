#include "leafcast/formats/map_source.h"

#include "support/test_source.h"

namespace leafcast::test {
namespace {

Result<MapSource> source_from(const std::string& text) {
    return read_map_source(bytes_of(text));
}

MapSide side_from(const std::string& line) {
    return source_from("{\n{\n" + line + "\n}\n}\n")
        .value()
        .entities.at(0)
        .brushes.at(0)
        .sides.at(0);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

TEST(MapText, TheStandardFormMapsAllSixSidesAsQuakeDoes) {
    const auto texel = [](const std::string& points, const std::string& numbers = "0 0 0 1 1") {
        const auto [u, v] = side_from(points + " t " + numbers).texels;
        return dvec2(dot(u, dvec4(1, 10, 100, 1)), dot(v, dvec4(1, 10, 100, 1)));
    };
    const std::string floor = "(0 0 0) (0 1 0) (1 0 0)";
    EXPECT_EQ(side_from(floor + " t 0 0 0 1 1").plane.normal, dvec3(0, 0, 1));
    EXPECT_EQ(texel(floor), dvec2(1, -10));
    EXPECT_EQ(texel("(0 0 0) (1 0 0) (0 1 0)"), dvec2(1, -10));
    EXPECT_EQ(texel("(0 0 0) (0 1 0) (0 0 1)"), dvec2(10, -100));
    EXPECT_EQ(texel("(0 0 0) (0 0 1) (0 1 0)"), dvec2(10, -100));
    EXPECT_EQ(texel("(0 0 0) (1 0 0) (0 0 1)"), dvec2(1, -100));
    EXPECT_EQ(texel("(0 0 0) (0 0 1) (1 0 0)"), dvec2(1, -100));
    // Slopes of 45 degrees are floors, and such walls face X.
    EXPECT_EQ(texel("(0 0 0) (0 1 0) (1 0 1)"), dvec2(1, -10));
    EXPECT_EQ(texel("(0 0 0) (1 1 0) (0 0 1)"), dvec2(10, -100));
    EXPECT_EQ(texel(floor, "3 4 90 2 -0.5"), dvec2(10 / 2.0 + 3, 1 / -0.5 + 4));
    EXPECT_EQ(texel(floor, "0 0 0 0 0 8 0 0"), dvec2(1, -10));
}

TEST(MapText, Valve220KeepsItsAxesAndOddNames) {
    const MapSide side = side_from(
        "( 0 0 1e1 ) ( 0 1 1E+1 ) ( +1 -0 10. ) {grate [ 0 1 -2.2e-16 5 ] [ 1 0 0 -6 ] 45 2 .5");
    EXPECT_EQ(side.texture, "{grate");
    EXPECT_EQ(side.plane.distance, 10);
    EXPECT_EQ(side.texels[0], dvec4(0, 0.5, -1.1e-16, 5));
    EXPECT_EQ(side.texels[1], dvec4(2, 0, 0, -6));
    EXPECT_EQ(side_from("(0 0 0) (0 1 0) (1 0 0) \"two words\" 0 0 0 1 1").texture, "two words");
}

TEST(MapText, ValuesKeepBracesAccentsAndWindowsPaths) {
    const Entity entity = source_from(
                              "{\n\"a\" \"}{ caf\xc3\xa9 // \xe9\"\n\"b\" \"C:\\wads\\\"\n\"c\" "
                              "\"say \\\"hi\\\"\"\n}")
                              ->entities.at(0);
    EXPECT_EQ(entity.text("a"), "}{ caf\xc3\xa9 // \xe9");
    EXPECT_EQ(entity.text("b"), "C:\\wads\\");
    EXPECT_EQ(entity.text("c"), "say 'hi'");
}

TEST(MapText, HoweverItIsSavedItCompilesAlike) {
    const TestSource source =
        TestSource::room().add("info_target", "origin 1,2,3 message caf\xc3\xa9");
    const std::string text = source.text();
    const Buffer wanted = source.try_compile()->bsp;
    for (const std::string& saved :
         {replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"), "\xef\xbb\xbf" + text,
          text + "\x1a", text + '\0', "\n\n" + replaced(text, "\n", " \t\n\n"),
          replaced(text, "( ", "\t("), replaced(text, " 256 ", " 2.56e+02 "),
          replaced(text, " 0 1 1\n", " 0 1.0 1.0 // \xe9\n")}) {
        TestSource other = source;
        other.files["maps/test.map"] = saved;
        EXPECT_TRUE(other.try_compile().value().bsp == wanted) << saved.substr(0, 200);
    }
}

TEST(MapText, AFaultGivesItsLine) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        const auto fault = [&](const std::string& text) {
            return source_from(replaced(text, "\n", end));
        };
        EXPECT_THAT(fault("{\n\"a\" \"b\n}"),
                    FailsWith(Code::BadMapText, "line 2: a quotation mark"));
        EXPECT_THAT(fault("{\n\"a\"\n\"b\" \"c\"\n}"),
                    FailsWith(Code::BadMapText, "line 2: the key \"a\" has no value"));
        EXPECT_THAT(fault("{\n{\n( 0,5 0 0 )"),
                    FailsWith(Code::BadMapText, "line 3: found \"0,5\" where a number"));
        EXPECT_THAT(fault("{\n{\n( nan 0 0 )"),
                    FailsWith(Code::BadMapText, "line 3: found \"nan\""));

        EXPECT_THAT(fault("// c\n{\n{\npatchDef2"),
                    FailsWith(Code::BadMapText, "line 4: \"patchDef2\" is of Quake 3"));
        EXPECT_THAT(fault("{\n\"a\" \"b\"\n"),
                    FailsWith(Code::BadMapText, "line 3: the file ends"));
    }
    EXPECT_THAT(source_from(std::string("\xff\xfe{\0", 4)), FailsWith(Code::WrongKind, "UTF-16"));
}

TEST(MapSource, QuarksMarkTakesTheMappingFromThePoints) {
    const std::string side = "( 32 32 96 ) ( 32 288 96 ) ( 96 32 96 ) red 0 0 0 1 1 //TX";
    EXPECT_EQ(side_from(side + "1").texels,
              (std::array{dvec4(2, 0, 0, -64), dvec4(0, -0.5, 0, 16)}));
    EXPECT_EQ(side_from(side + "2").texels,
              (std::array{dvec4(0, 0.5, 0, -16), dvec4(-2, 0, 0, 64)}));
}

}  // namespace
}  // namespace leafcast::test
