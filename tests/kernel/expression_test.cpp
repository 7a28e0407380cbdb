#include "kernel/definition/expression.h"

#include <gtest/gtest.h>

#include "base/error.h"

namespace assay::kernel {
namespace {

TEST(KernelExpression, FollowsPythonsPrecedence) {
  const std::map<std::string, double> axes = {{"m", 3}, {"head_dim", 4}};
  EXPECT_EQ(evaluate_expression("2*m * head_dim", axes), 24);
  EXPECT_EQ(evaluate_expression("1 + 2 * m ** 2 - 8 / (head_dim - 2) / 2 ", axes), 17);
  for (const char* bad : {"", "m +", "(m", "m m", "2 * k"}) {
    EXPECT_THROW(evaluate_expression(bad, axes), Error) << bad;
  }
}

}  // namespace
}  // namespace assay::kernel
