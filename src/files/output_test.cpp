#include "files/output.h"

#include <gmock/gmock.h>

#include <fstream>
#include <set>

#include "core/failure.h"
#include "files/files.h"
#include "support/files.h"

namespace airlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Output : public testing::Test {
protected:
    std::set<std::string> names() const {
        std::set<std::string> found;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path))
            found.insert(entry.path().lexically_relative(folder.path).string() + (entry.is_symlink() ? "@" : ""));
        return found;
    }

    static std::string refusalOf(const std::function<void()>& work) {
        const Result<void> done = capture(work);
        return done ? "" : describe(done.error());
    }

    ScratchFolder folder;
};

TEST_F(Output, NeverReplacesAnInputUnderAnyName) {
    Inputs inputs;
    inputs.add(folder.write("in.png", "input"));
    fs::create_symlink("in.png", folder / "soft.png");
    fs::create_hard_link(folder / "in.png", folder / "hard.png");
    fs::create_directory_symlink(".", folder / "here");
    Outputs outputs(inputs);
    for (const char* name : {"in.png", "./in.png", "soft.png", "hard.png", "here/in.png"}) {
        EXPECT_THAT(refusalOf([&] { outputs.claim(folder / name); }), HasSubstr("is an input")) << name;
        EXPECT_THAT(refusalOf([&] { outputs.write(folder / name, ""); }), HasSubstr("is an input")) << name;
        EXPECT_THAT(refusalOf([&] { outputs.remove(folder / name); }), HasSubstr("is an input")) << name;
    }
    outputs.commit();
    EXPECT_EQ(contentsOf(folder / "in.png"), "input");
}

TEST_F(Output, KnowsEveryFrameOfANumberedInput) {
    Inputs inputs;
    for (const char* name : {"a1007x.png", "a1-02x.png", "a112345x.png", "a17x.png", "a1x.png"}) folder.write(name, "");
    inputs.addNumbered(folder / "a1###x.png");
    EXPECT_THAT(inputs.files(),
                testing::UnorderedElementsAre(folder / "a1007x.png", folder / "a1-02x.png", folder / "a112345x.png"));
}

TEST_F(Output, ShowsASetOnlyWhenItIsCommittedAndLeavesNothingElse) {
    folder.write("a", "old");
    folder.write("gone", "old");
    fs::permissions(folder / "a", fs::perms::owner_read | fs::perms::owner_write);
    makeFolder(folder / "sub");
    fs::create_symlink("sub/b", folder / "link");
    for (const bool commits : {false, true}) {
        Outputs outputs;
        outputs.claimFolder(folder.path);
        outputs.write(folder / "a", "new");
        outputs.copy(folder / "gone", folder / "link");
        outputs.remove(folder / "gone");
        outputs.remove(folder / "never there");
        EXPECT_EQ(contentsOf(folder / "a"), "old");
        if (commits) outputs.commit();
    }
    EXPECT_THAT(names(), ElementsAre("a", "link@", "sub", "sub/b"));
    EXPECT_EQ(contentsOf(folder / "a") + contentsOf(folder / "link"), "newold");
    EXPECT_EQ(fs::status(folder / "a").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Output, DropsASetOfWhichOneFileFailed) {
    Outputs outputs;
    outputs.write(folder / "a", "whole");
    const auto half = [](std::ofstream& stream) { reject("{} bytes", static_cast<int>((stream << "half").tellp())); };
    EXPECT_THAT(refusalOf([&] { outputs.stream(folder / "b", half); }), HasSubstr("4 bytes"));
    outputs.commit();
    EXPECT_THAT(names(), ElementsAre());
}

TEST_F(Output, KeepsOutASecondJobButNotItsOwn) {
    Outputs first({}, "dawn"), same({}, "dawn"), other({}, "dusk");
    first.claim(folder / "a");
    same.claim(folder / "a");
    EXPECT_THAT(refusalOf([&] { other.claim(folder / "./a"); }), HasSubstr("another job"));
    EXPECT_THAT(refusalOf([&] { Outputs().claim(folder / "a"); }), HasSubstr("another job"));
    writeFileAtomically(folder / "a", "by the process that claimed it");
    std::string last;
    first.finish([&] { last += "first"; });
    EXPECT_THAT(refusalOf([&] { other.claim(folder / "a"); }), HasSubstr("another job"));
    same.finish([&] { last += "same"; });
    EXPECT_EQ(last, "same");
    EXPECT_THAT(names(), ElementsAre("a"));
    EXPECT_EQ(refusalOf([&] { other.claim(folder / "a"); }), "");
}

TEST_F(Output, SetsAsideWhereNothingIsReplaced) {
    const std::vector<fs::path> files{"a", "b"};
    EXPECT_EQ(placeAside(folder / "older", files), folder / "older");
    folder.write("older/b", "");
    EXPECT_EQ(placeAside(folder / "older", files), folder / "older/2");
}

}  // namespace
}  // namespace airlight::test
