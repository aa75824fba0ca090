#include "support/editor_files.h"

#include "leafcast/formats/map_source.h"
#include "support/game.h"

namespace leafcast::test {
namespace {

TEST(EditorFiles, GiveTheirBrushesKeysAndPaths) {
    for (const Buffer& file : {small_jmf(), small_rmf()}) {
        const MapSource source = read_map_source(file).value();
        ASSERT_EQ(source.entities.size(), 6U);
        const MapBrush& cube = source.entities[0].brushes.at(0);
        EXPECT_EQ(cube.place.text(), "entity 0 brush 0");
        EXPECT_EQ(cube.sides.at(1).plane.normal, dvec3(-1, 0, 0));
        EXPECT_EQ(cube.sides[1].plane.distance, 32);
        EXPECT_EQ(cube.sides[1].texels[0], dvec4(0, 2, 0, 3));
        const Entity& lamp = source.entities[1];
        EXPECT_EQ(formatted("{}, {}, {}", lamp.text("origin"), lamp.text("spawnflags"),
                            lamp.text("message")),
                  "0 0 64, 1, a 'b'");
        std::string stops;
        for (const Entity& stop : std::span(source.entities).subspan(2))
            stops += formatted("{}@{}>{} ", stop.text("targetname"), stop.number("origin"),
                               stop.text("target"));
        EXPECT_EQ(stops, "way@0>middle middle@100>way02 way02@200>way03 way03@100>way ");
        EXPECT_THAT(read_map_source(Bytes(file).first(file.size() - 5)),
                    FailsWith(Code::Truncated, "cut short"));
    }
}

/// Expects two brushes to be the same, but for the editor's rounding to six digits.
void expect_alike(const MapBrush& own, const MapBrush& exported) {
    ASSERT_EQ(own.sides.size(), exported.sides.size());
    for (size_t i = 0; i < own.sides.size(); ++i) {
        EXPECT_TRUE(same_name(own.sides[i].texture, exported.sides[i].texture));
        EXPECT_GT(dot(own.sides[i].plane.normal, exported.sides[i].plane.normal), 0.999)
            << own.place.text();
        for (size_t axis = 0; axis < 2; ++axis)
            EXPECT_LT(distance(own.sides[i].texels[axis], exported.sides[i].texels[axis]), 0.01);
    }
}

TEST_F(Corpus, AJmfHoldsWhatItsEditorExported) {
    for (const std::string name : {"prison", "ifrel_test", "buttons_ms_test"}) {
        const auto source_in = [&](const char* extension) {
            return read_map_source(
                       read_file(corpus / "../mods/deepmind/mapsrc" / (name + extension)))
                .value();
        };
        const MapSource own = source_in(".jmf");
        const MapSource exported = source_in(".map");
        ASSERT_EQ(own.entities.size(), exported.entities.size());
        for (size_t i = 0; i < own.entities.size(); ++i) {
            const MapEntity& entity = own.entities[i];
            for (const auto& [key, value] : exported.entities[i].keys) {
                if (is_among(key, "mapversion wad _generator origin")) continue;
                EXPECT_EQ(entity.text(key), value) << name << " " << key;
            }
            EXPECT_LT(distance(entity.vector("origin"), exported.entities[i].vector("origin")),
                      0.02);
            ASSERT_EQ(entity.brushes.size(), exported.entities[i].brushes.size());
            for (size_t brush = 0; brush < entity.brushes.size(); ++brush)
                expect_alike(entity.brushes[brush], exported.entities[i].brushes[brush]);
        }
    }
}

}  // namespace
}  // namespace leafcast::test
