#include "report/markdown/markup.h"

#include <algorithm>

#include "report/field_table.h"
#include "report/wording.h"

namespace assay {
namespace {

// Whether text[i] could begin or end markup where it stands.
bool is_markup(std::string_view text, size_t i) {
  const char c = text[i];
  const std::string_view before = text.substr(0, i), after = text.substr(i + 1);
  if (c == '-' || c == '+' || c == '=') return i == 0;
  if (c == ':') return after.starts_with("//") || (!after.empty() && is_letter(after[0]));
  if (c == '.' || c == ')') {
    const bool numbers_a_list =
        i > 0 && std::ranges::all_of(before, is_digit) && (after.empty() || after[0] == ' ');
    return numbers_a_list || (c == '.' && before.ends_with("www"));
  }
  return contains("\\`*_[]<>|&~#$", text.substr(i, 1));
}

}  // namespace

std::string markdown_inline(std::string_view text) {
  std::string line = printable(trim(text));
  std::ranges::replace_if(line, is_blank, ' ');
  std::string escaped;
  for (size_t i = 0; i < line.size(); ++i) {
    if (is_markup(line, i)) escaped += '\\';
    escaped += line[i];
    // A backslash does not stop "@name" from notifying someone; a word joiner does.
    if (line[i] == '@') escaped += "&#8288;";
  }
  return escaped;
}

std::string markdown_block(std::string_view text, std::string_view language) {
  std::string body = printable(text);
  if (!body.ends_with('\n')) body += '\n';
  size_t longest = 2, run = 0;
  for (const char c : body) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return fmt::format("{0}{1}\n{2}{0}\n", std::string(longest + 1, '`'), language, body);
}

std::string markdown_diff(const Comparison& comparison, size_t most_lines) {
  const DiffWindow window = window_of(comparison, most_lines);
  std::string figures =
      describe_worst(comparison) + join(field_table_lines(comparison, most_lines), "\n");
  if (!figures.empty()) figures = markdown_block(figures, "text");
  if (window.rows.empty()) return figures;
  const size_t width =
      std::to_string(std::ranges::max(window.rows, {}, &DiffRow::line).line).size();
  std::string text = comparison.first ? "@@ " + describe_place(*comparison.first) + " @@\n" : "";
  for (const DiffRow& row : window.rows) {
    text += fmt::format("{} {:>{}}  {}\n", name_of(row.sign), row.line, width, row.text());
    const std::string carets = carets_under(row, window);
    if (!carets.empty()) text += std::string(width + 4, ' ') + carets + "\n";
  }
  if (window.left_out > 0) text += "  …\n";
  return markdown_block(text, "diff") + figures;
}

}  // namespace assay
