// Counts the doors that nothing which leafcast runs can open, and the entities of the games' own
// classes that do nothing.
#include <map>
#include <set>

#include "corpus.h"
#include "leafcast/formats/text_file.h"
#include "leafcast/scene/entities/brushes.h"
#include "leafcast/scene/entities/entity_class.h"
#include "leafcast/scene/entities/triggers.h"

namespace leafcast::bench {
namespace {

using Tables = GameEntityTables<Vector>;

/// The entities that the player, the host's damage or the clock can set off.
std::vector<uint32_t> first_movers(const Tables& tables) {
    std::vector<uint32_t> movers;
    for (uint32_t i = 0; i < tables.all.size(); ++i) {
        const GameEntity& entity = tables.all[i];
        if (entity.by_touch || entity.by_hand || entity.starts_on || tables.traits[i].health > 0)
            movers.push_back(i);
    }
    for (const Zone& zone : tables.zones) movers.push_back(zone.owner);
    for (const Sensor& sensor : tables.sensors) movers.push_back(sensor.owner);
    for (const Door& door : tables.doors) {
        if (!door.field.empty()) movers.push_back(door.owner);
    }
    for (const Script& script : tables.scripts) {
        if (script.has_idle || tables.all[script.owner].name == kNone)
            movers.push_back(script.owner);
    }
    return movers;
}

/// The names that an entity signals when it acts.
std::vector<uint32_t> names_from(const Tables& tables, const GameEntity& entity) {
    std::vector<uint32_t> names;
    if (entity.kind == EntityKind::Retarget) names.push_back(entity.as<Retarget>().target);
    if (entity.kind == EntityKind::Script) {
        const Range castings = tables.scripts[entity.as<RowOf<Script>>().row].castings;
        if (castings.count == 0) return {};
        for (const Casting& casting :
             std::span(tables.castings).subspan(castings.first, castings.count)) {
            for (const Cue& cue :
                 std::span(tables.cues).subspan(casting.cues.first, casting.cues.count)) {
                if (cue.kind == Cue::Kind::Fire) names.push_back(cue.value);
            }
        }
    }
    for (const Output& output :
         std::span(tables.outputs).subspan(entity.outputs.first, entity.outputs.count))
        names.push_back(output.name);
    return names;
}

/// Whether each of the map's entities can be set off, directly or through others.
std::vector<bool> reachable_in(const Scene& scene) {
    const Tables& tables = scene.game_entities;
    std::vector<bool> reached(scene.entities.size());
    for (std::vector pending = first_movers(tables); !pending.empty();) {
        const GameEntity& entity = tables.all[pending.back()];
        pending.pop_back();
        if (reached[entity.number]) continue;
        reached[entity.number] = true;
        for (const uint32_t name : names_from(tables, entity))
            std::ranges::copy(tables.named(name), std::back_inserter(pending));
        if (entity.kind != EntityKind::Door) continue;
        const Door& door = tables.doors[entity.as<RowOf<Door>>().row];
        for (const Door& other : tables.doors) {
            if (door.eager && other.team == door.team) pending.push_back(other.owner);
        }
    }
    return reached;
}

/// By the map's text alone: whether any key of one entity names another.
bool mentions(const Entity& entity, std::string_view name) {
    return !name.empty() && std::ranges::any_of(entity.keys, [&](const auto& pair) {
        return (pair.second == name && !is_among(pair.first, "targetname classname master")) ||
               (entity.class_name() == "multi_manager" && managed_name(pair.first) == name);
    });
}

/// The class of an entity that would set off the door if leafcast ran all of its behaviour; empty
/// if no entity would.
std::string cause_of(const Scene& scene, const std::vector<bool>& reached, uint32_t door) {
    std::set<uint32_t> seen{door};
    for (std::vector pending{door}; !pending.empty();) {
        const std::string_view name = scene.entities[pending.back()].text("targetname");
        pending.pop_back();
        for (uint32_t i = 0; i < scene.entities.size(); ++i) {
            const Entity& entity = scene.entities[i];
            if (!mentions(entity, name) || !is_in_play(entity, scene.game) ||
                !seen.insert(i).second)
                continue;
            if (reached[i] || !class_of(entity, scene.game).behaviour)
                return std::string(entity.class_name());
            pending.push_back(i);
        }
    }
    return "";
}

class Tally {
public:
    Tally()
        : list_(require(
              File::open(disk_, LEAFCAST_CHECKOUT "/bench/own_classes.txt")
                  .value()
                  .read_text())) {  // NOLINT(bugprone-unchecked-optional-access): it is in the tree
        for (const TextLine& line : lines_of(list_)) {
            for (const std::string_view name : line.words)
                own_.emplace(line.words[0] == "quake" ? Game::Quake : Game::HalfLife, name);
        }
    }

    void add_folder(const Path& folder) {
        for (const std::string& name : disk_.list(folder)) {
            if (extension_of(name) != ".bsp") {
                add_folder(folder / name);
            } else if (const Result<Scene> scene =
                           attempt([&] { return scene_at(folder / name); })) {
                add(*scene);
            }
        }
    }

    void print() const {
        std::printf("%zu maps, with %zu doors and toggled walls.\n", maps_, doors_);
        std::printf("%zu of those are named by nothing that could open them in the game either.\n",
                    orphans_);
        const auto table = [](const char* title, const std::map<std::string, size_t>& counts) {
            std::puts(title);
            for (const auto& [name, count] : counts) std::printf("%6zu %s\n", count, name.c_str());
        };
        table("Doors that wait on a class of the games' own:", by_own_);
        table("Doors that wait on a mod's class:", by_others_);
        table("Entities of the games' own classes that only raise events:", idle_);
    }

private:
    void add(const Scene& scene) {
        const Tables& tables = scene.game_entities;
        const std::vector<bool> reached = reachable_in(scene);
        ++maps_;
        for (const GameEntity& entity : tables.all) {
            const std::string_view name = scene.entities[entity.number].class_name();
            if (entity.kind == EntityKind::Foreign && own_.contains({scene.game, name}))
                ++idle_[std::string(name)];
            if (!is_among(name,
                          "func_door func_door_rotating func_door_secret momentary_door "
                          "func_wall_toggle"))
                continue;
            ++doors_;
            if (reached[entity.number]) continue;
            const std::string cause = cause_of(scene, reached, entity.number);
            ++(cause.empty()                        ? orphans_
               : own_.contains({scene.game, cause}) ? by_own_[cause]
                                                    : by_others_[cause]);
        }
    }

    DiskSource disk_;
    std::string list_;
    std::set<std::pair<Game, std::string_view>> own_;
    size_t maps_ = 0, doors_ = 0, orphans_ = 0;
    std::map<std::string, size_t> by_own_, by_others_, idle_;
};

}  // namespace
}  // namespace leafcast::bench

int main(int count, char** arguments) {
    using namespace leafcast;
    bench::Tally tally;
    const int status = bench::run(count, arguments, [&](const Path& corpus) {
        tally.add_folder(corpus);
        tally.add_folder(corpus / "../mods");
    });
    if (status == 0) tally.print();
    return status;
}
