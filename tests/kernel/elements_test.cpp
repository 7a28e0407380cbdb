#include "kernel/judge/elements.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>

namespace assay::kernel {
namespace {

template <class Value>
std::string packed(const std::vector<Value>& values) {
  return {reinterpret_cast<const char*>(values.data()), sizeof(Value) * values.size()};
}

const auto kPoisoned = std::bit_cast<double>(~uint64_t{0});

TEST(KernelElements, FloatsAgreeWithinTheToleranceAndSpecialsOnlyWithThemselves) {
  struct Case {
    double expected;
    double actual;
    bool agree;
  };
  const std::vector<Case> cases = {{4, 5.5, true},
                                   {4, 5.51, false},
                                   {-4, -2.5, true},
                                   {0, -0.0, true},
                                   {1, NAN, false},
                                   {NAN, 1, false},
                                   {NAN, -NAN, true},
                                   {NAN, kPoisoned, false},
                                   {INFINITY, INFINITY, true},
                                   {INFINITY, 1e308, false},
                                   {INFINITY, -INFINITY, false},
                                   {1.7e308, -1.7e308, false}};
  for (const Case& pair : cases) {
    const auto result = compare_elements(Dtype::kFloat64, packed<double>({pair.expected}),
                                         packed<double>({pair.actual}), {0.5, 0.25});
    EXPECT_EQ(!result.first_failing, pair.agree) << pair.expected << " " << pair.actual;
    EXPECT_TRUE(std::isfinite(result.figures.max_abs));
  }
}

TEST(KernelElements, TheMaximaAreOverFinitePairs) {
  const auto result = compare_elements(Dtype::kFloat32, packed<float>({1, 10, 0, 2}),
                                       packed<float>({1, 12, 3, NAN}), {0, 0});
  EXPECT_EQ(result.first_failing, 1);
  EXPECT_EQ(result.figures.failing, 3);
  EXPECT_EQ(result.figures.non_finite, 1);
  EXPECT_EQ(result.figures.max_abs, 3);
  EXPECT_EQ(result.figures.max_rel, 0.2);
}

TEST(KernelElements, IntegersMustBeEqualAtAnySize) {
  const auto result = compare_elements(Dtype::kInt64, packed<int64_t>({5, 1LL << 60}),
                                       packed<int64_t>({5, (1LL << 60) + 1}), {9, 9});
  EXPECT_EQ(result.first_failing, 1);
  EXPECT_EQ(result.figures.max_abs, 1);
}

TEST(KernelElements, TheSmallestFloatsHaveTheirStandardValues) {
  const std::tuple<Dtype, uint8_t, double> cases[] = {
      {Dtype::kFloat8E4m3, 0x7e, 448},      {Dtype::kFloat8E4m3, 0x01, 0x1p-9},
      {Dtype::kFloat8E4m3, 0xb8, -1},       {Dtype::kFloat8E5m2, 0x7b, 57344},
      {Dtype::kFloat8E5m2, 0x7c, INFINITY}, {Dtype::kFloat8E5m2, 0x01, 0x1p-16},
      {Dtype::kFloat4E2m1, 0x07, 6},        {Dtype::kFloat4E2m1, 0x09, -0.5},
      {Dtype::kFloat4E2m1, 0x03, 1.5}};
  for (const auto& [dtype, bits, value] : cases) {
    char element = 0;
    store_element(dtype, value, &element);
    EXPECT_EQ(static_cast<uint8_t>(element), bits) << value;
    EXPECT_EQ(load_element(dtype, &element), value);
  }
  char saturated = 0;
  store_element(Dtype::kFloat8E4m3, 1e9, &saturated);
  EXPECT_EQ(load_element(Dtype::kFloat8E4m3, &saturated), 448);
  EXPECT_EQ(compare_elements(Dtype::kFloat4E2m1, "\x21", "\x31", {}).figures.max_abs, 0.5)
      << "the second value of a byte counts too";
}

TEST(KernelElements, ASurveyFindsWhatMakesAReferenceUseless) {
  const auto zeros_pass = [](const std::vector<double>& values, const Bound& bound) {
    return zeros_agree(Dtype::kFloat64, packed(values), bound);
  };
  EXPECT_TRUE(zeros_pass({0.005, -0.002, -INFINITY}, {0.01, 0.01}));
  EXPECT_TRUE(zeros_pass({1e9}, {0, 1}));
  EXPECT_FALSE(zeros_pass({0.005, 0.5}, {0.01, 0.01}));
  EXPECT_EQ(summarize_elements(Dtype::kFloat64, packed<double>({NAN})).finite, 0);
  EXPECT_EQ(summarize_elements(Dtype::kFloat64, packed<double>({NAN, kPoisoned})).first_unwritten,
            1);
}

TEST(KernelElements, OneBadValueIsFoundInAnyPlaceOfAWholeBlock) {
  for (const Dtype dtype : {Dtype::kFloat32, Dtype::kFloat16, Dtype::kBfloat16}) {
    const size_t size = size_of(dtype);
    std::string expected(600 * size, '\0');
    for (size_t i = 1; i < 600; ++i)
      store_element(dtype, static_cast<double>(i % 7), &expected[i * size]);
    for (const double bad : {7.0, double{NAN}, double{INFINITY}}) {
      for (size_t i = 0; i < 600; i += 37) {
        std::string actual = expected;
        store_element(dtype, bad, &actual[i * size]);
        EXPECT_EQ(compare_elements(dtype, expected, actual, {0, 0.1, 1}).first_failing, i);
        EXPECT_EQ(compare_elements(dtype, actual, expected, {0.01, 0.1}).first_failing, i);
      }
    }
  }
}

TEST(KernelElements, ManySmallErrorsCountTogether) {
  const Bound bound = {.rel = 0.01, .typical = 1, .rms = 0.001};
  const std::string ones = packed(std::vector<float>(1000, 1));
  const auto passes = [&](size_t changed) {
    std::vector<float> values(1000, 1);
    std::fill_n(values.begin(), changed, 1.005F);
    return compare_elements(Dtype::kFloat32, ones, packed(values), bound).agrees(bound);
  };
  EXPECT_TRUE(passes(30));
  EXPECT_FALSE(passes(60));
}

}  // namespace
}  // namespace assay::kernel
