// One state folder for several checkouts of a project, and for several projects.
#include <fmt/format.h>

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

  void clone(const std::string& name, const std::string& url) const {
    shell(fmt::format("git clone -q repo {0}; git -C {0} remote set-url origin {1}", name, url));
  }

  Outcome in(const std::string& folder, const std::string& arguments) const {
    return assay(fmt::format("-C {}/checks {} --state \"$PWD/state\"", folder, arguments));
  }
};

TEST_F(OneStateFolder, AJobsRunCanBeReviewedInAnyClone) {
  shell(
      "git clone -q repo job; git clone -q file://$PWD/repo/.git/ mine; git clone -q mine second; "
      "git -C repo worktree add ../tree");
  ASSERT_EQ(in("job", "run").status, 0);
  shell("rm -rf job");
  for (const std::string clone : {"repo", "mine", "second", "tree"})
    EXPECT_THAT(in(clone, "baseline accept --why x").out, HasSubstr("1 saved")) << clone;
}

TEST_F(OneStateFolder, AnOriginIsTheSameByAnyWayOfAccessAndKeepsNoPassword) {
  clone("job", "https://robot:secret@Example.org:8443/team/repo/");
  clone("ssh", "git@example.org:team/repo.git");
  clone("other", "git@example.org:team/other.git");
  ASSERT_EQ(in("job", "run").status, 0);
  EXPECT_EQ(shell("grep -r secret state").status, 1);
  EXPECT_EQ(in("ssh", "baseline accept --why x").status, 0);
  for (const std::string command : {"baseline accept --why x", "run --rejudge"})
    EXPECT_THAT(in("other", command).err, HasSubstr("are of other projects")) << command;
}

TEST_F(OneStateFolder, TwoRepositoriesThatAreCheckedOutAtOnePathStayApart) {
  clone("job", "git@example.org:team/one.git");
  ASSERT_EQ(in("job", "run").status, 0);
  shell("rm -rf job");
  clone("job", "git@example.org:team/two.git");
  EXPECT_THAT(in("job", "baseline accept --why x").err, HasSubstr("are of other projects"));
  EXPECT_THAT(in("job", "history").err, HasSubstr("are of other projects"));
}

TEST_F(OneStateFolder, AProjectKeepsItsOwnStateFolderWhenItMovesAndSharesItWithItsClones) {
  clone("job", "git@example.org:team/one.git");
  clone("mine", "git@example.org:team/one.git");
  ASSERT_EQ(assay("-C job/checks run").status, 0);
  EXPECT_EQ(assay("-C mine/checks baseline accept --why x --state $PWD/job/checks/.assay").status,
            0);
  shell("mv job moved; git -C moved remote set-url origin git@example.org:team/renamed.git");
  EXPECT_EQ(assay("-C moved/checks baseline accept --why x").status, 0);
}

TEST_F(OneStateFolder, AMergedRunBelongsToItsShardsWhereverItIsMerged) {
  shell(
      "echo 'run: echo 1.5 $SIDE' >repo/checks/rules/a.yaml; git -C repo add .;"
      "git -C repo -c user.name=n -c user.email=n@example.org commit -qm second");
  clone("job", "git@example.org:team/one.git");
  clone("mine", "git@example.org:team/one.git");
  clone("other", "git@example.org:team/two.git");
  for (const std::string shard : {"1", "2"})
    in("job", "run --shard " + shard + "/2 --json $PWD/" + shard + ".json");
  EXPECT_EQ(in("other", "merge $PWD/1.json $PWD/2.json").status, 1);
  EXPECT_THAT(in("other", "baseline accept --why x").err, HasSubstr("are of other projects"));
  EXPECT_EQ(in("mine", "run --rejudge --json -").json()["results"].size(), 2);
}

TEST_F(OneStateFolder, RunsThatAreMergedIntoItKeepTheirProjectsApart) {
  shell("mkdir other; cp -r repo/checks other");
  for (const std::string project : {"repo", "other", "repo"}) {
    assay("-C " + project + "/checks run --shard 1/1 --json shard.json");
    EXPECT_EQ(in(project, "merge shard.json").status, 0);
  }
  EXPECT_EQ(in("repo", "history --json -").json()["history"][0]["runs"].size(), 2);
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
