#include "bisect/questions/launch_log.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bisect/probe/prober.h"

namespace assay::bisect {
namespace {

// Buffer 1 is an input, 2 is written by the second kernel, and 3 by the first.
std::vector<Launch> launches(const char* input, const char* result, const char* noise,
                             const char* end = "done") {
  return read_launches(fmt::format(
      "start\nbuffer 1 8 {}\nbuffer 2 16 0\nbuffer 3 8 0\nlaunch a\nbuffer 3 8 {}\ndone\n"
      "launch _Z1bi\nbuffer 2 16 {}\n{}\n",
      input, noise, result, end));
}

// Any difference counts, but for a buffer that hashes to "near".
std::optional<WrongBuffer> first_not_near(std::span<const DifferingBuffer> buffers) {
  for (const DifferingBuffer& buffer : buffers) {
    if (buffer.candidate.hash != "near") return WrongBuffer{buffer};
  }
  return std::nullopt;
}

LaunchAnswer answer_for(const std::vector<Launch>& candidate) {
  return first_difference(launches("i", "r", "n"), launches("i", "r", "n"), candidate,
                          first_not_near);
}

std::string reason_for(const std::vector<Launch>& candidate) {
  try {
    return answer_for(candidate).kernel;
  } catch (const Unanswered& unanswered) {
    return unanswered.what();
  }
}

TEST(LaunchLog, ABufferThatDiffersByItselfIsSetAside) {
  EXPECT_EQ(first_difference(launches("i", "r", "1"), launches("i", "r", "2"),
                             launches("i", "wrong", "3"), first_not_near),
            (LaunchAnswer{2, 2, "b(int)", 2, 16, {3}}));
}

TEST(LaunchLog, WhatIsToleratedIsPassedOver) {
  const LaunchAnswer answer = answer_for(launches("near", "wrong", "near"));
  EXPECT_EQ(std::tuple(answer.index, answer.buffer, answer.after_tolerated),
            std::tuple(2, 2, true));
  EXPECT_EQ(reason_for(launches("i", "near", "near")),
            "device memory is within the tolerance after all 2 launches");
}

TEST(LaunchLog, AKernelThatFailsIsTheAnswer) {
  EXPECT_EQ(reason_for(launches("i", "r", "n", "fault")), "b(int)");
}

TEST(LaunchLog, NoKernelIsBlamedForWhatTheHostDid) {
  EXPECT_THAT(reason_for(launches("other", "wrong", "n")),
              ::testing::HasSubstr("buffer 1 already differs before launch 1"));
  EXPECT_THAT(reason_for(launches("i", "r", "n")), ::testing::HasSubstr("agrees after all 2"));
  EXPECT_THAT(reason_for({}), ::testing::HasSubstr("part ways"));
  EXPECT_THROW(read_launches("start\nproblem no CUPTI\n"), Unanswered);
}

}  // namespace
}  // namespace assay::bisect
