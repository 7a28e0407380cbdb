#include "report/markdown/markdown.h"

#include <gmock/gmock.h>

#include "report/markdown/markup.h"
#include "support/sample_report.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

TEST(MarkdownText, InlineTextCannotBecomeMarkup) {
  const std::pair<const char*, const char*> cases[] = {
      {"b+tree is 1.5 (fast-math)", "b+tree is 1.5 (fast-math)"},
      {"a|b\nc", R"(a\|b c)"},
      {"<b>*x*</b> `y` [z](u) &lt;", R"(\<b\>\*x\*\</b\> \`y\` \[z\](u) \&lt;)"},
      {"- item", R"(\- item)"},
      {"12. item", R"(12\. item)"},
      {"http://x www.y @me #1", R"(http\://x www\.y @&#8288;me \#1)"},
      {"\x1b", R"(\\x1b)"},
  };
  for (const auto& [text, markdown] : cases) EXPECT_EQ(markdown_inline(text), markdown);
}

TEST(MarkdownText, AFenceOutlastsAnyBackticksInside) {
  EXPECT_EQ(markdown_block("a", "sh"), "```sh\na\n```\n");
  EXPECT_EQ(markdown_block("````\n", ""), "`````\n````\n`````\n");
}

TEST(MarkdownText, ADiffHasLineNumbersAndCarets) {
  EXPECT_EQ(markdown_diff(sample_difference(), 2),
            "```diff\n@@ stdout:3 @@\n- 3  0 323.833\n+ 3  0 323.829\n       ^^^^^^^\n  …\n```\n");
  EXPECT_EQ(markdown_diff(Comparison()), "");
}

TEST(Markdown, BeginsWithTheGroupsAndWhatIsNew) {
  const Report report = sample_report();
  const std::string text = render_markdown(report, sample_history(report));
  const std::string top = text.substr(0, text.find("<details>"));
  EXPECT_LT(top.find("| 1 | **mismatch** | numbers differ in 'stdout' | nn"),
            top.find("### Newly"));
  EXPECT_THAT(top,
              HasSubstr("### Newly failing (1)\n\n- **nn \\[fast-math\\]**: pass -\\> mismatch"));
  EXPECT_THAT(top, HasSubstr("### Fixed (1)\n\n- **bfs"));
  EXPECT_THAT(top, HasSubstr("### Newly slower (1)\n\n- **srad"));
}

TEST(Markdown, MarkupThatAProgramPrintedIsEscapedOrFenced) {
  const std::string text = render_markdown(report_saying(kHostileText), {});
  bool fenced = false;
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with("````")) fenced = !fenced;
    EXPECT_TRUE(fenced || !contains(replace_all(line, "\\<", ""), "<blink")) << line;
  }
  EXPECT_FALSE(fenced);
}

TEST(Markdown, FitsInACommentWhenEverySectionOverflows) {
  Report report = sample_report();
  report.results.push_back(report_saying(std::string(1000, '*')).results[0]);
  const std::vector<Result> results = report.results;
  for (int copy = 0; copy < 150; ++copy) {
    for (Result result : results) {
      result.mode += std::to_string(copy);
      report.results.push_back(std::move(result));
    }
    report.candidates.push_back(std::string(100, 'c') + std::to_string(copy));
  }
  const std::string text = render_markdown(report, sample_history(report));
  EXPECT_LT(text.size(), 60'000);
  for (const char* part :
       {"… and ", "### Pins", "### Tolerances", "### Skipped", "</details>", "assay report r12"}) {
    EXPECT_TRUE(contains(text, part)) << part;
  }
}

}  // namespace
}  // namespace assay::testing
