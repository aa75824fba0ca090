#include "support/test_source.h"

namespace leafcast::test {

std::string Block::text() const {
    std::string text = "{\n";
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const double way = side % 2 == 0 ? 1 : -1;
        const dvec3 foot = (min + max) / 2.0 + turn[axis] * way * (max - min)[axis] / 2.0;
        const dvec3 u = turn[(axis + 1) % 3];
        const dvec3 v = turn[(axis + 2) % 3];
        const dvec3 along = way * u * (max - min)[(axis + 1) % 3];
        const dvec3 up = v * (max - min)[(axis + 2) % 3];
        const dvec3 corner = foot - (along + up) / 2.0;
        if (decimals) {
            for (const dvec3& point : {corner + along, corner, corner + up})
                text += formatted("( {:.{}f} {:.{}f} {:.{}f} ) ", point.x, *decimals, point.y,
                                  *decimals, point.z, *decimals);
        } else {
            for (const dvec3& point : {foot + 64 * way * u, foot, foot + 64.0 * v})
                text += formatted("( {} {} {} ) ", point.x, point.y, point.z);
        }
        text +=
            formatted("{} [ {} {} {} 0 ] [ {} {} {} 0 ] 0 1 1\n",
                      side == 4 ? top.value_or(texture) : texture, u.x, u.y, u.z, v.x, v.y, v.z);
    }
    return text + "}\n";
}

TestSource TestSource::room(const std::string& roof) {
    TestSource source;
    for (int side = 0; side < 6; ++side) {
        Block wall{dvec3(-272), dvec3(272), side == 4 ? roof : "wall"};
        (side % 2 == 0 ? wall.min : wall.max)[side / 2] = side % 2 == 0 ? 256 : -256;
        source.add(wall);
    }
    return source.add("info_player_start", "origin 0,0,8");
}

TestSource& TestSource::add(const Block& block) {
    blocks.push_back(block);
    return *this;
}

TestSource& TestSource::add(const std::string& class_name, const std::string& words,
                            const std::vector<Block>& its_blocks) {
    entities += "{\n" + keys("classname " + class_name + " " + words);
    for (const Block& block : its_blocks) entities += block.text();
    entities += "}\n";
    return *this;
}

std::string TestSource::text() const {
    std::string text = "// Game: " + game + "\n{\n" +
                       keys("classname worldspawn wad C:\\wads\\test.wad " + worldspawn);
    for (const Block& block : blocks) text += block.text();
    return text + "}\n" + entities;
}

Buffer test_wad(char version) {
    TestTexture bars{"{bars"};
    bars.index = [](int x, int /*y*/) -> uint8_t { return x < 8 ? 255 : 100; };
    return wad_of(
        {{"wall"}, {"lamp"}, bars, {"+0blink"}, {"+1blink"}, {"!water"}, {"*water"}, {"sky"}},
        version);
}

Result<CompiledMap> TestSource::try_compile(const CompileOptions& options,
                                            Warnings* warnings) const {
    MemoryGame disk;
    const auto put = [&](const std::string& name, const std::string& content) {
        disk.files["/games/mod/" + name] = bytes_of(content);
    };
    put("maps/test.map", text());
    for (const auto& [name, content] : files) put(name, content);
    disk.files["/games/mod/test.wad"] = test_wad(game == "Quake" ? '2' : '3');
    disk.files["/games/mod/gfx/palette.lmp"] = test_quake_palette();
    Warnings& told = warnings ? *warnings : disk.warnings;
    GameFiles found(disk, "/games/mod/maps/test.map", {}, told);
    return compile_map(found, options, told);
}

PlainBsp TestSource::compiled(const CompileOptions& options) const {
    Result<CompiledMap> map = try_compile(options);
    if (!map) throw std::runtime_error(map.error().message);
    return PlainBsp(std::move(map->bsp));
}

Result<CompiledMap> compile_on_disk(const Path& source, const CompileOptions& options) {
    const DiskSource disk;
    Warnings warnings;
    GameFiles files(disk, DiskSource::full_path(source), {}, warnings);
    return compile_map(files, options, warnings);
}

std::vector<Path> sources_in(const Path& corpus) {
    std::vector<Path> found;
    for (const Path& path : std::filesystem::recursive_directory_iterator(corpus)) {
        if (path.extension() == ".map") found.push_back(path);
    }
    std::ranges::sort(found);
    EXPECT_FALSE(found.empty());
    return found;
}

}  // namespace leafcast::test
