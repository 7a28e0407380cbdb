// Each project in tests/data/format-N was written by a release, and must never be changed: format-1
// by 0.1.0, format-2 by 0.2.0, and format-3 by 0.3.0.
#include "support/sandbox.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class StoredFormats : public Sandbox {
 protected:
  void copy_project(const std::string& name) const {
    std::filesystem::copy(source_folder() / "tests/data" / name, root(),
                          std::filesystem::copy_options::recursive);
  }
};

TEST_F(StoredFormats, WhatFormatOneStoredStillOpens) {
  copy_project("format-1");
  EXPECT_EQ(assay("baseline verify --json -").json()["checked"], 2);
  EXPECT_EQ(assay("baseline log --json -").json()["decisions"][0]["rejected"], "a wider tolerance");
  EXPECT_EQ(assay("report --state state --json -").json()["summary"]["baseline-drift"], 1);
  EXPECT_EQ(assay("history small --state state --json -").json()["history"][0]["runs"].size(), 2);
  EXPECT_EQ(assay("run --rejudge --state state --json -").json()["summary"]["pass"], 1);
  EXPECT_EQ(assay("merge shard.json --json -").json()["summary"]["pass"], 2);
  EXPECT_EQ(assay("run --json -").json()["summary"]["pass"], 2);
}

// Its stored runs have the reference under other rounding directions.
TEST_F(StoredFormats, WhatFormatTwoStoredStillOpens) {
  copy_project("format-2");
  EXPECT_EQ(assay("baseline verify --json -").json()["checked"], 1);
  EXPECT_EQ(assay("report --state state --json -").json()["summary"]["pass"], 1);
  EXPECT_EQ(assay("history sum --state state --json -").json()["history"][0]["runs"].size(), 2);
  const auto rejudged = assay("run --rejudge --state state --json -").json()["results"][0];
  EXPECT_EQ(rejudged["verdict"], "pass");
  EXPECT_EQ(rejudged["current"]["rounding"]["measured"], true);
}

TEST_F(StoredFormats, WhatFormatThreeStoredStillOpens) {
  copy_project("format-3");
  EXPECT_EQ(assay("baseline verify --json -").json()["checked"], 1);
  EXPECT_EQ(assay("baseline log --json -").json()["decisions"][0]["baselines"][0]["golden"][0],
            "benchmarks/gold/right.out");
  EXPECT_THAT(assay("report --state state").out, HasSubstr("cause toolchain"));
  const nlohmann::json runs =
      assay("history timed --state state --json -").json()["history"][0]["runs"];
  ASSERT_EQ(runs.size(), 2);
  EXPECT_EQ(runs[1]["metric"], "memory");
  const nlohmann::json rejudged = assay("run --rejudge --state state --json -").json()["summary"];
  EXPECT_EQ(rejudged["pass"], 2);
  EXPECT_EQ(rejudged["unproven"], 1);
  EXPECT_EQ(rejudged["mismatch"], 1);
  EXPECT_EQ(assay("run --failed --state state --json -").json()["results"].size(), 2);
  EXPECT_EQ(assay("merge shard-1.json shard-2.json --json -").json()["summary"]["unproven"], 2);
}

TEST_F(StoredFormats, ACampaignKnowsTheFindingsOfFormatThree) {
  copy_project("format-3");
  const nlohmann::json findings =
      assay("fuzz seeds --seed 2 --count 1 --json -").json()["findings"];
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0]["new"], false);
}

}  // namespace
}  // namespace assay::testing
