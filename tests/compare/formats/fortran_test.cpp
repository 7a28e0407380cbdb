#include <numeric>

#include "compare/comparing.h"

namespace assay::testing {
namespace {

const Reading kFortran = {.format = Format::kFortran};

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

TEST(FortranFormat, ShortRecordsOfFloatsAreKnownTogether) {
  const auto file = [](auto first) {
    using Float = decltype(first);
    std::vector<float> grid(64);
    std::iota(grid.begin(), grid.end(), 1.0F);
    std::string bytes =
        record_of("Title   ") + record_of(packed(grid)) + record_of(packed<int>({30, 2}));
    for (int i = 0; i < 30; ++i)
      bytes += record_of(packed<Float>({i == 0 ? first : static_cast<Float>(i / 7.0), 3}));
    return bytes;
  };
  const Comparison floats = compared(file(1.0F), file(900.0F), tolerance(1e-3), kFortran);
  EXPECT_FALSE(floats.agree);
  EXPECT_THAT(floats.note, ::testing::HasSubstr("record 4 looks like float32"));
  EXPECT_TRUE(compared(file(0.3), file(0.3 + 1e-15), tolerance(1e-3), kFortran).agree);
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

TEST(FortranFormat, AFileThatIsCutShortIsRefused) {
  const std::string record = record_of(packed<double>({1, 2}));
  EXPECT_THAT(refusal_of(record + record.substr(0, 20), kFortran),
              ::testing::HasSubstr("record 2, at byte 24"));
}

TEST(FortranFormat, NoToleranceCoversWhatIsNoDouble) {
  const std::string values = packed<double>({1, 2, 3, 4, 5, 6, 7, 8, 9});
  const auto count = [](int64_t number) { return packed<int64_t>({number}); };
  std::vector<float> floats(24);
  for (size_t i = 0; i < floats.size(); ++i) floats[i] = 1.5F + static_cast<float>(i);
  std::vector<float> wrong = floats;
  wrong[2] = 77;
  for (const auto& [expected, actual] :
       std::vector<std::pair<std::string, std::string>>{{count(0) + values, count(7) + values},
                                                        {values + count(100), values + count(999)},
                                                        {count(-1), count(-9)},
                                                        {"PASS    ", "FAIL    "},
                                                        {packed(floats), packed(wrong)}}) {
    EXPECT_FALSE(
        compared(record_of(expected), record_of(actual), tolerance(1e-12, 1e-5), kFortran).agree)
        << printable(actual);
  }
}

}  // namespace
}  // namespace assay::testing
