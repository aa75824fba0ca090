// Walks a cooked level for a second, with nothing that draws.
#include <fstream>

#include "leafcast/leaf/leaf_file.h"
#include "leafcast/runtime/session.h"

int main(int count, char** arguments) {
    using namespace leafcast;
    if (count != 2) return 2;
    std::ifstream file(arguments[1], std::ios::binary);
    const auto block = read_leaf(Buffer(std::istreambuf_iterator<char>(file), {}));
    if (!block) return 1;

    const Level level = Level::in(*block);
    std::vector<std::byte> memory(Session::bytes_needed(level, Session::Drawing::None));
    Arena arena(memory);
    const Session session(level, arena, Session::Drawing::None);
    const vec3 start = session.play().player().origin;
    for (int step = 0; step < 60; ++step) session.step({.move = {1, 0, 0}});
    return distance(session.play().player().origin, start) > 32 ? 0 : 1;
}
