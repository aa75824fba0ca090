// J.A.C.K.'s `.jmf` and Hammer's `.rmf`.
#pragma once

#include "leafcast/formats/map_sides.h"

namespace leafcast {

bool is_jmf(Bytes start);
bool is_rmf(Bytes start);

// Both refuse(). As in the editors' own export, groups and visgroups only hold things, hidden or
// not.
MapSource read_jmf(Bytes file);
MapSource read_rmf(Bytes file);

/// The fields that both kinds of file are made of.
class EditorReader : public ByteReader {
public:
    using ByteReader::ByteReader;

    /// Of records that follow.
    uint32_t count();
    dvec3 point();
    dvec4 texture_axis();
};

/// A row of entities that an editor keeps as one thing.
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
    /// The first is the worldspawn.
    uint32_t add_entity();
    void add_brush(uint32_t entity);
    /// To an entity's last brush. `texels` are not yet scaled.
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

/// One with no name or no value is left out.
void add_key(Entity& entity, std::string key, std::string value);
std::string text_of_point(vec3 point);

}  // namespace leafcast
