// Finds a script for `leafcast play` that walks from a map's start through exits, with no `at` and
// no `fire`:
//
//     route_bench MAP.bsp GOAL...
//
// A goal is the next map's name, or a place as "X Y Z". A `.save` of `play` among them is loaded,
// so the search can go on from a puzzle that was solved by hand.
//
// It tries short moves from saved states, first where it has tried least and near the exit, and
// keeps a state only if it is of a new kind.
#include <queue>
#include <unordered_set>

#include "corpus.h"
#include "leafcast/cook/running_campaign.h"
#include "leafcast/files/file.h"

namespace leafcast::bench {
namespace {

struct Move {
    int pitch = 0, yaw = 0;
    Controls controls{};
    int steps = 0;
    uint32_t pressed = kNone;  ///< the entity that it uses

    template <class AfterStep>
    void take(const RunningCampaign& campaign, AfterStep goes_on) const {
        Play& play = campaign.session().play();
        play.player().angles = vec3(0);
        play.player().turn(static_cast<float>(pitch), static_cast<float>(yaw));
        play.release_keys();
        Controls held = controls;
        held.use_shoots = true;
        for (int step = 0; step < steps && goes_on(campaign.session().step(held));) ++step;
    }

    void print() const {
        const std::string keys = formatted(
            "{}{}{}{}", controls.move.x > 0 ? " forward" : "", controls.jump ? " jump" : "",
            controls.crouch ? " crouch" : "", controls.use ? " use" : "");
        std::printf("face %d %d\n%s%s %.3g\n", pitch, yaw, keys.empty() ? "wait" : "hold",
                    keys.c_str(), static_cast<float>(steps) * kStep);
    }
};

/// A level's state as the words in which it differs from where the search began.
class Snapshots {
public:
    using Changes = std::vector<std::pair<uint32_t, uint32_t>>;

    explicit Snapshots(const LevelState& state) {
        // The tables lie in one block.
        const std::byte* first = nullptr;
        const std::byte* end = nullptr;
        auto tables = state.tables();
        tables.for_each_table([&](TableTag /*tag*/, auto table) {
            const auto bytes = std::as_bytes(table);
            if (bytes.empty()) return;
            first = first ? first : bytes.data();
            end = bytes.data() + bytes.size();
        });
        words_ = {reinterpret_cast<uint32_t*>(const_cast<std::byte*>(first)),
                  static_cast<size_t>(end - first + 3) / 4};
        start_.assign(words_.begin(), words_.end());
    }

    [[nodiscard]] Changes take() const {
        Changes changes;
        for (uint32_t i = 0; i < words_.size(); ++i) {
            if (words_[i] != start_[i]) changes.emplace_back(i, words_[i]);
        }
        changes.shrink_to_fit();
        return changes;
    }

    void put_back(const Changes& changes) const {
        std::ranges::copy(start_, words_.begin());
        for (const auto& [index, word] : changes) words_[index] = word;
    }

private:
    std::span<uint32_t> words_;
    std::vector<uint32_t> start_;
};

class Search {
public:
    Search(const RunningCampaign& campaign, std::string_view next)
        : campaign_(campaign),
          state_(campaign.session().state()),
          entities_(state_.level().game_entities),
          player_(campaign.session().play().player()),
          next_(next),
          goal_(parse_numbers(next)),
          snapshots_(state_) {
        for (const Exit& exit : entities_.exits) {
            if (same_name(entities_.text_of(exit.map), next))
                goal_ = box_of(entities_.all[exit.owner]).center();
        }
    }

