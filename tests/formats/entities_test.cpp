#include "support/game.h"

namespace leafcast::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

Entity entity_with(const std::string& words) {
    return read_entities("{" + keys(words) + "}").value().entities.at(0);
}

TEST(Entities, TextAsPeopleSaveItReadsAsACleanOneDoes) {
    using namespace std::string_literals;
    const std::string forms[] = {
        "{\n\"a\" \"1\"\n\"b\" \"{x}\"\n}\n",
        "{\r\n\"a\" \"1\"\r\n\"b\" \"{x}\"\r\n}\r\n\x1a",
        "// old Mac\r{\r\"a\"\t\"1\"\r\"b\" \"{x}\"\r}",
        "\xef\xbb\xbf{\"a \"\"1\"\"b\"\"{x}\"}",
        "{ a 1 // why\n b \"{x}\" }\0 junk { after the NUL"s,
    };
    for (const std::string& text : forms) {
        const std::vector<Entity> entities = read_entities(text).value().entities;
        ASSERT_EQ(entities.size(), 1U);
        EXPECT_THAT(entities[0].keys, ElementsAre(Pair("a", "1"), Pair("b", "{x}")));
    }
}

TEST(Entities, KeepsRepeatedKeysAndAnswersWithTheLast) {
    const Entity entity = entity_with("door 1 Door 2");
    EXPECT_EQ(entity.keys.size(), 2U);
    EXPECT_EQ(entity.text("DOOR"), "2");
}

TEST(Entities, AnErrorGivesItsLine) {
    const auto fault = [](const char* text) { return read_entities(text).value().fault; };
    using testing::HasSubstr;
    EXPECT_THAT(fault("{\n\"a\" \"1\n}"), HasSubstr("line 2: a quotation mark"));
    EXPECT_THAT(fault("{\n\"a\" \"1\"\n"), HasSubstr("line 3: the text ends"));
    EXPECT_THAT(fault("{\n\"a\"\n}"), HasSubstr("\"a\" has no value"));
    EXPECT_THAT(fault("{\n{"), HasSubstr("line 2: an entity starts inside"));
    EXPECT_THAT(fault("{}\nword"), HasSubstr("\"word\" stands outside"));
}

TEST(Entities, DamageCostsOnlyTheEntityThatItIsIn) {
    const std::vector<Entity> entities =
        read_entities("{\n n 0\n{\n n 1 }\n{ n }\njunk\n{ n 2 }\n{ n \"3").value().entities;
    std::vector<int> numbers(entities.size());
    std::ranges::transform(entities, numbers.begin(),
                           [](const Entity& entity) { return entity.integer("n"); });
    EXPECT_THAT(numbers, ElementsAre(0, 1, 2));
}

TEST(Entities, NumbersAreAlwaysUsable) {
    EXPECT_THAT(entity_with("v +1.5,-2e1").vector("v"), IsAt(vec3(1.5, -20, 0)));
    EXPECT_THAT(entity_with("v nan,x,7px").vector("v"), IsAt(vec3(0, 0, 7)));
    EXPECT_EQ(entity_with("v 1e30").integer("v"), 1 << 22);
}

TEST(Entities, AngleIsAYawOrUpOrDown) {
    EXPECT_THAT(entity_with("angles 10,20,30 angle 45").angles(), IsAt(vec3(10, 45, 30)));
    EXPECT_THAT(entity_with("angle -1").angles(), IsAt(vec3(-90, 0, 0)));
    EXPECT_THAT(entity_with("angle -2").angles(), IsAt(vec3(90, 0, 0)));
}

TEST(Entities, KeysHaveALimit) {
    std::string text = "{";
    for (int i = 0; i < 5000; ++i) text += " angle 1";
    EXPECT_THAT(read_entities(text + "}"), FailsWith(Code::OverLimit, "keys on one entity"));
}

}  // namespace
}  // namespace leafcast::test
