#include "base/parallel.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/error.h"

namespace assay {
namespace {

TEST(Parallel, RunsEachTaskOnce) {
  std::vector<int> calls(1000);
  parallel_for(calls.size(), 4, [&](size_t index) { ++calls[index]; });
  EXPECT_THAT(calls, ::testing::Each(1));
}

TEST(Parallel, AnExceptionOnAnyThreadReachesTheCaller) {
  const auto task = [](size_t index) {
    if (index == 50) fail("broken");
  };
  EXPECT_THROW(parallel_for(100, 4, task), Error);
}

}  // namespace
}  // namespace assay
