#include "leafcast/formats/map_source.h"

#include <algorithm>
#include <charconv>

#include "leafcast/core/limits.h"
#include "leafcast/formats/editor_files.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/map_sides.h"

namespace leafcast {
namespace {

/// The text of a source, a word at a time.
class MapText {
public:
    explicit MapText(Bytes file) : text_(as_text(file)) {}

    [[nodiscard]] uint32_t line() const { return line_; }
    [[nodiscard]] std::string_view game() const { return game_; }

    /// The first character of the next word; 0 at the end.
    char peek() {
        skip_spaces();
        return text_.empty() ? '\0' : text_[0];
    }

    /// Returns the digit of the last `//TX1` or `//TX2` that was passed over since the last call,
    /// or else 0.
    char take_quark_mark() { return std::exchange(quark_mark_, '\0'); }

    bool take(char mark) {
        if (peek() != mark) return false;
        text_.remove_prefix(1);
        return true;
    }

    void expect(char mark) {
        if (!take(mark)) fail_for_want_of(formatted("'{}'", mark));
    }

    /// A word runs to the next space, so that a texture's name may hold braces.
    std::string word() {
        if (peek() == '"') return quoted();
        const std::string_view found = next_word();
        text_.remove_prefix(found.size());
        return std::string(found);
    }

    /// TrenchBroom writes \" for a quotation mark, which the games cannot read: it becomes an
    /// apostrophe. But a Windows path may end in a backslash, so a line's last mark always closes.
    std::string quoted() {
        if (!take('"')) fail_for_want_of("text in quotation marks");
        std::string value;
        for (;;) {
            const size_t end = next_mark();
            if (end == std::string_view::npos) fail("a quotation mark is not closed on its line");
            value += text_.substr(0, end);
            text_.remove_prefix(end + 1);
            if (!value.ends_with('\\') || next_mark() == std::string_view::npos) break;
            value.back() = '\'';
        }
        std::erase(value, '\0');
        return value;
    }

    double number() {
        take('+');
        double value = 0;
        const auto [end, error] = std::from_chars(text_.data(), text_.data() + text_.size(), value);
        const bool ends_well = end == text_.data() + text_.size() || is_space(*end) ||
                               *end == ')' || *end == ']' || *end == '}' || *end == '/';
        if (error != std::errc() || !ends_well || !std::isfinite(value))
            fail_for_want_of("a number");
        text_.remove_prefix(static_cast<size_t>(end - text_.data()));
        return value;
    }

    dvec3 vector() {
        const double x = number();
        const double y = number();
        return {x, y, number()};
    }

    template <class... Args>
    [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
        refuse(Code::BadMapText, "line {}: {}", line_,
               formatted(format, std::forward<Args>(args)...));
    }

    [[noreturn]] void fail_for_want_of(std::string_view wanted) {
        if (peek() == '\0') fail("the file ends where {} should be", wanted);
        fail("found \"{}\" where {} should be", next_word().substr(0, 32), wanted);
    }

private:
    static bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }

    [[nodiscard]] std::string_view next_word() const {
        return {text_.begin(), std::ranges::find_if(text_, is_space)};
    }

    /// Finds the next quotation mark on this line.
    [[nodiscard]] size_t next_mark() const {
        const size_t at = text_.find_first_of("\"\r\n");
        return at != std::string_view::npos && text_[at] == '"' ? at : std::string_view::npos;
    }

    void skip_spaces() {
        constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
        constexpr std::string_view kGame = "// Game: ";
        while (!text_.empty()) {
            size_t skipped = 1;
            if (is_space(text_[0])) {
                if (text_[0] == '\n' || (text_[0] == '\r' && !text_.starts_with("\r\n"))) ++line_;
            } else if (text_.starts_with("//") || text_[0] == ';') {
                skipped = std::min(text_.find_first_of("\r\n"), text_.size());
                if (is_among(text_.substr(0, 5), "//TX1 //TX2")) quark_mark_ = text_[4];
                if (text_.starts_with(kGame)) game_ = text_.substr(0, skipped).substr(kGame.size());
            } else if (text_.starts_with(kByteOrderMark)) {
                skipped = kByteOrderMark.size();
            } else {
                return;
            }
            text_.remove_prefix(skipped);
        }
    }

