// Whatever the bytes, a file is refused or drawn. The sanitizers make these tests of memory too.
#include <rapidcheck.h>

#include "support/fuzz_targets.h"

namespace leafcast::test {
namespace {

void damage(Buffer& file) {
    const auto within = [](size_t end) {
        return *rc::gen::resize(100, rc::gen::inRange<size_t>(0, end));
    };
    constexpr uint32_t kAwkward[] = {0,          1,          2,          0xffff,     0x8000,
                                     0x7fffffff, 0x80000000, 0xffffffff, 0x7fc00000, 0x4a000000,
                                     0xca000000, 0x00000100, 0x20000000, 0x39396531 /* "1e99" */};
    for (size_t edits = 1 + within(3); edits > 0; --edits) {
        // Pixels come late in a file, and records early.
        const size_t at = within(within(2) == 0 ? file.size() - 4 : 1 + within(file.size() - 4));
        if (within(2) == 0) {
            overwrite(file, at, static_cast<uint8_t>(within(256)));
        } else {
            overwrite(file, at, kAwkward[within(std::size(kAwkward))]);
        }
    }
}

TEST(Damage, NoEditCrashesTheWayToAPicture) {
    setenv("RC_PARAMS", "seed=1 max_success=200", 0);
    for (const FuzzTarget& target : fuzz_targets()) {
        for (const Buffer& seed : target.seeds) EXPECT_TRUE(target.run(seed)) << target.name;
        int drawn = 0;
        EXPECT_TRUE(rc::check([&] {
            Buffer file = *rc::gen::elementOf(target.seeds);
            damage(file);
            drawn += target.run(file) ? 1 : 0;
        })) << target.name;
        EXPECT_GT(drawn, 0) << target.name;
    }
}

// A file's name is that of its target, a dash, and what is odd about the file.
TEST(Damage, WhatTheFuzzerFoundIsHarmless) {
    size_t count = 0;
    for (const Path& file :
         std::filesystem::directory_iterator(LEAFCAST_CHECKOUT "/tests/fuzz/found")) {
        const std::string name = file.filename().string();
        const auto target =
            std::ranges::find(fuzz_targets(), name.substr(0, name.find('-')), &FuzzTarget::name);
        ASSERT_NE(target, fuzz_targets().end()) << name;
        EXPECT_NO_THROW(target->run(read_file(file))) << name;
        ++count;
    }
    EXPECT_GT(count, 0U);
}

}  // namespace
}  // namespace leafcast::test
