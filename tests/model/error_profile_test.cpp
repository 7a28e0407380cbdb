#include <gtest/gtest.h>

#include <cmath>

#include "model/comparison.h"

namespace assay {
namespace {

TEST(ErrorProfile, EachDecadeStartsAtItsPowerOfTen) {
  for (size_t decade = 1; decade < ErrorProfile::kDecades; ++decade) {
    const double start =
        std::stod(fmt::format("1e{}", ErrorProfile::kLowestDecade + static_cast<int>(decade)));
    ErrorProfile profile;
    profile.add(0, start);
    profile.add(0, std::nextafter(start, 0));
    EXPECT_EQ(profile.decades[decade], 1) << start;
    EXPECT_EQ(profile.decades[decade - 1], 1) << start;
  }
}

TEST(ErrorProfile, MergingPartsOfDifferentWidthsKeepsEachErrorInPlace) {
  ErrorProfile early = {.length = 10};
  ErrorProfile late = {.length = 1024};
  early.add(9, 0.5);
  late.add(500, 0.25);
  early.merge(late);
  EXPECT_EQ(early.bucket_width, 16);
  EXPECT_EQ(early.worst[0], 0.5);
  EXPECT_EQ(early.worst[31], 0.25);
}

}  // namespace
}  // namespace assay
