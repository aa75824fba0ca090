#include "leafcast/export/output_file.h"

#include "support/game.h"

namespace leafcast::test {
namespace {

namespace fs = std::filesystem;

TEST(OutputFile, WithNoNameIsAnErrorAndNoException) {
    EXPECT_THAT(write_file("", {}), FailsWith(Code::CannotWrite, "cannot write"));
}

class OutputRule : public testing::Test {
protected:
    [[nodiscard]] std::string text(const Path& name) const {
        return std::string(as_text(read_file(folder.path / name)));
    }

    const TemporaryFolder folder;
    const Path mine = folder.write("mine.txt", bytes_of("keep"));
    const Buffer fresh = bytes_of("new");
    Outputs outputs;
};

TEST_F(OutputRule, OnlyTheUsersOwnLinksAreFollowed) {
    fs::create_symlink("mine.txt", folder.path / "link.png");
    fs::create_directory_symlink(".", folder.path / "sub");
    EXPECT_TRUE(outputs.write({folder.path, "link.png"}, fresh));
    EXPECT_THAT(outputs.write({folder.path, "sub/mine.txt"}, fresh),
                FailsWith(Code::CannotWrite, "sub is a link"));
    EXPECT_EQ(text("mine.txt"), "keep");
    EXPECT_EQ(text("link.png"), "new");

    fs::create_symlink("later.png", folder.path / "named.png");
    EXPECT_TRUE(outputs.write({folder.path / "named.png"}, fresh));
    EXPECT_TRUE(outputs.write({folder.path / "sub", "mine.txt"}, fresh));
    EXPECT_EQ(text("later.png") + text("mine.txt"), "newnew");
}

TEST_F(OutputRule, AReplacedFileKeepsItsModeAndAReadOnlyOneStays) {
    fs::permissions(mine, fs::perms::owner_read);
    EXPECT_THAT(outputs.write({{{folder.path, "other"}, fresh}, {{mine}, fresh}}),
                FailsWith(Code::CannotWrite, "read-only"));
    EXPECT_THAT(outputs.remove({mine}), FailsWith(Code::CannotWrite, "read-only"));
    EXPECT_THAT(folder.names_in(), testing::ElementsAre("mine.txt"));
    fs::permissions(mine, fs::perms(0640));
    EXPECT_TRUE(write_file(mine, fresh));
    EXPECT_EQ(fs::status(mine).permissions(), fs::perms(0640));
}

TEST_F(OutputRule, AFileThatIsReadEvenLaterInTheRunIsNotReplaced) {
    Outputs batch(Outputs::Replacing::AtTheEnd);
    folder.write("old.png", bytes_of("old"));
    fs::create_symlink("mine.txt", folder.path / "alias");
    EXPECT_TRUE(batch.write({folder.path, "mine.txt"}, fresh));
    EXPECT_TRUE(batch.write({folder.path, "old.png"}, fresh));
    batch.protect(folder.path / "alias");
    EXPECT_EQ(batch.finish().size(), 1U);
    EXPECT_EQ(text("mine.txt") + text("old.png"), "keepnew");
    EXPECT_THAT(folder.names_in(), testing::ElementsAre("alias", "mine.txt", "old.png"));
}

}  // namespace
}  // namespace leafcast::test