    /// It leaves the level as it was.
    std::vector<Move> find() {
        add({});
        while (!open_.empty()) {
            const uint32_t from = open_.top().second;
            open_.pop();
            const Snapshots::Changes changes = std::move(nodes_[from].changes);
            snapshots_.put_back(changes);
            for (const std::vector<Move>& moves : choices()) {
                snapshots_.put_back(changes);
                if (attempt_moves(from, moves)) return way_to(from, moves);
            }
        }
        refuse(Code::CannotWalk, "no way leads from {} to {}, in {} states", campaign_.map(), next_,
               nodes_.size());
    }

private:
    struct Node {
        uint32_t parent = kNone;
        std::vector<Move> moves{};
        uint32_t button = kNone;  ///< the last that was pressed, for a while
        float pressed_at = 0;
        Snapshots::Changes changes{};
    };

    [[nodiscard]] Box box_of(const GameEntity& entity) const {
        const BrushEntity& brush = state_.brushes()[entity.brush];
        return brush.placement.to_world(state_.level().brush_models[brush.model].solid_bounds);
    }
    [[nodiscard]] bool is_within(const GameEntity& entity, float range) const {
        return box_of(entity).grown(range).contains(player_.origin);
    }

    [[nodiscard]] std::vector<std::vector<Move>> choices() const {
        const vec3 ahead(1, 0, 0);
        const bool is_low = player_.crouching && player_.ground != kNone;
        std::vector<std::vector<Move>> all{{{.controls = {.crouch = is_low}, .steps = 60}}};
        for (int yaw = 0; yaw < 360; yaw += 45) {
            all.push_back({{0, yaw, {ahead}, 12}});
            all.push_back({{0, yaw, {ahead, false, true}, 30}});
            if (player_.ground != kNone)
                all.push_back({{0, yaw, {ahead, true}, 3}, {0, yaw, {ahead, false, true}, 33}});
            if (!player_.on_ladder && player_.depth < Depth::Waist) continue;
            for (const int pitch : {-60, 80}) all.push_back({{pitch, yaw, {ahead}, 15}});
        }
        std::vector<Move> shots;  // at all that breaks within reach
        for (uint32_t i = 0; i < entities_.all.size(); ++i) {
            const GameEntity& entity = entities_.all[i];
            if (entity.brush == kNone || !entity.by_hand || state_.tables().entities[i].gone ||
                !is_within(entity, 56))
                continue;
            const vec3 way = box_of(entity).center() - player_.eye();
            const glm::ivec2 aim(
                degrees(vec2(std::atan2(-way.z, length(vec2(way))), std::atan2(way.y, way.x))));
            Move use{aim.x, aim.y, {.crouch = is_low, .use = true}, 3};
            if (entity.kind == EntityKind::Breakable) {
                shots.push_back(use);
            } else if (entity.kind != EntityKind::Pushable) {
                if (entity.outputs.count > 0) use.pressed = i;
                all.push_back({use});
            }
        }
        if (!shots.empty()) all.push_back(std::move(shots));
        return all;
    }

    /// Returns whether they reach the goal.
    bool attempt_moves(uint32_t from, const std::vector<Move>& moves) {
        constexpr float kLeastHealth = 25;
        constexpr float kButtonLasts = 8;
        for (const Move& move : moves) {
            const uint32_t& exit = state_.tables().play[0].requests.exit;
            move.take(campaign_, [&](GameEvents /*events*/) { return exit == kNone; });
            if (exit != kNone)
                return same_name(entities_.text_of(entities_.exits[exit].map), next_);
        }
        if (player_.vitals.health < kLeastHealth || campaign_.session().play().rescues() > 0)
            return false;
        if (next_.find(' ') != std::string_view::npos && distance(player_.origin, goal_) < 16)
            return true;
        Node node{from, moves, nodes_[from].button, nodes_[from].pressed_at};
        if (moves[0].pressed != kNone && moves[0].pressed != node.button)
            std::tie(node.button, node.pressed_at) = std::pair(moves[0].pressed, state_.time());
        if (state_.time() > node.pressed_at + kButtonLasts) node.button = kNone;
        add(std::move(node));
        return false;
    }

