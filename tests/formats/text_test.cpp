// The text files that people write by hand.
#include "leafcast/formats/fgd.h"
#include "leafcast/formats/text_file.h"
#include "support/test_source.h"

namespace leafcast::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using testing::UnorderedElementsAre;
using namespace std::string_literals;

auto look_of(const ClassDefaults& classes, const std::string& words) {
    return classes.of(read_entities("{" + keys("classname " + words) + "}")->entities.at(0))
        .value()
        .keys;
}

TEST(Fgd, GivesEachClassItsModelAndDefaults) {
    const std::string text = R"(// @PointClass studio("not.mdl") = commented []
@PointClass base(Angles, Dressed) size(-16 -16 0, 16 16 72) studio("models/Elf.mdl") = Monster_Elf : "An @ elf" [
    body(choices) : "Body" : 1 = [ 0 : "Bare" 1 : "Hat" ]
    sequence(integer) : "No default"
]
@BaseClass base(Monster_Elf) = Dressed [ skin(integer) : "Skin" : 2  health(integer) : "Health" : 5 ]
@PointClass iconsprite("sprites/bulb.spr") = lamp : "An icon only, and a stray "quote []
@PointClass studio() = prop [ model(studio) : "Model" : "models/crate.mdl" ]
@PointClass model({{ (spawnflags & 1) == 1 -> { "path": ":big.mdl", "skin": 4 }, kind == "own" -> { "path": mdl }, { "path": ":progs/g.mdl", "frame": 3, "scale": 0.5 } }}) = gun []
@PointClass studio("cut)";
    for (const char* line_end : {"\n", "\r\n", "\r"}) {
        ClassDefaults classes;
        EXPECT_THAT(classes.read(joined(split(text, "\n"), line_end)),
                    ElementsAre(HasSubstr("line 10: a class")));
        EXPECT_THAT(look_of(classes, "monster_elf"),
                    UnorderedElementsAre(Pair("model", "models/Elf.mdl"), Pair("skin", "2"),
                                         Pair("body", "1")));
        EXPECT_THAT(look_of(classes, "lamp"), IsEmpty());
        EXPECT_THAT(look_of(classes, "prop"), ElementsAre(Pair("model", "models/crate.mdl")));
        EXPECT_THAT(look_of(classes, "gun"), ElementsAre(Pair("model", "progs/g.mdl"),
                                                         Pair("frame", "3"), Pair("scale", "0.5")));
        EXPECT_THAT(look_of(classes, "gun spawnflags 3"),
                    ElementsAre(Pair("model", "big.mdl"), Pair("skin", "4")));
        EXPECT_THAT(look_of(classes, "gun kind own mdl x.mdl"),
                    ElementsAre(Pair("model", "x.mdl")));
        EXPECT_FALSE(classes.of({{{"classname", "commented"}}}));
    }
}

TEST(Fgd, GivesTheKeysOfAClassAndItsBasesWithTheirTypes) {
    ClassDefaults classes;
    const std::vector<std::string> doubts = classes.read(R"fgd(
        @BaseClass = Lit [ Glow(Color255) : "" : "1 2 3" speed(float) : "" : 1,5 ]
        @PointClass base(Lit) = lamp [ speed(integer) : "Speed (units)" : 7 mode(choices) = [ 0 : "a(b)" ] ])fgd");
    EXPECT_THAT(doubts, testing::IsEmpty());
    const ClassDefaults::Keys keys = classes.keys_of("LAMP");
    ASSERT_EQ(keys.size(), 3U);
    EXPECT_EQ(keys.at("Glow").type, "color255");
    EXPECT_EQ(keys.at("speed").type, "integer");
    EXPECT_EQ(keys.at("speed").usual, "7");
    EXPECT_FALSE(keys.at("mode").usual);
}

TEST(Fgd, ADefaultIsReadHoweverItsLineIsWrittenOrElseIsToldOf) {
    const auto with = [](const std::string& line) {
        return "@PointClass = flag [\n" + line + "\nskin(integer) : \"Skin\"\n]";
    };
    for (const char* line :
         {R"(scale(string) readonly : "Size" : "1.5")", R"(scale(string) : : "1.5")",
          R"(Scale(float) report : "Size" : 1.5 : "Help")",
          "scale(string) : \"Size \" +\n \"of it\" : \"1\" + \".5\""}) {
        ClassDefaults classes;
        EXPECT_THAT(classes.read(with(line)), IsEmpty()) << line;
        EXPECT_THAT(look_of(classes, "flag"), ElementsAre(Pair("scale", "1.5"))) << line;
    }
    for (const char* line : {R"(scale(float) : "Size" : 1,5)", R"(scale(float) : "Size" : "1,5")",
                             R"(scale(float) : "Size" 1.5)", R"(scale() : "Size" : 2)"})
        EXPECT_THAT(ClassDefaults().read(with(line)),
                    ElementsAre(AllOf(HasSubstr("line 2"), HasSubstr("scale"))))
            << line;
    EXPECT_THAT(ClassDefaults().read(R"(@PointClass model({{ a > 1 -> "x.mdl" }}) = b [])"),
                ElementsAre(HasSubstr("expression")));
}

TEST(Text, Utf16IsNamedWithOrWithoutItsMark) {
    for (const std::string& text : {"\xff\xfew\0a\0"s, "\xfe\xff\0w\0a"s, "w\0a\0"s, "\0w\0a"s})
        EXPECT_THAT(read_text(bytes_of(text)), FailsWith(Code::NotText, "UTF-16"));
}

TEST(Text, ARadFileAsPeopleSaveItLightsAlikeOrSaysWhyNot) {
    const auto light_by = [](const std::string& rad, Warnings& warnings) {
        TestSource source = TestSource::room("lamp");
        source.files["lights.rad"] = rad;
        const Buffer map = source.try_compile({.quality = Quality::Draft}, &warnings).value().bsp;
        return read_bsp(map, warnings).value().light;
    };
    Warnings warnings;
    const Buffer plain = light_by("lamp 255 0 0 10.5\n", warnings);
    for (const char* rad : {"\"lamp\" 255 0 0 10.5",
                            "\xef\xbb\xbfLAMP\xc2\xa0"
                            "255 0 0 10.5 // red\r\n",
                            "\"lamp\" \"255 0 0 10.5\""})
        EXPECT_TRUE(light_by(rad, warnings) == plain) << rad;
    EXPECT_THAT(warnings, IsEmpty());
    light_by("\nlamp 255 0 0 10,5", warnings);
    light_by("\xff\xfel\0a\0"s, warnings);
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_THAT(warnings[0].message, AllOf(HasSubstr("line 2"), HasSubstr("comma")));
    EXPECT_THAT(warnings[1].message, HasSubstr("UTF-16"));
}

TEST(Text, CommasAmongAMapsNumbersAreToldOf) {
    TestSource source = TestSource::room();
    source.entities +=
        "{\n\"classname\" \"info_target\"\n\"message\" \"1,000\"\n\"origin\" \"0,40,80\"\n}\n";
    Warnings warnings;
    EXPECT_TRUE(source.try_compile({.quality = Quality::Draft}, &warnings));
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_THAT(warnings[0].message,
                AllOf(HasSubstr("line "), HasSubstr("\"0,40,80\" has a comma")));
}

TEST(Text, NothingPrintedCanDriveATerminalOrTurnItsText) {
    EXPECT_EQ(printable("caf\xc3\xa9 \xe2\x80\x9b \xe9"), "caf\xc3\xa9 \xe2\x80\x9b \xe9");
    EXPECT_EQ(printable("\xe9\x9b[2J"), "\xe9\\x9b[2J");
    EXPECT_EQ(printable("a\xe2\x80\xaez\xc2\x9b"),
              "a\\xe2\\x80\\xaez\\xc2\\x9b");  // NOLINT(misc-misleading-bidirectional)
}

}  // namespace
}  // namespace leafcast::test
