#include "panel.h"

#include <imgui.h>

#include "leafcast/explore/dress.h"

namespace leafcast::viewer {
namespace {

constexpr float kWidth = 300;
constexpr float kMargin = 8;
constexpr float kLabelWidth = 104;
constexpr ImU32 kDim = IM_COL32(160, 170, 185, 255);
constexpr ImU32 kAmber = IM_COL32(255, 200, 90, 255);

/// The words are never given to ImGui as a format or a label, since many come from files.
void text(std::string_view words, ImU32 color = IM_COL32_WHITE) {
    constexpr size_t kLongest = 600;
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", printable(words.substr(0, kLongest)).c_str());
    ImGui::PopStyleColor();
}

void row(std::string_view label, std::string_view value) {
    text(label, kDim);
    if (ImGui::GetItemRectSize().x < kLabelWidth - 2 * kMargin) ImGui::SameLine(kLabelWidth);
    text(value);
}

/// The next widget then fills the rest of the row.
void label_next_widget(std::string_view label) {
    text(label, kDim);
    ImGui::SameLine(kLabelWidth);
    ImGui::SetNextItemWidth(-1);
}

bool section(const char* title) {
    return ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen);
}

/// Returns whether another was chosen.
bool choose(std::string_view label, uint32_t& chosen, std::span<const std::string> names,
            bool numbered = true) {
    if (names.size() < 2) return false;
    const uint32_t before = chosen;
    const auto title = [&](uint32_t i) {
        std::string name = printable(names[i < names.size() ? i : 0]);
        std::erase(name, '#');  // two of them would end a label
        return numbered ? formatted("{} {}", i, name) : name;
    };
    label_next_widget(label);
    ImGui::PushID(label.data(), label.data() + label.size());
    if (ImGui::BeginCombo("", title(chosen).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (uint32_t i = 0; i < names.size(); ++i) {
            if (ImGui::Selectable(title(i).c_str(), i == chosen)) chosen = i;
        }
        ImGui::EndCombo();
    }
    ImGui::PopID();
    return chosen != before;
}

template <class Enum>
void choose_one(std::string_view label, Enum& chosen, const std::vector<std::string>& names) {
    auto number = static_cast<uint32_t>(chosen);
    if (choose(label, number, names, false)) chosen = static_cast<Enum>(number);
}

size_t triangles_in(const Frame& frame) {
    size_t count = 0;
    for (const Mesh& mesh : frame.meshes)
        frame.for_each_triangle(mesh, [&](const Triangle&) { ++count; });
    for (const LandFrame& land : frame.lands) {
        for (const auto meshes : {land.solid, land.translucent}) {
            for (const LandMesh& mesh : meshes) count += mesh.corners.count / 3;
        }
    }
    for (const VisibleSurface& visible : frame.surfaces)
        count += frame.level->corners_of(visible.surface).size() - 2;
    for (const Polygon& polygon : frame.solid_polygons) count += polygon.points.count - 2;
    for (const Polygon& polygon : frame.translucent_polygons) count += polygon.points.count - 2;
    return count;
}

void tell_of_frame(OpenFile& file, const Status& status) {
    const Frame& frame = *status.frame;
    text(status.device, kDim);
    row("frame", formatted("{:.1f} ms ({:.0f} a second)", status.frame_ms,
                           1000 / std::max(status.frame_ms, 0.01F)));
    row("drawing", formatted("{:.1f} ms", status.draw_ms));
    if (!frame.level->nodes.empty()) {
        row("leaves", formatted("{} of {}", frame.leaves, frame.level->settings->vis_leaves));
        row("surfaces", formatted("{} of {}", frame.surfaces.size(), frame.level->surface_count()));
    }
    row("batches", std::to_string(frame.batches.size() + frame.meshes.size()));
    row("triangles", std::to_string(triangles_in(frame)));
    if (frame.shortfall > 0)
        text(formatted("{} faces left uncut or left out", frame.shortfall), kAmber);
    if (!file.is_map()) return;
    const Player& player = file.play().player();
    const char* gait = player.flying                  ? "flying"
                       : player.on_ladder             ? "climbing"
                       : player.depth >= Depth::Waist ? "swimming"
                       : player.crouching             ? "crouching"
                                                      : "walking";
    const vec3 eye = player.eye();
    row(gait,
        formatted("{:.0f} {:.0f} {:.0f}, at {:.0f}", eye.x, eye.y, eye.z, length(player.velocity)));
}

/// A slider from 0 to `most`. Returns whether it was moved.
bool slide(const std::string& label, float& value, float most) {
    label_next_widget(label);
    return ImGui::SliderFloat(("##" + label).c_str(), &value, 0, most, "%.1f",
                              ImGuiSliderFlags_NoInput);
}

void offer_views(OpenFile& file, const Status& status, Choices& choices) {
    Show& show = choices.show;
    ImGui::Checkbox("1 wireframe", &show.wireframe);
    if (file.is_map()) {
        ImGui::SameLine(kWidth / 2);
        ImGui::Checkbox("2 lightmaps", &show.lightmaps);
        ImGui::Checkbox("3 leaves", &show.leaves);
        ImGui::SameLine(kWidth / 2);
        ImGui::Checkbox("4 draw order", &show.order);
        ImGui::Checkbox("6 hidden", &show.hidden);
        ImGui::SameLine(kWidth / 2);
        if (bool frozen = file.camera().pvs_at.has_value();
            ImGui::Checkbox("P freeze PVS", &frozen))
            file.toggle_frozen_pvs();
        choose_one("5 hull", show.hull, {"none", "standing", "large", "crouching"});
        if (status.can_cull_less)
            choose_one("culling", choices.culling, {"PVS and frustum", "PVS", "none"});
    }
    if (float brightness = status.frame->look->made_for.brightness;
        slide("brightness", brightness, Look::kMostBrightness))
        choices.look.brightness = brightness;
    if (float hour = file.world().hour();
        !file.world().level().land.empty() && slide("hour", hour, 23.99F))
        file.world().set_hour(hour);
}

void tell_of_face(const OpenFile& file, uint32_t index) {
    const Level& level = file.world().level();
    const Surface& surface = level.surfaces[index];
    const uint32_t texture = level.material_of(index).texture;
    row("face", std::to_string(index));
    row("texture", formatted("{}, {}x{}", level.name_of(level.textures[texture]),
                             level.textures[texture].width, level.textures[texture].height));
    if (!surface.lit) return;
    std::string styles;
    for (const uint8_t style : styles_of(level, surface)) styles += formatted(" {}", style);
    row("lightmap", formatted("{}x{}, styles{}", uint32_t{surface.light_width},
                              uint32_t{surface.light_height}, styles));
}

void tell_of_pick(const OpenFile& file, const Pick& pick) {
    constexpr size_t kMostKeys = 40;
    row("point", formatted("{:.0f} {:.0f} {:.0f}", pick.point.x, pick.point.y, pick.point.z));
    if (pick.surface != kNone) tell_of_face(file, pick.surface);
    if (pick.entity >= file.entities.size()) return;
    const Entity& entity = file.entities[pick.entity];
    row("entity", formatted("{}, {}", pick.entity, entity.class_name()));
    // The world's keys are the same all over, and long.
    if (pick.entity == 0 && !ImGui::TreeNode("its keys")) return;
    for (const auto& [key, value] :
         std::span(entity.keys).first(std::min(entity.keys.size(), kMostKeys))) {
        if (key != "classname") row(key, value);
    }
    if (pick.entity == 0) ImGui::TreePop();
}

void offer_dress(const OpenFile& file) {
    const World& world = file.world();
    const Model model = world.level().model(world.actors()[0].model);
    if (model.settings.kind == ModelKind::Sprite)
        return row("frames", std::to_string(model.sprite_frames.size()));

    std::vector<DressChoice> choices = dress_of(world, *file.model());
    for (size_t i = 0; i < choices.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (choose(choices[i].label, choices[i].chosen, choices[i].options))
            choose_dress(world, i, choices[i].chosen);
        ImGui::PopID();
    }
}

void list_keys(bool is_map) {
    row("W A S D", "move");
    row(is_map ? "click, Esc" : "drag, wheel", is_map ? "take or free the mouse" : "turn and zoom");
    row("arrows", "look round");
    row("Space, C", is_map ? "jump and crouch" : "up and down");
    if (is_map) {
        row("Shift", "walk slowly, fly fast");
        row("E", "use, or shoot");
        row("F6, F7", "save and load");
        row("F8", "back to the last save");
        row("F", "fly or walk");
        row("T", "trigger what you aim at");
    }
    row("R", "back to the start");
    row("F12", "save a screenshot");
    row("K", "copy the camera");
    row("Tab", "hide this panel");
    row("Ctrl+Q", "quit");
}

}  // namespace

void draw_panel(OpenFile& file, const Status& status, Choices& choices) {
    ImGui::SetNextWindowPos({kMargin, kMargin}, ImGuiCond_Once);
    ImGui::SetNextWindowSizeConstraints(
        {kWidth, 0}, {kWidth, std::max(ImGui::GetIO().DisplaySize.y - 2 * kMargin, kMargin)});
    ImGui::SetNextWindowBgAlpha(0.8F);
    if (ImGui::Begin("leafcast", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
        if (section("Frame")) tell_of_frame(file, status);
        if (!file.is_map() && section("Model")) offer_dress(file);
        if (section("Show")) offer_views(file, status, choices);
        if (!file.warnings.empty() && section("Warnings")) {
            for (const Diagnostic& warning : file.warnings) text(warning.message, kAmber);
        }
        if (section("Keys")) list_keys(file.is_map());
    }
    ImGui::End();
    if (!file.is_map() || !status.pick) return;

    // In a window of its own, since its height changes as the cursor moves.
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x - kMargin, kMargin}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({kWidth, 0},
                                        {kWidth, std::max(screen.y - 2 * kMargin, kMargin)});
    ImGui::SetNextWindowBgAlpha(0.8F);
    if (ImGui::Begin("Under the cursor", nullptr,
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing))
        tell_of_pick(file, *status.pick);
    ImGui::End();
}

void draw_notice(const Status& status) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImDrawList& over = *ImGui::GetForegroundDrawList();
    if (SDL_GetRelativeMouseMode() == SDL_TRUE)
        over.AddRectFilled({screen.x / 2 - 1, screen.y / 2 - 1},
                           {screen.x / 2 + 2, screen.y / 2 + 2}, IM_COL32_WHITE);
    if (status.notice.empty()) return;
    ImGui::SetNextWindowPos({screen.x - kMargin, screen.y - kMargin}, ImGuiCond_Always, {1, 1});
    ImGui::SetNextWindowSize({std::min(2 * kWidth, screen.x - 2 * kMargin), 0});
    if (ImGui::Begin("notice", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs))
        text(status.notice, kAmber);
    ImGui::End();
}

}  // namespace leafcast::viewer