    std::string_view text_;  ///< what is left
    std::string_view game_;
    uint32_t line_ = 1;
    char quark_mark_ = '\0';
};

SidePoints read_points(MapText& text) {
    SidePoints points{};
    for (dvec3& point : points) {
        text.expect('(');
        point = text.vector();
        text.expect(')');
        if (any(greaterThan(abs(point), dvec3(limits::kCoordinate))))
            text.fail("a point is over {} units from the origin", limits::kCoordinate);
    }
    return points;
}

/// QuArK's own mapping: from the first point, 128 texels go across to one of the others, and 128 up
/// to the last.
std::array<dvec4, 2> texels_between(dvec3 corner, dvec3 across_to, dvec3 up_to) {
    const dvec3 across = (across_to - corner) / 128.0;
    const dvec3 down = (corner - up_to) / 128.0;
    const dvec3 normal = cross(across, down);
    const dvec3 s = cross(down, normal) / dot(normal, normal);
    const dvec3 t = cross(normal, across) / dot(normal, normal);
    return {dvec4(s, -dot(s, corner)), dvec4(t, -dot(t, corner))};
}

std::optional<MapSide> read_side(MapText& text, MapSource& source) {
    const SidePoints points = read_points(text);
    const std::optional<ExactPlane> plane = plane_through(points);
    MapSide side{plane.value_or(ExactPlane{{0, 0, 1}, 0}), text.word(), {}};
    const bool has_axes = text.peek() == '[';
    if (has_axes) {
        source.is_valve_220 = true;
        for (dvec4& axis : side.texels) {
            text.expect('[');
            const dvec3 direction = text.vector();
            axis = {direction, text.number()};
            text.expect(']');
        }
        text.number();  // the turn, which the axes have already made
    } else {
        side.texels = upright_texels(side.plane.normal);
        for (dvec4& axis : side.texels) axis.w = text.number();
        turn_texels(side.texels, text.number());
    }
    dvec2 scale{text.number(), text.number()};
    const SourcePlace place{text.line()};
    text.take_quark_mark();
    // Quake 2's contents, flags and value, which some editors write for any game.
    while (text.peek() == '-' || (text.peek() >= '0' && text.peek() <= '9')) text.number();
    if (const char form = text.take_quark_mark(); form != '\0' && plane && !has_axes) {
        scale = dvec2(1);
        side.texels = form == '1' ? texels_between(points[0], points[2], points[1])
                                  : texels_between(points[0], points[1], points[2]);
    }
    scale_texels(side.texels, scale, place);
    return plane ? std::optional(side) : std::nullopt;
}

MapBrush read_brush(MapText& text, MapSource& source) {
    MapBrush brush{{}, {text.line()}};
    if (text.peek() == 'b' || text.peek() == 'p')
        text.fail("\"{:.32}\" is of Quake 3 or later; save the map as Valve 220", text.word());
    while (!text.take('}')) {
        if (text.peek() != '(') text.fail_for_want_of("a brush's side or '}'");
        const uint32_t line = text.line();
        if (std::optional<MapSide> side = read_side(text, source)) {
            brush.sides.push_back(std::move(*side));
        } else {
            brush.lost_side = {line};
        }
        if (brush.sides.size() > limits::kBrushSides)
            text.fail("a brush has over {} sides", limits::kBrushSides);
    }
    return brush;
}

void read_key(MapText& text, MapEntity& entity, Warnings& warnings) {
    if (text.peek() != '"') text.fail_for_want_of("a key, a brush or '}'");
    const uint32_t line = text.line();
    std::string key = text.quoted();
    if (text.peek() != '"' || text.line() != line)
        refuse(Code::BadMapText, "line {}: the key \"{:.64}\" has no value", line, key);
    entity.keys.emplace_back(std::move(key), text.quoted());
    if (const auto fault = misspelt_numbers(entity.keys.back().first, entity.keys.back().second))
        warnings.push_back(diagnose(Code::UnreadText, "line {}: {}", line, *fault));
    check_limit(entity.keys.size(), limits::kEntityKeys, "keys on one entity");
}

}  // namespace

std::string SourcePlace::text() const {
    return entity == kNone  ? formatted("line {}", line)
           : brush == kNone ? formatted("entity {}", entity)
                            : formatted("entity {} brush {}", entity, brush);
}

bool is_map_source(Bytes start) {
    if (is_jmf(start) || is_rmf(start)) return true;
    if (identify(start) != FileKind::Other || is_gltf(start)) return false;
    const char first = MapText(start).peek();
    return first == '{' || (first == '\0' && as_text(start).find("//") != std::string_view::npos);
}

Result<MapSource> read_map_source(Bytes file) {
    return attempt([&] {
        if (!is_map_source(file)) throw wrong_kind(file, "a map's source");
        if (is_jmf(file)) return read_jmf(file);
        if (is_rmf(file)) return read_rmf(file);
        MapText text(file);
        MapSource source;
        size_t sides = 0;
        while (text.peek() != '\0') {
            text.expect('{');
            MapEntity entity;
            entity.place = {text.line()};
            while (!text.take('}')) {
                if (text.take('{')) {
                    entity.brushes.push_back(read_brush(text, source));
                    sides += std::max<size_t>(entity.brushes.back().sides.size(), 1);
                    check_limit(sides, limits::kSourceSides, "sides of brushes");
                    continue;
                }
                read_key(text, entity, source.warnings);
            }
            source.entities.push_back(std::move(entity));
            check_limit(source.entities.size(), limits::kEntities, "entities");
        }
        source.game = text.game();
        return source;
    });
}

}  // namespace leafcast
