#include <cmath>
#include <random>

#include "compare/comparing.h"
#include "compare/survey.h"

namespace assay::testing {
namespace {

std::string npy_file(const std::string& dtype, const std::string& shape, const std::string& data,
                     const std::string& fortran = "False") {
  const std::string header = fmt::format(
      "{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", dtype, fortran, shape);
  return "\x93NUMPY" + packed<uint16_t>({1, static_cast<uint16_t>(header.size())}) + header + data;
}

const Reading kFloats = {.format = Format::kFloat32};
const Reading kNpy = {.format = Format::kNpy};

TEST(Array, TheFirstWrongElementIsNamedByIndexAtAnyBlockSize) {
  std::vector<float> values(100, 4);
  const std::string expected = packed(values);
  values[30] = 4.25;
  values[77] = 5;
  for (const size_t block : {1, 12, 64, 400, 4096}) {
    const Comparison result =
        compared(expected, packed(values), tolerance(0, 0.1), kFloats, {.block_bytes = block});
    EXPECT_EQ(result.numbers.differing, 2);
    EXPECT_EQ(result.numbers.failing, 1);
    EXPECT_EQ(result.numbers.max_rel, 0.25);
    EXPECT_EQ(result.tokens->expected, 100);
    EXPECT_EQ(result.first->index, 77);
    EXPECT_EQ(result.first->actual, "5");
  }
}

TEST(Array, NanInfinityAndZeroFollowTheRulesOfText) {
  const auto agree = [](float expected, float actual, const Policy& policy) {
    return compared(packed<float>({expected}), packed<float>({actual}), policy, kFloats).agree;
  };
  EXPECT_TRUE(agree(NAN, -NAN, tolerance(0)));
  EXPECT_TRUE(agree(0.0F, -0.0F, tolerance(0)));
  EXPECT_FALSE(agree(0.0F, -0.0F, {}));
  EXPECT_FALSE(agree(1, NAN, tolerance(1e300)));
  EXPECT_FALSE(agree(INFINITY, 1, tolerance(1e300, 1)));
}

TEST(Array, IntegersAreExactUnlessAsked) {
  const int64_t large = int64_t{1} << 62;
  const Reading wide = {.format = Format::kInt64};
  Policy policy = tolerance(1);
  EXPECT_FALSE(
      compared(packed<int64_t>({large}), packed<int64_t>({large + 1}), policy, wide).agree);
  policy.integers = true;
  EXPECT_TRUE(compared(packed<int64_t>({large}), packed<int64_t>({large + 1}), policy, wide).agree);
  EXPECT_FALSE(
      compared(packed<int64_t>({large}), packed<int64_t>({large + 2}), policy, wide).agree);
  EXPECT_TRUE(
      compared(packed<int>({-1}), packed<int>({0}), policy, {.format = Format::kInt32}).agree);
}

TEST(Array, AnotherLengthIsStructureAndAPartOfAnElementIsRefused) {
  EXPECT_EQ(compared(packed<float>({1, 2}), packed<float>({1}), tolerance(9), kFloats).difference,
            Difference::kStructure);
  EXPECT_THROW(compared("12345", "12345", {}, kFloats), BadOutput);
}

TEST(Array, BytesAreNeitherNormalizedNorTolerated) {
  for (const std::string actual : {"1.0\r\n", "1.0", "1.1\n"}) {
    const Comparison result = compared("1.0\n", actual, tolerance(9), {.format = Format::kBytes});
    EXPECT_FALSE(result.agree);
    EXPECT_EQ(result.difference, Difference::kText);
  }
}

TEST(Npy, ReadsEachKindOfElement) {
  const std::vector<std::tuple<std::string, std::string, std::string>> table = {
      {"<f8", packed<double>({0.1}), "0.1"},
      {"<f2", packed<uint16_t>({0xbe00}), "-1.5"},
      {">f4", packed<uint8_t>({0x3f, 0xc0, 0, 0}), "1.5"},
      {"<c8", packed<float>({0, 2}), "0+2j"},
      {"<i2", packed<int16_t>({-3}), "-3"},
      {"<u8", packed<uint64_t>({UINT64_MAX}), "18446744073709551615"},
      {"|b1", "\1", "1"}};
  for (const auto& [dtype, data, shown] : table) {
    const Comparison result = compared(
        npy_file(dtype, "", data), npy_file(dtype, "", std::string(data.size(), '\0')), {}, kNpy);
    EXPECT_EQ(result.first->expected, shown) << dtype;
  }
}

TEST(Npy, AnotherShapeTypeOrderOrLengthIsStructure) {
  const std::string data = packed<float>({1, 2, 3, 4});
  for (const std::string& actual :
       {npy_file("<f4", "4,", data), npy_file("<i4", "2, 2", data),
        npy_file("<f4", "2, 2", data, "True"), npy_file("<f4", "2, 2", data.substr(4))}) {
    const Comparison result = compared(npy_file("<f4", "2, 2", data), actual, tolerance(9), kNpy);
    EXPECT_FALSE(result.agree);
    EXPECT_EQ(result.difference, Difference::kStructure);
  }
}

TEST(Npy, HowTheHeaderIsWrittenIsNotSemantic) {
  const std::string expected = npy_file("|u1", "1,", "x");
  const std::string actual = npy_file("|u1", "1L, ", "x");
  EXPECT_TRUE(compared(expected, actual, {}, kNpy).agree);
  EXPECT_FALSE(compared(expected, actual, {.kind = PolicyKind::kExact}, kNpy).agree);
}

TEST(Npy, ADamagedFileIsRefusedEvenAgainstItself) {
  const std::string many_dimensions = replace_all(std::string(65, 'x'), "x", "1,");
  for (const std::string& file :
       {std::string(), std::string("not an npy file"), npy_file("<f4", "1,", "").substr(0, 20),
        npy_file("<f4", "2,", "1234"), npy_file("<U4", "1,", "1234"), npy_file("<f3", "1,", "123"),
        npy_file("<f0", "1,", ""), npy_file("|u1", "4294967296, 4294967296", ""),
        npy_file("|u1", many_dimensions, "x")}) {
    EXPECT_THROW(compared(file, file, {}, kNpy), BadOutput) << printable(file);
  }
}

TEST(Array, ASurveyCountsElementsAndFindsNan) {
  StringSource source(npy_file("<f4", "3,", packed<float>({1, 2, NAN})));
  const Survey survey = survey_output(source, kNpy, 1);
  EXPECT_EQ(survey.numbers, 3);
  EXPECT_EQ(survey.nan, "element 2");
}

TEST(Array, IntegersReadAsFloatsNeverAgreeUnderATolerance) {
  const Comparison result = compared(packed<int>({0, 0, 0, 1, 2}), packed<int>({0, 0, 0, 1, 900}),
                                     tolerance(1e-9), kFloats);
  EXPECT_FALSE(result.agree);
  EXPECT_THAT(result.note, ::testing::HasSubstr("denormal"));
  EXPECT_TRUE(
      compared(packed<float>({1, 2, 1e-40F}), packed<float>({1, 2, 0}), tolerance(1e-9), kFloats)
          .agree);
}

TEST(Array, FortranRecordsReadAsFloatsNeverAgreeUnderATolerance) {
  for (const uint32_t marker : {16U, 16U << 24}) {
    const auto record = [&](float last) {
      return packed<uint32_t>({marker}) + packed<float>({1, 2, 3, last}) +
             packed<uint32_t>({marker});
    };
    for (const size_t block : {1, 8, 4096}) {
      const Comparison result = compared(record(4) + record(4), record(4) + record(4.5),
                                         tolerance(1), kFloats, {.block_bytes = block});
      EXPECT_FALSE(result.agree);
      EXPECT_THAT(result.note, ::testing::HasSubstr("fortran"));
    }
  }
}

TEST(Npy, IsRecognizedAndItsByteOrderDoesNotCount) {
  const std::string little = npy_file("<i2", "1,", packed<uint8_t>({1, 0}));
  EXPECT_EQ(compared(little, npy_file(">i2", "1,", packed<uint8_t>({0, 1}))).difference,
            Difference::kNonSemantic);
  EXPECT_THAT(compared(little, "1\n").note, ::testing::HasSubstr("npy and the actual side text"));
}

TEST(Npy, ComplexNumbersAreComparedByTheirModulus) {
  const auto agree = [](double real, double imaginary) {
    return compared(npy_file("<c16", "1,", packed<double>({3, 1e-20})),
                    npy_file("<c16", "1,", packed<double>({real, imaginary})), tolerance(0, 0.1))
        .agree;
  };
  EXPECT_TRUE(agree(3, -1e-9));
  EXPECT_TRUE(agree(3.2, 0.2));
  EXPECT_FALSE(agree(3.25, 0.25));
  EXPECT_FALSE(agree(3, NAN));
}

TEST(Npy, AnIndexIsInRowMajorOrderAlsoInAFortranArray) {
  const Comparison result =
      compared(npy_file("<f4", "2, 3", packed<float>({0, 0, 0, 0, 0, 0}), "True"),
               npy_file("<f4", "2, 3", packed<float>({0, 1, 0, 0, 0, 0}), "True"));
  EXPECT_EQ(result.first->index, 3);
}

// A block that is no multiple of the vector code's stretch is compared element by element.
template <class Float>
void expect_same_figures_at_any_speed(Format format, Float wrong) {
  std::mt19937 random(1);
  std::vector<Float> expected(60'000);
  std::vector<Float> actual;
  for (Float& value : expected) {
    const auto uniform = [&] { return std::uniform_real_distribution<>(-1, 1)(random); };
    value = random() % 100 == 0 ? 0 : static_cast<Float>(1000 * uniform());
    actual.push_back(static_cast<Float>(value + (random() % 4 == 0 ? 0 : 1e-3 * uniform())));
  }
  actual[45'000] += wrong;
  const auto figures = [&](const Tuning& tuning) {
    const Comparison c =
        compared(packed(expected), packed(actual), tolerance(2e-3, 1e-6), {format}, tuning);
    const NumberFigures& n = c.numbers;
    return std::tuple(c.agree, n.differing, n.failing, n.unequal, n.zero_expected, n.max_abs,
                      n.max_rel, n.largest, n.at_max_rel, c.worst->index, c.first->index,
                      c.profile.worst, c.profile.decades);
  };
  EXPECT_EQ(figures({.threads = 3, .block_bytes = 16'384}), figures({.block_bytes = 4000}));
  EXPECT_EQ(std::get<0>(figures({})), wrong == 0);
}

TEST(Array, TheVectorCodeGivesTheSameFigures) {
  expect_same_figures_at_any_speed<double>(Format::kFloat64, 0);
  expect_same_figures_at_any_speed<double>(Format::kFloat64, NAN);
  expect_same_figures_at_any_speed<float>(Format::kFloat32, 0);
  expect_same_figures_at_any_speed<float>(Format::kFloat32, 0.01F);
}

TEST(Npy, AnotherDtypeIsComparedAsBytesUnlessTheFormatIsAskedFor) {
  const std::string words = npy_file("|S3", "2,", "1.02.0");
  EXPECT_TRUE(compared(words, words).agree);
  const Comparison result = compared(words, npy_file("|S3", "2,", "1.02.1"), tolerance(9));
  EXPECT_FALSE(result.agree);
  EXPECT_THAT(result.note, ::testing::HasSubstr("no tolerance applies"));
  EXPECT_FALSE(compared(words, npy_file("|S2", "3,", "1.02.0")).agree);
  EXPECT_FALSE(compared(words, words + "\n").agree);
  EXPECT_THROW(compared(words, words, {}, kNpy), BadOutput);
}

TEST(Npy, EachArrayThatWasSavedToOneFileIsAField) {
  const std::string first = npy_file("<i4", "2,", packed<int>({1, 2})) + npy_file("<f8", "0,", "");
  const auto file = [&](double last) {
    return first + npy_file("<f8", "1,", packed<double>({last}));
  };
  EXPECT_TRUE(compared(file(1), file(1.05), tolerance(0.1)).agree);
  EXPECT_EQ(compared(file(1), file(1.5), tolerance(0.1)).first->field, "3");
  EXPECT_EQ(compared(file(1), first).difference, Difference::kStructure);
  EXPECT_EQ(compared(file(1), file(1) + "12345678").difference, Difference::kStructure);
  EXPECT_THROW(compared(file(1) + "1", file(1) + "2"), BadOutput);
}

}  // namespace
}  // namespace assay::testing
