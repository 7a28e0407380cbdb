#include "compare/comparing.h"

namespace assay::testing {
namespace {

const Reading kFortran = {.format = Format::kFortran, .dtype = RecordType::kFloat64};

template <class Marker = int32_t>
std::string record_of(const std::string& data) {
  const std::string marker = packed<Marker>({static_cast<Marker>(data.size())});
  return marker + data + marker;
}

TEST(FortranFormat, ByteOrderMarkerWidthAndPiecesDoNotCount) {
  const std::string expected = record_of("") + record_of(packed<double>({1, 2}));
  const std::string one = packed<double>({1});
  const std::string two = packed<double>({2});
  const auto reversed = [](const std::string& bytes) {
    return std::string(bytes.rbegin(), bytes.rend());
  };
  for (const std::string& actual :
       {record_of("") + reversed(record_of(two + one)),
        record_of<int64_t>("") + record_of<int64_t>(one + two),
        record_of("") + packed<int>({-3}) + one.substr(0, 3) + packed<int>({3, 13}) +
            one.substr(3) + two + packed<int>({-13})}) {
    EXPECT_EQ(compared(expected, actual, {}, kFortran).difference, Difference::kNonSemantic)
        << printable(actual);
  }
}

TEST(FortranFormat, RecordsAreFieldsOfTheDeclaredType) {
  const Reading floats = {.format = Format::kFortran, .dtype = RecordType::kFloat32};
  const Comparison result = compared(
      record_of(packed<float>({1})) + record_of(packed<float>({1, 2})),
      record_of(packed<float>({1})) + record_of(packed<float>({1, 3})), tolerance(0.5), floats);
  EXPECT_EQ(std::tuple(result.first->field, result.first->index, result.first->actual),
            std::tuple("2", 1, "3"));
}

TEST(FortranFormat, WithoutATypeOnlyTheSameBytesAgree) {
  const Reading untyped = {.format = Format::kFortran};
  const std::string data = packed<float>({1.5, 2.5});
  EXPECT_TRUE(compared(record_of(data), record_of<int64_t>(data), {}, untyped).agree);
  EXPECT_FALSE(
      compared(record_of(data), record_of(packed<float>({900, 2.5})), tolerance(0, 1e-6), untyped)
          .agree);
  const std::string big_endian_marker("\0\0\0\x08", 4);
  EXPECT_FALSE(
      compared(record_of(data), big_endian_marker + data + big_endian_marker, {}, untyped).agree);
}

TEST(FortranFormat, NoToleranceCoversTheCountsInARecord) {
  const std::string values = packed<double>({1, 2, 3});
  for (const auto& [expected, actual] :
       {std::pair(packed<int>({5}), packed<int>({6})),
        std::pair(packed<int>({5, 5}), packed<int>({6, 5})),
        std::pair(packed<int>({5, 5}) + values, packed<int>({6, 5}) + values)}) {
    EXPECT_FALSE(compared(record_of(expected), record_of(actual), tolerance(1e-9), kFortran).agree);
  }
}

TEST(FortranFormat, NoToleranceCoversATitleOrACountAmongFloats) {
  const Reading floats = {.format = Format::kFortran, .dtype = RecordType::kFloat32};
  const std::string values = packed(std::vector<float>(20, 1.5));
  for (const auto& [expected, actual] : std::vector<std::pair<std::string, std::string>>{
           {"RUN 1: CONVERGED", "RUN 2: CONVERGED"},
           {values + packed<int>({0}), values + packed<int>({7})},
           {packed<int>({-1}) + values, packed<int>({-2}) + values}})
    EXPECT_FALSE(
        compared(record_of(expected), record_of(actual), tolerance(1e-9, 1e-5), floats).agree);
}

TEST(FortranFormat, AFileThatIsCutShortIsRefused) {
  const std::string record = record_of(packed<double>({1, 2}));
  EXPECT_THAT(refusal_of(record + record.substr(0, 20), kFortran),
              ::testing::HasSubstr("record 2, at byte 24"));
}

TEST(FortranFormat, NoToleranceCoversWhatIsNoDouble) {
  const std::string values = packed<double>({1, 2, 3, 4, 5, 6, 7, 8, 9});
  const auto count = [](int64_t number) { return packed<int64_t>({number}); };
  for (const auto& [expected, actual] :
       std::vector<std::pair<std::string, std::string>>{{count(0) + values, count(7) + values},
                                                        {values + count(100), values + count(999)},
                                                        {count(-1), count(-9)},
                                                        {"PASS    ", "FAIL    "}}) {
    EXPECT_FALSE(
        compared(record_of(expected), record_of(actual), tolerance(1e-12, 1e-5), kFortran).agree)
        << printable(actual);
  }
}

TEST(FortranFormat, AWordAmongDoublesDoesNotSetTheSizeForScaled) {
  const auto agree = [](double second) {
    // As a double, this word is about five million.
    return compared(record_of("METADATA" + packed<double>({1, 2, 3})),
                    record_of("METADATA" + packed<double>({1, second, 3})),
                    with_fields({{.name = "*", .scaled = 1e-6}}), kFortran)
        .agree;
  };
  EXPECT_TRUE(agree(2.000002));
  EXPECT_FALSE(agree(3));
}

}  // namespace
}  // namespace assay::testing
