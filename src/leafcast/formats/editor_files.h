// J.A.C.K.'s `.jmf` and Hammer's `.rmf`.
#pragma once

#include "leafcast/formats/map_sides.h"

namespace leafcast {

bool is_jmf(Bytes start);
bool is_rmf(Bytes start);

// Both fail by refuse(). As in the editors' own export, groups and visgroups are dissolved, and
// what they hold is kept even if it is hidden.
MapSource read_jmf(Bytes file);
MapSource read_rmf(Bytes file);

/// The fields that both kinds of file are made of.
class EditorReader : public ByteReader {
public:
    using ByteReader::ByteReader;

    /// Reads the count of the records that follow, and refuses one that cannot fit in the file.
    uint32_t count();
    dvec3 point();
    dvec4 texture_axis();
};

/// A path of the editor's path tool, which is exported as a chain of entities.
struct EditorPath {
    enum class Way : uint32_t { Once, Round, ToAndFro };

    struct Node {
        Entity keys;
        std::string name;  ///< in place of the one that its number gives it
    };

    std::string name, class_name;
    Way way = Way::Once;
    std::vector<Node> nodes{};
};

/// Builds the source that an editor would export, within the limits on one.
class SourceBuilder {
public:
    /// Returns the new entity's index. The first is the worldspawn.
    uint32_t add_entity();
    void add_brush(uint32_t entity);
    /// Adds a side to an entity's last brush. `texels` are its texture axes, not yet scaled.
    void add_side(uint32_t entity, std::optional<ExactPlane> plane, std::string texture,
                  std::array<dvec4, 2> texels, dvec2 scale);
    void add_path(const EditorPath& path);
    void warn(uint32_t entity, std::string_view text);

    Entity& keys_of(uint32_t entity) { return source_.entities[entity]; }
    [[nodiscard]] bool has_brushes(uint32_t entity) const {
        return !source_.entities[entity].brushes.empty();
    }
    MapSource finish() &&;

private:
    MapSource source_{.entities{}, .game{}, .is_valve_220 = true, .warnings{}};
    size_t sides_ = 0;
};

/// Appends a key to an entity, unless its name or its value is empty.
void add_key(Entity& entity, std::string key, std::string value);
std::string text_of_point(vec3 point);

}  // namespace leafcast