    /// A hash of the player's place, and of what has moved or gone near it. States with one hash
    /// count as the same.
    [[nodiscard]] uint64_t kind_of(const Node& node) const {
        uint64_t kind = 0;
        const auto mix_in = [&](float number) {
            kind = (kind ^ static_cast<uint32_t>(static_cast<int>(std::floor(number)))) *
                       0x9e3779b97f4a7c15U +
                   (kind >> 29);
        };
        for (int axis = 0; axis < 3; ++axis) mix_in(player_.origin[axis] / 28);
        mix_in(node.button == kNone
                   ? -1
                   : 16 * static_cast<float>(node.button) + state_.time() - node.pressed_at);
        float gone = 0;
        for (uint32_t i = 0; i < entities_.all.size(); ++i) {
            const GameEntity& entity = entities_.all[i];
            if (entity.kind == EntityKind::Breakable && entity.brush != kNone &&
                state_.tables().entities[i].gone && is_within(entity, 48))
                ++gone;
            const bool is_door =
                entity.kind == EntityKind::Door &&
                entities_.doors[entity.as<RowOf<Door>>().row].role != Door::Role::Button;
            if (!is_door || !is_within(entity, 64)) continue;
            for (int axis = 0; axis < 3; ++axis) mix_in(box_of(entity).center()[axis] / 32);
        }
        mix_in(gone);
        return kind;
    }

    void add(Node node) {
        if (!seen_.insert(kind_of(node)).second) return;
        node.changes = snapshots_.take();
        const glm::ivec3 part(floor(player_.origin / 80.0F));
        const float crowd = crowds_[{part.x, part.y, part.z, static_cast<int>(node.button)}]++;
        open_.emplace(player_.vitals.health / 4 - state_.time() -
                          crowd * std::pow(1 + distance(player_.origin, goal_) / 500, 2.0F),
                      size_of(nodes_));
        nodes_.push_back(std::move(node));
    }

    std::vector<Move> way_to(uint32_t last, std::vector<Move> moves) const {
        for (; last != kNone; last = nodes_[last].parent)
            moves.insert(moves.begin(), nodes_[last].moves.begin(), nodes_[last].moves.end());
        snapshots_.put_back({});
        return moves;
    }

    const RunningCampaign& campaign_;
    LevelState& state_;
    const GameEntities& entities_;
    const Player& player_;
    std::string_view next_;
    vec3 goal_;
    Snapshots snapshots_;
    std::vector<Node> nodes_;
    std::priority_queue<std::pair<float, uint32_t>> open_;
    std::map<std::array<int, 4>, float>
        crowds_;  ///< how many states each part of the level has had
    std::unordered_set<uint64_t> seen_;
};

void print_route(const Path& first, std::span<char* const> goals) {
    const auto open = [&](std::string_view map) {
        return attempt([&] {
            return RunningLevel(scene_at(Path(first).replace_filename(formatted("{}.bsp", map))),
                                Session::Drawing::None);
        });
    };
    RunningCampaign campaign(require(open(first.stem().string())), first.stem().string(), open);
    for (const char* next : goals) {
        if (Path(next).extension() == ".save") {
            const DiskSource disk;
            require(campaign.load(require(File::open(disk, next).value().read())));
            continue;
        }
        const std::vector<Move> moves = Search(campaign, next).find();
        std::printf("// To %s.\n", next);
        for (const Move& move : moves) {
            move.print();
            move.take(campaign,
                      [&](GameEvents /*events*/) { return campaign.follow().has_value(); });
        }
        std::fflush(stdout);
    }
}

}  // namespace
}  // namespace leafcast::bench

int main(int count, char** arguments) {
    using namespace leafcast;
    if (count > 2)
        return bench::run(2, arguments, [&](const Path& map) {
            bench::print_route(map, {arguments + 2, arguments + count});
        });
    std::fprintf(stderr, "usage: %s MAP.bsp GOAL...\n", arguments[0]);
    return 2;
}
