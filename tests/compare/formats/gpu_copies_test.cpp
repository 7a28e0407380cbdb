#include "compare/comparing.h"

namespace assay::testing {
namespace {

const Reading kFloatCopies = {.format = Format::kGpuCopies, .dtype = RecordType::kFloat32};

std::string copy_of(const std::string& data) { return packed<uint64_t>({data.size()}) + data; }

TEST(GpuCopiesFormat, EachCopyIsAFieldOfTheDeclaredElements) {
  const std::string flag = copy_of("y");
  const std::string expected = flag + copy_of(packed<float>({1, 2}));
  const std::string actual = flag + copy_of(packed<float>({1, 2.5}));
  EXPECT_TRUE(compared(expected, actual, tolerance(0.6), kFloatCopies).agree);
  const Comparison result = compared(expected, actual, tolerance(0.1), kFloatCopies);
  EXPECT_EQ(std::tuple(result.first->field, result.first->index, result.first->actual),
            std::tuple("2", 1, "2.5"));
}

TEST(GpuCopiesFormat, NoToleranceReachesWhatIsNoFloat) {
  const std::string one = copy_of(packed<float>({1}));
  const std::tuple<std::string, std::string, Reading> rows[] = {
      {one, copy_of(packed<float>({1.5})), {.format = Format::kGpuCopies}},
      {one + copy_of("y"), one + copy_of("n"), kFloatCopies},
      {one + copy_of(packed<int>({7, 8})), one + copy_of(packed<int>({7, 9})), kFloatCopies}};
  for (const auto& [expected, actual, reading] : rows)
    EXPECT_FALSE(compared(expected, actual, tolerance(10), reading).agree) << printable(actual);
}

TEST(GpuCopiesFormat, TheSameBytesInOtherCopiesDiffer) {
  const std::string one = packed<float>({1});
  for (const std::string& actual : {copy_of(one + one), copy_of(one)}) {
    EXPECT_EQ(compared(copy_of(one) + copy_of(one), actual, {}, kFloatCopies).difference,
              Difference::kStructure);
  }
}

TEST(GpuCopiesFormat, ACopyCanBeDropped) {
  Reading reading = kFloatCopies;
  reading.steps = {{StepKind::kDropField, "1"}};
  const auto copies = [](float clock, float result) {
    return copy_of(packed<float>({clock})) + copy_of(packed<float>({result}));
  };
  EXPECT_TRUE(compared(copies(1, 5), copies(2, 5), {}, reading).agree);
  EXPECT_FALSE(compared(copies(1, 5), copies(2, 6), {}, reading).agree);
}

TEST(GpuCopiesFormat, AFileThatIsCutShortIsRefused) {
  const std::string whole = copy_of(packed<float>({1, 2}));
  for (const std::string& cut : {whole.substr(0, 3), whole.substr(0, 12), std::string(9, '\xff')})
    EXPECT_THROW(compared(cut, cut, {}, kFloatCopies), BadOutput) << printable(cut);
}

}  // namespace
}  // namespace assay::testing
