#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "execute/sources.h"
#include "os/files.h"
#include "support/sandbox.h"

namespace assay::testing {
namespace {

using ::testing::ElementsAre;

class RevisionTest : public Sandbox {
 protected:
  void git(const std::string& script) const {
    const Outcome outcome = shell(
        "set -e; git() { command git -c user.name=t -c user.email=t@example.org -c "
        "protocol.file.allow=always \"$@\"; }; commit() { git init -q; git add -A; git commit -qm "
        "m; }\n" +
        script);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  // Of the project in `folder`, with this one source.
  Sources sources(const std::string& source, const std::string& folder = "") const {
    const fs::path project = fs::canonical(root() / folder);
    return {{project, project / ".assay"}, {fs::canonical(project / source)}, project / ".assay/r"};
  }

  static std::string text_of(const fs::path& file) { return read_file(file, 100); }
};

TEST_F(RevisionTest, ACopyHasTheTrackedFilesOfThenAndTheUntrackedOnesOfNow) {
  for (const char* name : {"src/edited", "src/deleted"}) write(name, "old");
  write(".gitignore", "ignored\n");
  git("commit; rm src/deleted; echo > src/added; git add -A");
  for (const char* name : {"src/edited", "src/untracked", "src/ignored/deep/file"})
    write(name, "new");
  const fs::path copy = root() / ".assay/copy";
  sources("src").copy({"src"}, "HEAD", copy);
  EXPECT_THAT(list_tree(copy), ElementsAre("deleted", "edited", "ignored/deep/file", "untracked"));
  EXPECT_EQ(text_of(copy / "edited") + text_of(copy / "untracked"), "oldnew");
  EXPECT_FALSE(fs::is_symlink(copy / "untracked") || fs::is_symlink(copy / "ignored"));
}

TEST_F(RevisionTest, APathThatLeavesTheProjectLeadsWhereItShould) {
  for (const char* name : {"solver/value", "data/value", "tests/rules/x"}) write(name, "old");
  git("cd solver; commit");
  for (const char* name : {"solver/value", "data/value"}) write(name, "new");
  const fs::path project = sources("../solver", "tests").project_at("HEAD");
  EXPECT_EQ(text_of(project / "../solver/value"), "old");
  EXPECT_EQ(text_of(project / "../data/value"), "new");
}

TEST_F(RevisionTest, ASourceThatWasNotThereThenIsRefusedAlthoughItsFilesAreUntracked) {
  write("other", "");
  git("commit");
  write("src/value", "new");
  EXPECT_THAT([&] { sources("src").folder_at({"src"}, "HEAD"); },
              ::testing::ThrowsMessage<Error>(::testing::HasSubstr("the revision 'HEAD' has no")));
}

TEST_F(RevisionTest, PrepareIsSharedUntilAFileThatItMayReadDiffers) {
  for (const char* name : {"src/value", "tools/mesh"}) write(name, "old");
  git("commit");
  const auto is_shared = [&](const std::string& script) {
    return sources("src").version_of({{"src"}, Command{script}}, {}, "HEAD").empty();
  };
  write("src/untracked", "");
  EXPECT_TRUE(is_shared("$ASSAY_PROJECT/tools/mesh"));
  write("tools/mesh", "new");
  EXPECT_TRUE(is_shared("fill"));
  EXPECT_FALSE(is_shared("$ASSAY_PROJECT/tools/mesh"));
  write("src/fill", "$ASSAY_PROJECT/tools/mesh");
  EXPECT_FALSE(is_shared("fill")) << "through the script";
  git("rm src/fill; ln -s ../tools src/tools; git add src/tools; git commit -qm link");
  EXPECT_FALSE(is_shared("fill")) << "through the link";
}

TEST_F(RevisionTest, ASubmoduleIsAtTheCommitThatTheProjectRecorded) {
  write("upstream/inner/value", "first");
  write("main/x", "");
  git("(cd upstream; commit); cd main; git init -q; git submodule -q add ../upstream lib; commit\n"
      "cd lib; printf second > inner/value; git commit -qam later");
  Sources all = sources("lib/inner", "main");
  EXPECT_EQ(text_of(all.folder_at({"lib/inner"}, "HEAD") / "value"), "first");
  EXPECT_NE(all.version_of({{"lib/inner"}, Command{"fill"}}, {}, "HEAD"), "");
}

TEST_F(RevisionTest, AnOriginHasNoCredentials) {
  git("git init -q; git remote add origin none");
  for (const char* address :
       {"https://example.org/a/b.git", "https://me:TOKEN@example.org:8443/a/b/",
        "git@example.org:a/b.git", "https://example.org/a/b.git?private_token=TOKEN",
        "https://example.org/a/b?user=a@b&t=TOKEN", "https://me:TO/K@EN@example.org/a/b#TOKEN",
        "https://me:TO/K?EN@example.org/a/b"}) {
    git(std::string("git remote set-url origin '") + address + "'");
    EXPECT_EQ(git_origin(fs::canonical(root())), "example.org/a/b") << address;
  }
  EXPECT_EQ(without_query("example.org/a/b.git?private_token=TOKEN/sub"), "example.org/a/b/sub");
}

TEST_F(RevisionTest, NoCommandOnItsSideGetsTheUsersOwnUntrackedFiles) {
  write("p/src/value", "");
  git("cd p; commit; mkdir small large; echo mine | tee small/f large/f ../beside; truncate -s 1G "
      "large/g");
  const std::string project = sources("src", "p").project_at("HEAD");
  EXPECT_EQ(shell("cd " + project + "; cat small/f large/f ../beside").out, "mine\nmine\nmine\n");
  shell("P=" + project +
        "; echo other > $P/small/f; mkdir copy; cd copy; cp -r $P/large $P/../beside .\n"
        "rm large/f; echo other > beside");
  EXPECT_EQ(read("p/small/f") + read("p/large/f") + read("beside"), "mine\nmine\nmine\n");
}

TEST_F(RevisionTest, AnUntrackedLinkLeadsToTheFileOfThen) {
  write("src/value", "old");
  git("commit; mkdir src/farm; ln -s ../value src/farm/near; ln -s $(pwd -P)/src/value "
      "src/farm/far");
  write("src/value", "new");
  const fs::path copy = root() / ".assay/copy";
  sources("src").copy({"src"}, "HEAD", copy);
  EXPECT_EQ(text_of(copy / "farm/near") + text_of(copy / "farm/far"), "oldold");
}

TEST_F(RevisionTest, ASubmoduleThatWasAddedLaterIsNotThere) {
  write("upstream/value", "");
  write("main/src/x", "");
  git("(cd upstream; commit); cd main; commit; git submodule -q add ../upstream src/lib; commit");
  EXPECT_THAT(list_tree(sources("src", "main").folder_at({"src"}, "HEAD~1")), ElementsAre("x"));
}

}  // namespace
}  // namespace assay::testing
