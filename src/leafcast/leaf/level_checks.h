// The runtime trusts its level, so one that comes from a file is checked first. These refuse().
#pragma once

#include "leafcast/base/bytes.h"

#include "leafcast/level/field_check.h"

namespace leafcast {

/// Afterwards every index and number that the runtime relies on is in range, and the trees are
/// trees.
void check_level(std::span<const std::byte> block);

struct RefuseRecord {
    std::string_view kind;
    size_t number;

    [[noreturn]] void operator()(const char* what) const {
        refuse(Code::BadValue, "the level is damaged: {} {} has a bad {}", kind, number, what);
    }
};

/// Says what is wrong with one record.
struct RecordCheck : FieldCheck<RefuseRecord> {
    RecordCheck(std::string_view kind, size_t number) : FieldCheck({kind, number}) {}
};

/// Calls `check(record_check, record)` for each record.
template <class Table, class Check>
void check_each(const Table& table, std::string_view kind, Check check) {
    for (size_t i = 0; i < table.size(); ++i) check(RecordCheck(kind, i), table[i]);
}

/// Whether the level has that model, and it is a sprite. check_models() must have passed.
inline bool has_sprite_at(const Level& level, uint32_t model) {
    return model < level.models.size() &&
           level.model_header(model).settings.kind == ModelKind::Sprite;
}

/// That a model's, a rig's or a land's block holds a `Header`, and the tables of `Source` that the
/// header places.
template <class Header, class Source>
void check_tables(std::span<const std::byte> block, const RecordCheck& check) {
    check.that(block.size() >= sizeof(Header), "header");
    const Range* place = reinterpret_cast<const Header*>(block.data())->tables.data();
    Source().for_each_table([&]<class Record>(const std::span<const Record>& /*table*/) {
        check.that(place->first % 4 == 0 &&
                       place->first + uint64_t{place->count} * sizeof(Record) <= block.size(),
                   "table");
        ++place;
    });
}

/// That no way down from a root is too long, and so that none loops. Only `shared` nodes may be
/// reached in two ways.
template <class TreeNode>
class TreeCheck {
public:
    TreeCheck(std::span<const TreeNode> nodes, size_t leaves, bool shared)
        : nodes_(nodes), leaves_(leaves), shared_(shared), levels_(nodes.size()) {}

    /// How many nodes the longest way down from `child` has.
    uint32_t levels_of(const RecordCheck& check, Child child, uint32_t depth = 0) {
        check.that(is_leaf(child) ? leaf_of(child) < leaves_ : node_of(child) < nodes_.size(),
                   "tree");
        if (is_leaf(child)) return 0;
        uint32_t& levels = levels_[node_of(child)];
        check.that(depth + std::max(levels, 1U) <= limits::kTreeDepth &&
                       (levels == 0 || shared_ || depth == 0),
                   "tree");
        if (levels == 0) {
            const auto [front, back] = nodes_[node_of(child)].children;
            levels =
                1 + std::max(levels_of(check, front, depth + 1), levels_of(check, back, depth + 1));
        }
        return levels;
    }

private:
    std::span<const TreeNode> nodes_;
    size_t leaves_;
    bool shared_;
    std::vector<uint32_t> levels_;
};

// The parts of check_level() that have files of their own.
void check_land(const Level& level);
void check_models(const Level& level);
void check_game_entities(const Level& level);
/// Checks the tables that version 2 lacks: monsters, emitters, exits, currents and the like.
void check_living_tables(const Level& level);

}  // namespace leafcast
