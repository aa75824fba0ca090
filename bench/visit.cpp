// The native half of bench/web.js: the microseconds of CPU that a page's frame takes, apart from
// the driver. usage: visit_bench MAP FRAMES
#include "visit/visit.h"

#include <epoxy/gl.h>

#include <cstdio>
#include <ctime>

#include "leafcast/open/open.h"
#include "leafcast/web/parcel.h"

namespace leafcast {
namespace {

/// libepoxy calls through pointers, which can be set.
template <class... Calls>
void silence(Calls&... calls) {
    ((calls = [](auto...) {}), ...);
}

void walk(web::Visit& visit, int frames) {
    visit.explorer().restart();
    for (int frame = 0; frame < frames; ++frame) {
        if (visit.advance({.move = {1, 0}, .turn = {0, frame % 120 < 30 ? 1 : 0}}, 1.0F / 60))
            visit.go_on({});
        visit.draw(1280, 720);
    }
}

double microseconds_a_frame(const Path& map, int frames) {
    const DiskSource disk;
    Warnings warnings;
    GameFiles files(disk, DiskSource::full_path(map), {}, warnings);
    const Buffer parcel = web::pack_parcel(require(open_to_store(files, {}, warnings)));
    web::Visit visit("map", parcel, "", 16.0F / 9);
    visit.start_renderer(GlContext::Own);
    silence(glClear, glDrawElements, glFinish);
    walk(visit, frames);  // for the shaders and the textures
    silence(glActiveTexture, glBindBuffer, glBindFramebuffer, glBindTexture, glBindVertexArray,
            glBlendColor, glBlendFuncSeparate, glBufferData, glClearColor, glDepthFunc, glDepthMask,
            glDisable, glEnable, glPolygonOffset, glTexSubImage2D, glUniform1f, glUniform2fv,
            glUniform3fv, glUniform4fv, glUniformMatrix4fv, glUseProgram, glViewport);
    const std::clock_t start = std::clock();
    walk(visit, frames);
    return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / frames;
}

}  // namespace
}  // namespace leafcast

int main(int count, char** words) {
    if (count != 3) return std::fputs("usage: visit_bench MAP FRAMES\n", stderr), 2;
    const auto cost = leafcast::attempt(
        [&] { return leafcast::microseconds_a_frame(words[1], std::atoi(words[2])); });
    std::puts((cost ? std::to_string(*cost) : cost.error().message).c_str());
    return cost ? 0 : 1;
}
