// What a map needs by way of the text files beside it.
#include "leafcast/check/parts.h"
#include "leafcast/formats/text_file.h"

namespace leafcast {
namespace {

using Kind = Need::Kind;
using Asker = NeedList::Asker;

class ListReader {
public:
    explicit ListReader(NeedList& needs)
        : needs_(needs), map_(needs.files().input_path().stem().string()) {}

    void read(const Scene& scene) {
        read_details();
        const std::string overview = text_if_there(formatted("overviews/{}.txt", map_));
        add_overview(value_in(lines_of(overview), "image"));

        // Sven Co-op takes these from the worldspawn, and from the map's own settings.
        const std::string text = text_if_there(formatted("maps/{}.cfg", map_));
        const std::vector<TextLine> settings = lines_of(text);
        for (const char* key : {"globalmodellist", "globalsoundlist", "sentence_file",
                                "materials_file", "forcepmodels", "map_script"}) {
            follow(key, scene.worldspawn.text(key));
            follow(key, value_in(settings, key));
        }
        for (const Entity& entity : scene.entities) {
            follow("soundlist", entity.text("soundlist"));
            follow("map_script", entity.text("m_iszScriptFile"));
            if (entity.has("CustomSpriteDir"))
                read_hud(formatted("sprites/{}/{}.txt", entity.text("CustomSpriteDir"),
                                   entity.class_name()));
        }
    }

private:
    std::string text_if_there(const std::string& name) {
        return needs_.files().find(name) ? needs_.add_text(Kind::List, name) : "";
    }

    /// Each line is a texture, a picture under `gfx/` with no extension, and two scales.
    void read_details() {
        const std::string text = text_if_there(formatted("maps/{}_detail.txt", map_));
        for (const TextLine& line : lines_of(text)) {
            if (line.words.size() < 2) continue;
            needs_.add_picture(formatted("gfx/{}{}", line.words[1],
                                         extension_of(line.words[1]) == ".tga" ? "" : ".tga"));
        }
    }

    /// The game tries a TGA of that name, and then a BMP.
    void add_overview(std::string_view image) {
        if (image.empty()) return;
        const std::string stem(image.substr(0, image.size() - extension_of(image).size()));
        GameFiles& files = needs_.files();
        needs_.add_picture(files.find(stem + ".tga")   ? stem + ".tga"
                           : files.find(stem + ".bmp") ? stem + ".bmp"
                                                       : std::string(image));
    }

    void follow(std::string_view key, std::string_view value) {
        if (value.empty()) return;
        // Lists are named from a folder of the map's name, which need not exist.
        const std::string list =
            formatted("{}/{}/{}", key == "globalmodellist" ? "models" : "sound", map_, value);
        if (key == "sentence_file") return needs_.add_sentences_in(value);
        if (key == "map_script") return read_scripts("scripts/maps/" + std::string(value));
        if (key == "materials_file") return void(needs_.add_text(Kind::List, list));
        if (key != "forcepmodels")
            return extension_of(value).empty() ? void()
                                               : read_replacements(list, key != "soundlist");
        for (const std::string_view player : split(value, "; "))
            needs_.add_model(formatted("models/player/{0}/{0}.mdl", player));
    }

    /// Each line is a file, and the one to open in its place: for the whole map, or for one
    /// monster.
    void read_replacements(const std::string& list, bool is_global) {
        const std::string text = needs_.add_text(Kind::List, list);
        const std::vector<TextLine> lines = lines_of(text);
        for (const TextLine& line : lines) {
            if (line.words.size() >= 2) needs_.add_by_extension(line.words[1]);
        }
        for (const TextLine& line : lines) {
            if (line.words.size() >= 2 && is_global) needs_.replace(line.words[0]);
        }
    }

    /// The third word of each line is a sprite.
    void read_hud(const std::string& list) {
        const std::string text = needs_.add_text(Kind::List, list);
        for (const TextLine& line : lines_of(text)) {
            if (line.words.size() >= 3)
                needs_.add_model(formatted("sprites/{}.spr", line.words[2]), Asker::Playing);
        }
    }

    /// A script may put a name together as it runs, so only whole names in quotes are seen.
    void read_scripts(std::string first) {
        for (std::vector<std::string> pending{std::move(first)}; !pending.empty();) {
            const std::string name =
                pending.back() + (extension_of(pending.back()) == ".as" ? "" : ".as");
            pending.pop_back();
            const std::string text = needs_.add_text(Kind::Script, name);
            for (const TextLine& line : lines_of(text)) {
                if (line.words.size() >= 2 && line.words[0] == "#include")
                    pending.push_back(
                        with_plain_slashes(formatted("{}/../{}", name, line.words[1])));
                for (const std::string_view word : line.words)
                    needs_.add_by_extension(word.substr(word.starts_with("sound/") ? 6 : 0),
                                            Asker::Guess);
            }
        }
    }

    NeedList& needs_;
    std::string map_;
};

}  // namespace

void add_listed_needs(const Scene& scene, NeedList& needs) {
    ListReader(needs).read(scene);
}

}  // namespace leafcast
