#include "bisect/questions/echo.h"

#include <gtest/gtest.h>

namespace assay::bisect {
namespace {

TEST(EchoedToolchain, IsACompilerOrAFlagThatOnlyOneSideHasAndPrints) {
  const Environment gnu = {{"CXX", "/usr/bin/g++-12"}, {"CXXFLAGS", "-O2 -g -D N"}};
  const Environment llvm = {{"CXX", "clang++"}, {"CXXFLAGS", "-O3 -g"}};
  const auto echoes = [&](const char* one, const char* other) {
    return echo_their_toolchains({one, gnu}, {other, llvm});
  };
  EXPECT_TRUE(echoes("CXX: '/usr/bin/g++'", "CXX: 'c++'"));
  EXPECT_TRUE(echoes("version 12.2.0", "version Debian Clang 14.0.6"));
  EXPECT_TRUE(echoes("GCC 12", "unknown"));
  EXPECT_TRUE(echoes("gcc v. 12", "clang v. 14"));
  EXPECT_TRUE(echoes("gcc, OpenMP 201511", "clang, OpenMP 201811"));
  EXPECT_FALSE(echoes("gcc: v = 12", "clang: v = 14"));
  EXPECT_TRUE(echoes("flags -O2", "flags -O3"));
  EXPECT_FALSE(echoes("gcc and clang: sum 1.5", "gcc and clang: sum 2.5"));
  EXPECT_TRUE(echoes("flags -O2 -DN=4", "flags -O3 -DN=5"));
  EXPECT_FALSE(echoes("[-O2] checksum = -56000", "[-O3] checksum = 200000"));
  EXPECT_FALSE(echoes("found -g", "found none"));
  EXPECT_FALSE(echoes("sequence agcct n", "sequence agcat"));
}

}  // namespace
}  // namespace assay::bisect
