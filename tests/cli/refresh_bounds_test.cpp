// A review and a diff of baselines go by the bounds that the rule has.
#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class RefreshBounds : public Results {};

TEST_F(RefreshBounds, NoiseAboutZeroIsNotTheWorstChangeAndAScaledFieldStaysScaled) {
  rule(
      "run: cp $ASSAY_PROJECT/table out.csv\noutputs: [{file: out.csv, format: csv}]\n"
      "current: {policy: tolerance, fields: [{name: v, scaled: 1e-9}], why: noise about zero}\n");
  write("table", "t,v\n0.5,2.9e-53\n1.5,2.0\n2.5,1e-3\n");
  save_baselines();
  shell("git init -q; git add -A; git -c user.name=a -c user.email=a@b commit -qm first");
  write("table", "t,v\n0.5,-6.3e-50\n1.5,2.000034\n2.5,1.001e-3\n");
  const std::string review = shell("assay run >&2; assay baseline review").out;
  EXPECT_THAT(review, HasSubstr("{name: v, scaled: 1.8e-05}"));
  assay("baseline accept --why second");
  const auto diff = assay("baseline diff HEAD --json -").json()["baselines"][0]["comparison"];
  EXPECT_THAT(diff["worst"].dump(), HasSubstr("2.000034")) << diff;
}

}  // namespace
}  // namespace assay::testing
