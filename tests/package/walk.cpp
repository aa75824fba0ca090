#include "leafcast/game/engine.h"

void leafcast::run_game(Engine& engine) {
    engine.load("cloister");
    const vec3 eye = engine.camera.eye;
    engine.log({"the floor is ",
                std::lround(eye.z - engine.trace(eye, eye - vec3(0, 0, 500)).end.z), " below"});
}
