// For libFuzzer. LEAFCAST_FUZZ names the target, and LEAFCAST_SEEDS a folder to write its seeds in.
// Real files under LEAFCAST_REAL are seeds too.
#include <fstream>

#include "real_seeds.h"
#include "support/fuzz_targets.h"

namespace {

const leafcast::test::FuzzTarget* target = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    const char* name = std::getenv("LEAFCAST_FUZZ");
    for (const auto& each : leafcast::test::fuzz_targets()) {
        if (!name) fmt::print("{}\n", each.name);
        if (name && each.name == name) target = &each;
    }
    if (!target) std::exit(name ? 2 : 0);
    const char* folder = std::getenv("LEAFCAST_SEEDS");
    if (!folder) return 0;
    std::vector<leafcast::Buffer> seeds = target->seeds;
    if (const char* real = std::getenv("LEAFCAST_REAL"); real && std::filesystem::exists(real))
        std::ranges::move(leafcast::test::real_seeds(name, real), std::back_inserter(seeds));
    for (size_t i = 0; i < seeds.size(); ++i)
        std::ofstream(leafcast::formatted("{}/seed-{}", folder, i), std::ios::binary)
            << leafcast::as_text(seeds[i]);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    target->run({bytes, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
