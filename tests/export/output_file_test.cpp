#include "leafcast/export/output_file.h"

#include "support/game.h"

namespace leafcast::test {
namespace {

TEST(OutputFile, WithNoNameIsAnErrorAndNoException) {
    EXPECT_THAT(write_file("", {}), FailsWith(Code::CannotWrite, "cannot write"));
    EXPECT_THAT(replace_file("", {}), FailsWith(Code::CannotWrite, "cannot write"));
}

}  // namespace
}  // namespace leafcast::test
