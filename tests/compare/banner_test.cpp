#include "compare/banner.h"

#include <gtest/gtest.h>

namespace assay {
namespace {

TEST(Banner, ItsResultsAreTheNumbersThatNothingExplains) {
  const std::pair<std::string_view, std::string_view> rows[] = {
      {"gcc 12.2 20220819 -j 4: sum 17", "17"},
      {"Compiler ver = 12", ""},
      {"OpenMP version : 201511", ""},
      {"Intel(R) Fortran Version 19.1.3.304 Build 20200925", ""},
      {"g++ (Debian 12.2.0-14) 12.2", ""},
      {"flags -O2 -DN=4 -DEPS=1.0e-9 -D N", ""},
      {"gcc 12.2 gave 5", "5"},
      {"gcc 12.2.0 4711", "4711"},
      {"gcc 0.834512", "0.834512"},
      {"-O2 56000", "56000"},
      {"[-O2] checksum=-56000", "-56000"},
      {"clang: vertices 12", "12"},
      {"42 gcc", "42"},
  };
  for (const auto& [line, expected] : rows) {
    std::vector<std::string> results;
    for (const Span& span : results_in_banner(line)) results.emplace_back(span.of(line));
    EXPECT_EQ(join(results, " "), expected) << line;
  }
}

TEST(Banner, APartHoldsOnlyTheResultsWithinIt) {
  const std::string_view line = "Score 16200.89 / gcc 12";
  EXPECT_FALSE(holds_result(line, {line.find("gcc"), line.size()}));
  EXPECT_TRUE(holds_result(line, {0, line.size()}));
}

}  // namespace
}  // namespace assay
