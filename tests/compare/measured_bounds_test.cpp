#include "compare/rounding/measured_bounds.h"

#include "compare/comparing.h"

namespace assay::testing {
namespace {

TEST(MeasuredBounds, ANumberInTheScopeOfAnEntryWidensNoOtherBound) {
  const auto log = [](double result, double scoped) {
    return fmt::format("x {:.15f}\nbegin\nx {:.15f}\nend\n", result, scoped);
  };
  const auto run = [&](double scoped) -> OpenOutput {
    return [text = log(1.5, scoped)] { return std::make_unique<StringSource>(text); };
  };
  const Reading reading;
  const Policy policy = {.kind = PolicyKind::kRounding,
                         .fields = {{.bounds = {.abs = 1}, .scope = {"^begin", "^end"}}}};
  const auto agree = [&](double result, double scoped) {
    MeasuredBounds bounds({.nearest = run(1.5), .up = run(1.5001), .down = run(1.5001)}, reading,
                          policy);
    StringSource expected(log(1.5, 1.5));
    StringSource actual(log(result, scoped));
    return conclude({compare_output("stdout", expected, actual, reading, policy, {}, &bounds)},
                    policy)
        .agree;
  };
  EXPECT_TRUE(agree(1.5, 1.9));
  EXPECT_FALSE(agree(1.5001, 1.5));
}

}  // namespace
}  // namespace assay::testing
