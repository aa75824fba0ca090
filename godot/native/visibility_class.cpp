#include "classes.h"
#include "engine_files.h"
#include "leafcast/cook/cook.h"
#include "leafcast/files/game_files.h"
#include "leafcast/inspect/leaves.h"
#include "leafcast/scene/bsp_scene.h"
#include "space.h"

namespace leafcast::godot {
namespace {

using Leaves = std::vector<int32_t>;

/// Who may see what, for cameras and for a server's players. A handle that is not known sees, and
/// is seen by, everything: it is better to draw or send too much.
class VisibilityClass : public Instance {
public:
    static constexpr const char* kName = "VisibilityManager";
    static constexpr const char* kParent = "Node";

    int64_t setup(const std::string& path, float scale) {
        return take(path, scale, [&](Warnings& warnings) {
            const EngineFiles source;
            return require(
                require(GameFiles(source, source.full_path(path), {}, warnings).input()).read());
        });
    }
    int64_t setup_from_data(const Buffer& blob, float scale) {
        return take("the PVS data", scale, [&](Warnings& /*warnings*/) { return blob; });
    }
    void teardown() {
        block_.clear();
        observers_.clear();
        sets_.clear();
    }
    [[nodiscard]] bool is_ready() const { return !block_.empty(); }
    [[nodiscard]] int64_t get_leaf_count() const { return is_ready() ? level_.leaf_count() : 0; }

    int64_t add_observer(int64_t /*peer*/, vec3 position) {
        if (!is_ready()) return -1;
        observers_.try_emplace(next_handle_);
        update_observer_position(next_handle_, position);
        return next_handle_++;
    }
    void remove_observer(int64_t handle) { observers_.erase(handle); }
    void update_observer_position(int64_t handle, vec3 position) {
        const auto found = observers_.find(handle);
        if (found == observers_.end() || found->second.leaf == leaf_at(position)) return;
        found->second = {leaf_at(position), seen_from(level_, leaf_at(position))};
    }
    [[nodiscard]] int64_t get_observer_leaf(int64_t handle) const {
        return observers_.contains(handle) ? observers_.at(handle).leaf : -1;
    }

    [[nodiscard]] bool is_leaf_visible_to_observer(int64_t leaf, int64_t observer) const {
        const auto found = observers_.find(observer);
        return found == observers_.end() || leaf <= 0 || leaf >= get_leaf_count() ||
               found->second.seen[static_cast<size_t>(leaf)];
    }
    [[nodiscard]] bool is_position_visible_to_observer(vec3 position, int64_t observer) const {
        return is_leaf_visible_to_observer(leaf_at(position), observer);
    }

    int64_t register_leaf_set(const Leaves& leaves) {
        sets_[next_handle_] = leaves;
        return next_handle_++;
    }
    int64_t register_entity(Aabb box) {
        return is_ready() ? register_leaf_set(leaves_in(level_, space_.game_box(box))) : -1;
    }
    void update_entity_aabb(int64_t handle, Aabb box) {
        if (is_ready() && sets_.contains(handle))
            sets_[handle] = leaves_in(level_, space_.game_box(box));
    }
    void unregister(int64_t handle) { sets_.erase(handle); }
    [[nodiscard]] bool is_set_visible(int64_t set, int64_t observer) const {
        const auto found = sets_.find(set);
        return found == sets_.end() || found->second.empty() ||
               std::ranges::any_of(found->second, [&](int32_t leaf) {
                   return is_leaf_visible_to_observer(leaf, observer);
               });
    }

private:
    struct Observer {
        int64_t leaf = -1;
        std::vector<bool> seen;
    };

    template <class Read>
    int64_t take(const std::string& what, float scale, Read read) {
        teardown();
        try_to(what, [&](Warnings& warnings) {
            check_scale(scale);
            space_.scale = scale;
            const Buffer bytes = read(warnings);
            block_ = cook(require(tree_scene(bytes, warnings)));
            level_ = Level::in(block_);
        });
        return get_leaf_count();
    }

    [[nodiscard]] int64_t leaf_at(vec3 position) const {
        return is_ready() ? int64_t{level_.leaf_at(space_.game_point(position))} : -1;
    }

    std::vector<std::byte> block_;
    Level level_;
    Space space_;
    std::map<int64_t, Observer> observers_;
    std::map<int64_t, Leaves> sets_;  ///< those of entities too
    int64_t next_handle_ = 0;
};

}  // namespace

void register_visibility() {
    using Self = VisibilityClass;
    Class<Self>(
        "Tests what observers can see, by a map's potentially visible set (PVS). Anything unknown "
        "or outside the map counts as visible.")
        .method("setup bsp_path scale_factor", &Self::setup,
                "Loads a map's visibility data. Returns the number of leaves, or 0 on failure.")
        .method("setup_from_data pvs_blob scale_factor", &Self::setup_from_data,
                "Like [method setup], but reads a map's [code]bsp_data[/code] metadata.")
        .method("teardown", &Self::teardown, "Unloads the map, and frees all handles.")
        .method("is_ready", &Self::is_ready, "Returns whether a map is loaded.")
        .method("get_leaf_count", &Self::get_leaf_count,
                "Returns the number of BSP leaves, or 0 with no map.")
        .method("add_observer peer_id pos", &Self::add_observer,
                "Adds an observer at a position in the map's local space, and returns its handle. "
                "[param peer_id] is not used.")
        .method("remove_observer handle", &Self::remove_observer,
                "Removes an observer, and frees its handle.")
        .method("update_observer_position handle pos", &Self::update_observer_position,
                "Moves an observer.")
        .method("get_observer_leaf handle", &Self::get_observer_leaf,
                "Returns the leaf that an observer is in, or -1 for an unknown handle.")
        .method("is_leaf_visible_to_observer leaf observer_handle",
                &Self::is_leaf_visible_to_observer,
                "Returns whether a leaf is potentially visible to an observer.")
        .method("is_position_visible_to_observer pos observer_handle",
                &Self::is_position_visible_to_observer,
                "Returns whether a point is potentially visible to an observer.")
        .method("register_entity aabb", &Self::register_entity,
                "Registers an entity's bounding box, and returns its handle.")
        .method("unregister_entity handle", &Self::unregister,
                "Removes an entity, and frees its handle.")
        .method("update_entity_aabb handle aabb", &Self::update_entity_aabb,
                "Changes an entity's bounding box.")
        .method(
            "is_entity_visible_to_observer entity_handle observer_handle", &Self::is_set_visible,
            "Returns whether any part of an entity's box is potentially visible to an observer.")
        .method("register_leaf_set leaves", &Self::register_leaf_set,
                "Registers a set of leaves, and returns its handle.")
        .method("unregister_leaf_set handle", &Self::unregister,
                "Removes a set of leaves, and frees its handle.")
        .method("is_leaf_set_visible_to_observer set_handle observer_handle", &Self::is_set_visible,
                "Returns whether any leaf of a set is potentially visible to an observer.");
}

}  // namespace leafcast::godot
