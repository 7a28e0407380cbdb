#include "compare/steps/scan.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>

namespace assay {
namespace {

// The parameter says whether the portable code is used.
class Scan : public ::testing::TestWithParam<bool> {
 protected:
  static constexpr size_t kSize = 200;

  Scan() { use_portable_scans(GetParam()); }
  ~Scan() override { use_portable_scans(false); }
};

TEST_P(Scan, TellsEveryByteValueApartInEveryLane) {
  for (int value = 0; value < 256; ++value) {
    for (size_t at = 1; at + 1 < kSize; at += 7) {
      std::string text(kSize, 'x');
      text[at] = static_cast<char>(value);
      const NewlineScan scan = scan_newlines(text, '\r', '\x1a');
      ASSERT_EQ(scan.newlines, value == '\n');
      ASSERT_EQ(scan.has_either, value == '\r' || value == 0x1a);
      ASSERT_EQ(count_newlines(text), value == '\n');
      ASSERT_EQ(count_words(text), std::isspace(value) ? 2 : 1) << value;
      ASSERT_EQ(common_prefix_size(text, std::string(kSize, 'x')), value == 'x' ? kSize : at);
      ASSERT_EQ(find_ignoring_case(text, "@", NonAscii::kStop),
                value == '@' || value > 127 ? at : kSize);
    }
  }
}

TEST_P(Scan, FindsALiteralAtEveryOffsetInEitherCase) {
  for (size_t at = 0; at + 6 <= kSize; ++at) {
    const std::string text = std::string(kSize, '\xb5').replace(at, 6, "TiMer:");
    ASSERT_EQ(find_ignoring_case(text, "timer:", NonAscii::kSkip), at);
    ASSERT_EQ(
        find_ignoring_case(std::string_view(text).substr(0, at + 5), "timer:", NonAscii::kSkip),
        at + 5);
  }
}

TEST_P(Scan, CountsLinesAndWordsAcrossVectors) {
  std::string text;
  for (size_t lines = 0; lines < kSize; ++lines, text += "ab\n") {
    ASSERT_EQ(count_words(text), lines);
    ASSERT_EQ(offset_after_lines(text + text, lines), text.size());
    ASSERT_EQ(offset_after_lines(text + "x", lines + 1), text.size() + 1);
  }
}

INSTANTIATE_TEST_SUITE_P(BestAndPortable, Scan, ::testing::Bool());

}  // namespace
}  // namespace assay
