#include "leafcast/scene/entities/assets.h"

#include "leafcast/formats/sentences.h"
#include "leafcast/scene/models/models.h"

namespace leafcast {

std::string text_in(GameFiles& files, std::string_view name, Warnings& warnings) {
    const std::optional<File> file = files.find(name);
    Result<std::string> text = file ? file->read_text() : std::string();
    if (file && !text) warnings.push_back(unusable(*file, text.error()));
    return std::move(text).value_or("");
}

std::optional<uint32_t> EntityAssets::model(std::string_view name) {
    const std::string extension = extension_of(name);
    if (extension == ".spr" ? !options.sprites : extension != ".mdl" || !options.models)
        return std::nullopt;
    const ModelLibrary::Entry entry = models_.place(name);
    return entry.kind == ModelLibrary::Entry::Kind::Model ? std::optional(entry.index)
                                                          : std::nullopt;
}

std::optional<uint32_t> EntityAssets::stock_model(std::string_view name) {
    return files_.find(name) ? model(name) : std::nullopt;
}

uint32_t EntityAssets::stock_sprite(std::string_view name) {
    const std::optional<uint32_t> found = stock_model(name);
    return found && is_sprite(*found) ? *found : dot();
}

uint32_t EntityAssets::dot() {
    if (!dot_) dot_ = add_model(scene_, "dot", dot_sprite(), textures_);
    return *dot_;
}

Range EntityAssets::pieces_of(uint32_t model) {
    constexpr uint32_t kOfAModel = 24;
    constexpr size_t kMostModels = 32;
    if (!pieces_.contains(model) && pieces_.size() >= kMostModels) model = pieces_.begin()->first;
    std::vector<uint32_t>& pieces = scene_.game_entities.pieces;
    const auto [entry, fresh] = pieces_.try_emplace(model, Range{size_of(pieces), kOfAModel});
    for (uint32_t i = 0; fresh && i < kOfAModel; ++i) {
        pieces.push_back(size_of(scene_.actors));
        scene_.actors.push_back(
            {.model = model, .playback = {.rate = 0}, .appearance = {}, .visible = false});
    }
    return entry->second;
}

Title EntityAssets::title(std::string_view name) {
    if (!titles_) titles_ = read_titles(text_in(files_, "titles.txt", warnings_));
    const auto found = titles_->find(lower_case(name.substr(name.starts_with('#') ? 1 : 0)));
    return found != titles_->end()
               ? found->second
               : Title{std::string(name),
                       {.place = {-1, 0.7F}, .hold = 5, .fade_out = 1.5F, .per_letter = 0.01F}};
}

std::vector<std::string> EntityAssets::sentences_of(std::string_view group) {
    constexpr size_t kMostInAGroup = 32;  // as in the game
    if (!groups_) {
        groups_.emplace();
        for (const Sentence& sentence : read_sentences(text_in(files_, kSentencesFile, warnings_)))
            groups_->emplace(lower_case(sentence.group()), "!" + sentence.name);
    }
    std::vector<std::string> names;
    for (auto [at, end] = groups_->equal_range(lower_case(group));
         at != end && names.size() < kMostInAGroup; ++at)
        names.push_back(at->second);
    // One that is not there is still asked for, and so is named among the missing sounds.
    if (names.empty() && !group.empty()) names.push_back(formatted("!{}", group));
    return names;
}

}  // namespace leafcast
