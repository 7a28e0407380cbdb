// One state folder for several checkouts of a project, and for several projects.
#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class OneStateFolder : public TwoSides {
 protected:
  OneStateFolder() {
    rule("run: cat $ASSAY_PROJECT/$SIDE\n");
    EXPECT_EQ(shell(R"(
        mkdir -p repo/checks && mv rules repo/checks && cd repo && echo 1.5 | tee checks/ref >checks/new
        git init -q && git add . && git -c user.name=n -c user.email=n@example.org commit -qm first)")
                  .status,
              0);
  }

  Outcome in(const std::string& folder, const std::string& arguments) const {
    return assay(fmt::format("-C {}/checks {} --state \"$PWD/state\"", folder, arguments));
  }
};

TEST_F(OneStateFolder, AJobsRunCanBeReviewedInAnyClone) {
  shell(
      "git clone -q repo job; git clone -q file://$PWD/repo/.git/ mine; git clone -q mine second");
  ASSERT_EQ(in("job", "run").status, 0);
  shell("rm -rf job");
  for (const std::string clone : {"repo", "mine", "second"})
    EXPECT_THAT(in(clone, "baseline accept --why x").out, HasSubstr("1 saved")) << clone;
}

TEST_F(OneStateFolder, AnOriginIsTheSameByAnyWayOfAccessAndKeepsNoPassword) {
  const auto clone = [&](const std::string& name, const std::string& url) {
    shell(fmt::format("git clone -q repo {0}; git -C {0} remote set-url origin {1}", name, url));
  };
  clone("job", "https://robot:secret@Example.org:8443/team/repo/");
  clone("ssh", "git@example.org:team/repo.git");
  clone("other", "git@example.org:team/other.git");
  ASSERT_EQ(in("job", "run").status, 0);
  EXPECT_EQ(shell("grep -r secret state").status, 1);
  EXPECT_EQ(in("ssh", "baseline accept --why x").status, 0);
  for (const std::string command : {"baseline accept --why x", "run --rejudge"})
    EXPECT_THAT(in("other", command).err, HasSubstr("are of other projects")) << command;
}

TEST_F(OneStateFolder, NewsAndHistoryLeaveOutOtherProjects) {
  shell("mkdir other; cp -r repo/checks other; echo 2.5 >other/checks/new");
  in("repo", "run");
  in("other", "run");
  shell("echo 2.5 >repo/checks/new");
  EXPECT_THAT(in("repo", "run --markdown -").out, HasSubstr("no-baseline -"));
  EXPECT_EQ(in("repo", "history --json -").json()["history"][0]["runs"].size(), 2);
  EXPECT_THAT(in("other", "run --markdown -").out, Not(HasSubstr("no-baseline")));
}

TEST_F(OneStateFolder, NewsOutlastsThrowawayCopiesThatAreNoClones) {
  shell("mkdir one two; cp -r repo/checks one; cp -r repo/checks two; echo 2.5 >two/checks/new");
  in("one", "run");
  shell("rm -r one");
  EXPECT_THAT(in("two", "run --markdown -").out, HasSubstr("no-baseline -"));
}

}  // namespace
}  // namespace assay::testing
