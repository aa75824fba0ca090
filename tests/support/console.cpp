#include "support/console.h"

namespace leafcast::test {
namespace {

void count_cost(const SentStrip& strip, SentFrame& frame) {
    for (size_t first = 0; first + 2 < strip.vertices.size(); first += 6) {
        const auto piece = std::span(strip.vertices)
                               .subspan(first, std::min<size_t>(strip.vertices.size() - first, 8));
        Box box;
        for (const SentVertex& vertex : piece) box.add({vertex.x, vertex.y, 0});
        const vec2 tiles = min(floor(vec2(box.max) / 32.0F), vec2(19, 14)) -
                           max(floor(vec2(box.min) / 32.0F), 0.0F) + 1.0F;
        frame.bytes += 12 + 24 * size_of(piece);
        if (tiles.x > 0 && tiles.y > 0) frame.pointers += static_cast<uint32_t>(tiles.x * tiles.y);
    }
}

std::string fault_of(const SentStrip& strip, size_t texture_bytes) {
    if (strip.vertices.size() < 3) return "a strip has no triangle";
    if ((strip.header[0] & 8) != 0 && strip.texture_address() >= texture_bytes)
        return "a texture lies outside its memory";
    for (const SentVertex& vertex : strip.vertices) {
        if (!std::isfinite(vertex.x + vertex.y + vertex.z + vertex.u + vertex.v))
            return "a coordinate is not finite";
        if (!(vertex.z > 0)) return "1/w is not above 0";
    }
    return "";
}

const char* fault_of(uint32_t kind, bool in_list, bool in_strip) {
    if (kind != 0 && kind != 4 && kind != 7) return "a record is of no known kind";
    if (kind != 7 && in_strip) return "a strip has no end";
    return kind != 4 && !in_list ? "a list has no header" : nullptr;
}

std::string read_records(std::span<const pvr::Record> records, size_t texture_bytes,
                         SentFrame& frame) {
    std::vector<uint32_t> lists;
    SentStrip strip{};
    bool is_open = false;
    for (const pvr::Record& record : records) {
        const uint32_t kind = record[0] >> 29;
        if (const char* fault = fault_of(kind, is_open, !strip.vertices.empty())) return fault;
        if (kind == 4) {
            if (is_open && strip.header == record) return "a header changes nothing";
            strip.header = record;
            if (!is_open) lists.push_back(strip.list());
            if (lists.back() != strip.list()) return "a list has no end";
        } else if (kind == 7) {
            strip.vertices.push_back(std::bit_cast<SentVertex>(record));
        }
        is_open = kind != 0;
        if (record[0] != 0xf0000000) continue;
        if (std::string fault = fault_of(strip, texture_bytes); !fault.empty()) return fault;
        count_cost(strip, frame);
        frame.strips.push_back(strip);
        strip.vertices.clear();
    }
    return is_open || lists != std::vector{0U, 4U, 2U} ? "the lists are not the three, each once"
                                                       : "";
}

}  // namespace

dreamcast::ConsoleLevel for_console(const Scene& scene, const dreamcast::LightOptions& options) {
    Warnings warnings;
    return dreamcast::cook_for_console(Level::in(cook(scene)), options, warnings);
}

std::optional<SentVertex> SentStrip::at(vec2 place) const {
    for (size_t i = 2; i < vertices.size(); ++i) {
        const auto to = [&](size_t corner) {
            return glm::dvec2(vertices[i - corner % 3].x, vertices[i - corner % 3].y) -
                   glm::dvec2(place);
        };
        const auto area = [&](size_t corner) {
            return to(corner + 1).x * to(corner + 2).y - to(corner + 1).y * to(corner + 2).x;
        };
        const glm::dvec3 weights =
            glm::dvec3(area(0), area(1), area(2)) / (area(0) + area(1) + area(2));
        if (!all(greaterThanEqual(weights, glm::dvec3(-1e-6)))) continue;
        vec3 sum(0);
        for (size_t corner = 0; corner < 3; ++corner) {
            const SentVertex& vertex = vertices[i - corner];
            sum += vec3(vertex.u, vertex.v, 1) * vertex.z *
                   static_cast<float>(weights[static_cast<int>(corner)]);
        }
        return SentVertex{
            0, place.x, place.y, sum.z, sum.x / sum.z, sum.y / sum.z, vertices[i].color, 0};
    }
    return std::nullopt;
}

SentFrame TestConsole::send(const Camera& camera) {
    renderer.prepare(world.build_frame(camera, pvr::kAspect));
    pvr::Record* end = records_.data();
    for (const pvr::List list : pvr::kLists) end = pvr::end_list(renderer.send(list, end));
    renderer.upload_light();
    SentFrame frame;
    frame.fault = read_records({records_.data(), end}, 2 * texture_memory.size(), frame);
    return frame;
}

}  // namespace leafcast::test
