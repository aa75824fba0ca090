#include "support/fuzz_targets.h"

#include "../../apps/cli/play_script.h"
#include "leafcast/check/resource_list.h"
#include "leafcast/cook/dreamcast/host_console.h"
#include "leafcast/cook/dreamcast/light.h"
#include "leafcast/cook/dreamcast/sounds.h"
#include "leafcast/cook/framing.h"
#include "leafcast/cook/running_campaign.h"
#include "leafcast/export/bmp.h"
#include "leafcast/export/jpeg.h"
#include "leafcast/export/png.h"
#include "leafcast/formats/picture.h"
#include "leafcast/formats/pvr.h"
#include "leafcast/leaf/leaf_file.h"
#include "leafcast/render/soft/soft_renderer.h"
#include "leafcast/scene/map/cameras.h"
#include "leafcast/scene/pictures.h"
#include "leafcast/web/parcel.h"
#include "support/billboard.h"
#include "support/editor_files.h"
#include "support/lively.h"
#include "support/test_source.h"

namespace leafcast::test {
namespace {

constexpr RenderSettings kTinyPicture{.width = 24, .height = 24, .threads = 1};

/// A map that names a file of each kind and has little else, so that those files' targets run
/// quickly.
TestMap quiet_map(BspFormat format = BspFormat::Bsp30) {
    TestMap map{.format = format, .room = {{vec3(-48), vec3(48)}}};
    map.textures = {{.name = "-0outside", .embedded = false}};
    map.worldspawn = "wad a.wad";
    map.add_point("ambient_generic", "message a.wav health 10 preset 3")
        .add_point("ambient_generic", "message !HELLO health 10")
        .add_point("our_own", "origin 20,9,0")
        .add_point("info_player_start", "origin -20,0,0");
    return map;
}

TestMap busy_map(BspFormat format) {
    TestMap map = quiet_map(format);
    map.divider = {{2, -16, -3, 1}};
    map.hulls = true;
    map.textures.insert(map.textures.begin(), {{"+0a"}, {"*water"}, {"{fence"}, {"sky"}});
    map.worldspawn += " skyname s WaveHeight 2";
    map.vis = {3};
    map.add({{vec3(16), vec3(32)}, 2}, "func_door",
            "rendermode 2 renderamt 99 spawnflags 1 targetname d")
        .add({{vec3(8), vec3(24)}, 1}, "func_water", "rendermode 5 renderamt 99 skin -3")
        .add({{{24, -8, -8}, {32, 8, 8}}, 4}, "func_train",
             "rendermode 4 renderamt 255 target p speed 50")
        .add({{{24, -32, -8}, {32, -16, 8}}, 3}, "func_rotating", "spawnflags 1 speed 9")
        .add_point("path_corner", "targetname p target p origin 9,9,9")
        .add_point("trigger_auto", "target m")
        .add_point("multi_manager", "targetname m d 0.1")
        .add_point("infodecal", "origin 48,0,0 texture -0outside");
    for (const char* model : {"square.mdl frame 2 rendermode 2 renderamt 99",
                              "a.spr rendermode 3 renderamt 99", "maps/test.bsp"})
        map.add_point("cycler", formatted("origin 10,0,4 model {}", model));
    map.bspx["LMSHIFT"] = Buffer(40, 4);
    return map;
}

void show(const RunningLevel& running, std::initializer_list<Camera> cameras) {
    const RunningPlay play(running.world());
    play->advance(0.2F, {.move = {1, 0, 0}, .use = true});
    // Most entities do nothing until they are signalled.
    constexpr uint32_t kMostSignalled = 64;
    for (uint32_t i = 0; i < std::min(size_of(running.level().map_entities), kMostSignalled); ++i)
        play->signal(i);
    play->advance(0.2F, {});
    play->heard();
    SoftRenderer renderer(kTinyPicture);
    for (const Camera& camera : cameras) {
        renderer.draw(running.world().build_frame(camera, 1));
        std::ignore = running.world().trace(camera.eye, vec3(1), 4);
    }
}

bool open_and_show(MemoryGame& game, const Path& input) {
    const Result<Scene> scene = game.try_scene(input, kWithWorlds);
    if (!scene) return false;
    // The runtime is safe only with what these checks pass, and whatever is cooked must open again.
    Result<std::vector<std::byte>> block = read_leaf(write_leaf(cook(*scene)));
    if (!block && block.error().code == Code::OverLimit) return false;
    if (!block) throw std::logic_error(block.error().message);
    const RunningLevel running(std::move(*block));
    if (scene->has_map()) {
        show(running, {scene->start, overview_of(*scene).camera(1)});
    } else {
        show(running,
             {scene->is_one_model() ? framed(scene->start, running.level(), scene->actors[0], 1)
                                    : scene->start});
    }
    dreamcast::cook_sounds(running.level(), 1U << 20, game.warnings);
    return true;
}

/// A target that stores its bytes as `file` in a small game, and then checks and opens the game's
/// map. With `is_input`, it opens `file` instead. Either way it extracts the file's pictures.
FuzzTarget in_a_game(std::string name, const std::string& file, std::vector<Buffer> seeds,
                     bool is_input = false) {
    MemoryGame whole = game_with_models(quiet_map(), {.frames = {{1, 2}}});
    whole.files["/games/mod/a.wad"] = wad_of({{"-0outside"}});
    whole.files["/games/mod/gfx/env/srt.tga"] = tga_of(4, [](int, int) { return kWhite; });
    return {std::move(name), std::move(seeds), [=, path = Path("/games/mod") / file](Bytes bytes) {
                MemoryGame game = whole;
                if (is_pack(path)) game.files.erase("/games/mod/a.wad");
                game.files[path].assign(bytes.begin(), bytes.end());
                Warnings warnings;
                GameFiles itself(game, path, {}, warnings);
                std::ignore = load_pictures(itself, warnings);
                GameFiles map(game, MemoryGame::kMap, {}, warnings);
                if (const std::optional<File> packed = map.find("deflated"))
                    std::ignore = packed->read();
                if (!is_input) std::ignore = check_map(map, warnings);
                return open_and_show(game, is_input ? path : MemoryGame::kMap);
            }};
}

Buffer with_entities(Buffer map, Bytes text) {
    overwrite(map, 4, Range{size_of(map), size_of(text)});
    map.insert(map.end(), text.begin(), text.end());
    return map;
}

bool compile_and_show(Bytes source, Bytes texture_lights) {
    MemoryGame game;
    game.files["/games/mod/maps/test.map"].assign(source.begin(), source.end());
    game.files["/games/mod/lights.rad"].assign(texture_lights.begin(), texture_lights.end());
    game.files["/games/mod/test.wad"] = test_wad('3');
    GameFiles files(game, "/games/mod/maps/test.map", {}, game.warnings);
    const Result<CompiledMap> map = compile_map(
        files, {.quality = Quality::Draft, .bounces = 0, .allow_leaks = true, .threads = 1},
        game.warnings);
    if (!map) return false;
    game.files[MemoryGame::kMap] = map->bsp;
    return open_and_show(game, MemoryGame::kMap);
}

Buffer small_source(const std::string& game) {
    TestSource source{.game = game};
    return bytes_of(source.add({{-32, -32, -8}, {32, 32, 0}, "lamp"})
                        .add("func_detail", "_phong 1", {{{0, 0, 0}, {8, 8, 8}, "{bars"}})
                        .add("info_translucent", "lamp 0.5")
                        .add("func_wall",
                             "zhlt_embedlightmap 1 zhlt_transform 1,0,0,9 zhlt_hull1 a",
                             {{{20, 0, 0}, {28, 8, 8}}})
                        .add("info_hullshape", "targetname a", {{dvec3(-4), dvec3(4)}})
                        .add("func_door", "zhlt_lightflags 2",
                             {{{-8, 0, 0}, {0, 8, 8}}, {{-4, 0, 0}, {0, 4, 4}, "origin"}})
                        .add("light_spot", "origin 0,0,20 _light 9,9,9,200 pitch -90 style 2")
                        .text());
}

/// The bytes are a level's block, which is given a correct header, since anyone can forge the
/// checksum.
bool open_block(Bytes bytes) {
    Result<std::vector<std::byte>> block = read_leaf(write_leaf(std::as_bytes(bytes)));
    if (!block) return false;
    const RunningLevel running(std::move(*block));
    show(running, {start_camera(running.level()), {{0, 0, 300}, {80, 0, 0}}});
    if (running.level().is_for_console()) {
        dreamcast::HostConsole console(running.level());
        console.renderer.prepare(
            console.world.build_frame(start_camera(running.level()), pvr::kAspect));
    }
    return true;
}

/// A parcel must either be refused or be safe to draw.
bool open_parcel(Bytes bytes) {
    Result<CookedInput> input = web::unpack_parcel(bytes);
    if (!input) return false;
    std::ignore = web::title_of(Level::in(input->block));
    const RunningLevel running(std::move(input->block));
    show(running, {input->camera, input->overview ? input->overview->camera(1) : input->camera});
    return true;
}

std::vector<Buffer> stored_blocks() {
    std::vector<Buffer> blocks;
    for (const char* name : {"2-desktop", "2-dreamcast", "2-land", "3-desktop", "3-dreamcast"}) {
        const Buffer file = stored_file(formatted("version-{}.leaf", name));
        blocks.emplace_back(file.begin() + sizeof(LeafHeader), file.end());
    }
    return blocks;
}

Buffer stored_save() {
    const Buffer file = stored_file("version-1.save");
    return {file.begin() + sizeof(SaveHeader), file.end()};
}

/// The bytes are a save without its header, and are given one with a correct checksum.
bool open_save(Bytes block) {
    static const auto level = read_leaf(stored_file("version-3-desktop.leaf")).value();
    const RunningLevel running(level);
    Buffer save(sizeof(SaveHeader));
    save.insert(save.end(), block.begin(), block.end());
    seal_save({.level = fingerprint_of(running.level()), .block_bytes = size_of(block)},
              std::as_writable_bytes(std::span(save)));
    if (!running.restore(save)) return false;
    const Session& session = running.session();
    SoftRenderer renderer(kTinyPicture);
    for (int turn = 0; turn < 2; ++turn) {
        renderer.draw(running.world().build_frame(session.play().camera(), 1));
        session.advance(0.2F, {.move = {1, 0, 0}, .use = true});
        session.play().heard();
    }
    return true;
}

/// The cooked block of living_scene().
const std::vector<std::byte>& living_level() {
    static const std::vector<std::byte> block = cook(living_scene());
    return block;
}

/// Every map's name opens the same level, so that its exit leads back to it.
RunningLevel open_living(std::string_view /*map*/) {
    return RunningLevel(living_level());
}

void stir(RunningCampaign& campaign) {
    SoftRenderer renderer(kTinyPicture);
    for (int turn = 0; turn < 2; ++turn) {
        campaign.session().advance(0.2F, {.move = {1, 0, 0}, .use = true, .use_shoots = true});
        renderer.draw(campaign.level().world().build_frame(campaign.session().play().camera(), 1));
        std::ignore = campaign.session().play().room();
        campaign.session().play().fire(turn == 0 ? "all" : "out");
        std::ignore = campaign.follow();
    }
}

Buffer campaign_save() {
    RunningCampaign campaign(open_living("here"), "here", open_living);
    stir(campaign);
    campaign.session().play().fire("all");
    campaign.session().advance(0.2F, {});
    return campaign.save();
}

/// Each level's part is sealed again, so that an edit reaches the checks behind the checksum.
bool open_campaign_save(Bytes file) {
    Buffer save(file.begin(), file.end());
    for (std::span rest = std::as_writable_bytes(std::span(save));
         rest.size() >= sizeof(SaveHeader);) {
        const SaveHeader header = SaveHeader::of(rest);
        if (header.block_bytes % 4 != 0 || header.block_bytes > rest.size() - sizeof(SaveHeader))
            break;
        seal_save(header, rest);
        rest = rest.subspan(header.own_bytes());
    }
    RunningCampaign campaign(open_living("here"), "here", open_living);
    if (!campaign.load(save)) return false;
    stir(campaign);
    return true;
}

bool open_living_block(Bytes bytes) {
    const Result<std::vector<std::byte>> checked = read_leaf(write_leaf(std::as_bytes(bytes)));
    if (!checked) return false;
    const auto open = [&](std::string_view /*map*/) { return RunningLevel(*checked); };
    RunningCampaign campaign(open(""), "here", open);
    stir(campaign);
    return true;
}

bool show_title(Bytes text) {
    MemoryGame game(TestMap{.worldspawn = keys("chaptertitle a")});
    game.files["/games/mod/titles.txt"] = Buffer(text.begin(), text.end());
    const RunningLevel running(game.scene());
    running.session().advance(0.2F, {});
    running.world().build_frame(running.session().play().camera(), 1);
    return true;
}

/// The small files of words, which share one tokeniser. The same text stands for each of them.
bool read_lists(Bytes text) {
    static const MemoryGame whole(quiet_map());
    MemoryGame game = whole;
    for (const char* path : {"/games/mod/liblist.gam", "/games/mod/maps/test.cfg",
                             "/steam/steamapps/libraryfolders.vdf"})
        game.files[path].assign(text.begin(), text.end());
    std::ignore = cli::read_play_script(as_text(text));
    GameFiles files(game, MemoryGame::kMap, {}, game.warnings);
    const Result<Report> report = check_map(files, game.warnings);
    return report &&
           !resource_list(*report, files, game.warnings, {.earlier = as_text(text)}).empty();
}

/// Two `.glb` files: a skinned model, and a world.
std::vector<Buffer> small_gltfs() {
    Billboard board;
    board.animate("rotation", "LINEAR", "VEC4", {0, 0, 0, 1, 0, 1, 0, 0});
    board.primitive()["attributes"]["JOINTS_0"] = board.add("VEC4", std::vector<float>(16, 0));
    board.primitive()["attributes"]["WEIGHTS_0"] = board.add("VEC4", std::vector<float>(16, 1));
    board.json["skins"][0] = {{"joints", {0}}};
    board.json["nodes"][1]["skin"] = 0;
    board.material() = {{"doubleSided", true}, {"extras", {{"cel", 1}, {"outline", 0.1}}}};
    board.json["buffers"][0] = {{"byteLength", board.bin.size()}};
    const auto glb = [&] {
        const Buffer text = bytes_of(board.json.dump());
        Writer body;
        body.put((size_of(text) + 3) / 4 * 4)
            .name("JSON", 4)
            .append(text)
            .append(Buffer(-text.size() % 4, ' '));
        body.put(size_of(board.bin)).name("BIN", 4).append(board.bin);
        return Writer().name("glTF", 4).put(2, 12 + size_of(body.bytes)).append(body.bytes).bytes;
    };
    std::vector<Buffer> files{glb()};
    board.json["scenes"][0] = {{"nodes", {0, 2, 3, 4, 5, 6}},
                               {"extras", {{"world", 1}, {"view_distance", 90}}}};
    for (int i = 0; i < 5; ++i)
        board.json["nodes"].push_back(
            {{"mesh", 0}, {"scale", {1, 2, i == 3 ? -1 : 1}}, {"translation", {i, 0, 0}}});
    board.json["nodes"][6]["extras"] = {{"actor", 1}, {"spares", 1}};
    files.push_back(glb());
    return files;
}

std::vector<FuzzTarget> make_targets() {
    const Buffer map = busy_map(BspFormat::Bsp30).bytes();
    const std::string_view entities = as_text(Bytes(map).subspan(offset_of(map, kEntities)));
    const Buffer entity_text = bytes_of(entities.substr(0, entities.find('\0')));
    const Scene scene = MemoryGame(quiet_map()).scene(MemoryGame::kMap, {.models = false});
    dreamcast::LightTally tally;
    const Buffer pvr = write_pvr(Image(8, 8, kClay), ChipPixel::Rgb565);
    const FuzzTarget bsp =
        in_a_game("bsp", "maps/test.bsp",
                  {map, busy_map(BspFormat::Bsp29).bytes(), busy_map(BspFormat::Bsp2).bytes()});
    return {
        bsp,
        {"entities", {entity_text}, [=](Bytes text) { return bsp.run(with_entities(map, text)); }},
        in_a_game("lit", "maps/test.lit",
                  {Writer().name("QLIT", 4).put(1).append(Buffer(scene.light.size(), 90)).bytes}),
        in_a_game("lt2", "maps/test.lt2",
                  {write_lt2(dreamcast::cook_lt2(Level::in(cook(scene)), {}, tally).value())}),
        in_a_game("wad", "a.wad",
                  {wad_of({{"-0outside"}, {"{x"}}), wad_of({{"-0outside"}}, '2'),
                   Writer()
                       .name("WAD3", 4)
                       .put(1, 12 + size_of(pvr))
                       .append(pvr)
                       .put(12, size_of(pvr), size_of(pvr), 0x47)
                       .name("-0outside", 16)
                       .bytes}),
        in_a_game(
            "pak", "pak0.pak",
            {pak_of({{"a.wad", wad_of({{"-0outside"}})}, {"sound/a.wav", wav_of({1, 2}, 8000)}})}),
        in_a_game("pk3", "a.pk3", {zip_of({{"a.wad", wad_of({{"-0outside"}})}, {"deflated", {}}})}),
        in_a_game("ent", "maps/test.ent", {entity_text}),
        {"lists",
         {bytes_of("globalmodellist ../../maps/test.cfg\nforcepmodels a;b\nmap_script "
                   "x\n\"a.spr\" \"square.mdl\""),
          bytes_of("fallback_dir \"other\"\nedicts 2048\n\"path\" \"/games\\\\b\"\n"),
          bytes_of("at 0 0 9\nface 0 90\nhold forward jump 0.5\nfire a\nsave b\nwait 1\n")},
         read_lists},
        in_a_game("fgd", "a.fgd",
                  {bytes_of("@BaseClass = B [ skin(integer) : \"s\" : 1 ]\n@PointClass base(B) "
                            "studio(\"square.mdl\") = our_own : \"x\" []\n"
                            "@PointClass model({\"path\": \"a.spr\", \"frame\": 1}) = other []")}),
        in_a_game("sentences", "sound/sentences.txt",
                  {bytes_of("// all\nHELLO vox/(p120) hello, there(e75) _period\n")}),
        in_a_game("wav", "sound/a.wav",
                  {wav_of(std::vector<int16_t>(40, 900), 11025, cue_of(4, 20))}),
        in_a_game("studio", "a.mdl", {pennant()}, true),
        in_a_game("quake_model", "a.mdl", {quake_square()}, true),
        in_a_game("sprite", "a.spr",
                  {TestSprite{.frames = {{1, 2}, {3}}}.bytes(), TestSprite{.version = 1}.bytes()},
                  true),
        in_a_game("gltf", "a.glb", small_gltfs(), true),
        {"picture",
         {tga_of(4, [](int, int) { return kWhite; }), encode_png(Image(8, 8, kClay)).value(),
          encode_jpeg(Image(24, 16, kClay), 80), encode_paletted_bmp(Image(8, 8, kClay), kBlack)},
         [](Bytes bytes) { return read_picture(bytes).has_value(); }},
        {"pvr", {pvr}, [](Bytes bytes) { return read_pvr(bytes).has_value(); }},
        {"map",
         {small_source("Half-Life"), small_source("Quake")},
         [](Bytes text) { return compile_and_show(text, {}); }},
        {"jmf", {small_jmf()}, [](Bytes file) { return compile_and_show(file, {}); }},
        {"rmf", {small_rmf()}, [](Bytes file) { return compile_and_show(file, {}); }},
        {"rad",
         {bytes_of("// lights\nlamp 255 200 100 500\n{bars 90\n")},
         [](Bytes text) { return compile_and_show(small_source("Half-Life"), text); }},
        {"leaf", stored_blocks(), open_block},
        {"living_leaf",
         {Buffer(reinterpret_cast<const uint8_t*>(living_level().data()),
                 reinterpret_cast<const uint8_t*>(living_level().data()) + living_level().size())},
         open_living_block},
        {"parcel", {web::pack_parcel(cook_input(scene, {}, 1))}, open_parcel},
        {"save", {stored_save()}, open_save},
        {"campaign", {campaign_save()}, open_campaign_save},
        {"titles",
         {bytes_of("$position -1 0.5\n$effect 2\n$fadein 0.1\nA\n{\nb\n\nc\n}\n")},
         show_title}};
}

}  // namespace

const std::vector<FuzzTarget>& fuzz_targets() {
    static const std::vector<FuzzTarget> targets = make_targets();
    return targets;
}

}  // namespace leafcast::test
