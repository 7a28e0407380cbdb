#include "diff/line_diff.h"

#include <algorithm>
#include <dtl/dtl.hpp>
#include <span>

#include "base/text.h"
#include "diff/device_code.h"

namespace assay::diff {
namespace {

using TextLines = std::vector<std::string>;

TextLines lines_of(const std::optional<Function>& function) {
  if (!function) return {};
  const std::string text = function->cubin ? sass_of(*function).value_or("") : function->text;
  TextLines lines;
  for (const std::string_view line : split_lines(text))
    lines.push_back(replace_all(line, "\t", " "));
  return lines;
}

// One new label renumbers all later ones, which would bury the change.
TextLines without_label_numbers(TextLines lines) {
  for (std::string& line : lines) {
    for (size_t at = line.find(".L"); at != line.npos; at = line.find(".L", at + 2))
      line.erase(at + 2, line.find_first_not_of("0123456789", at + 2) - at - 2);
  }
  return lines;
}

TextLines all_lines_marked(const TextLines& before, const TextLines& after) {
  const TextLines plain_before = without_label_numbers(before);
  const TextLines plain_after = without_label_numbers(after);
  const bool only_labels = plain_before == plain_after;
  dtl::Diff<std::string, TextLines> diff(only_labels ? before : plain_before,
                                         only_labels ? after : plain_after);
  diff.compose();
  TextLines lines;
  auto old_line = before.begin();
  auto new_line = after.begin();
  for (const auto& [text, edit] : diff.getSes().getSequence()) {
    if (edit.type == dtl::SES_DELETE) {
      lines.push_back("-" + *old_line);
    } else {
      lines.push_back((edit.type == dtl::SES_ADD ? "+" : " ") + *new_line++);
    }
    if (edit.type != dtl::SES_ADD) ++old_line;
  }
  // Within each stretch of changes, what goes stands before what comes.
  for (auto start = lines.begin(); start != lines.end();) {
    const auto end = std::find_if(start + 1, lines.end(),
                                  [](const std::string& line) { return line[0] == ' '; });
    std::stable_partition(start, end, [](const std::string& line) { return line[0] != '+'; });
    start = end;
  }
  return lines;
}

}  // namespace

std::vector<std::string> line_diff(const FunctionChange& change) {
  constexpr size_t kContext = 3;
  const TextLines before = lines_of(change.reference);
  const TextLines after = lines_of(change.candidate);
  if (before.empty() && after.empty())
    return {" The kernel was compared by its bytes. To see its SASS, put cuobjdump on the PATH."};
  if (before == after)
    return {" The instructions are the same. Their scheduling or the kernel's constants differ."};

  const TextLines all = all_lines_marked(before, after);
  TextLines shown;
  for (size_t i = 0; i < all.size(); ++i) {
    const auto near = std::span(all).subspan(i - std::min(i, kContext));
    if (std::ranges::any_of(near.first(std::min(near.size(), std::min(i, kContext) + kContext + 1)),
                            [](const std::string& line) { return line[0] != ' '; })) {
      shown.push_back(printable(readable(all[i])));
    } else if (shown.empty() || shown.back() != "...") {
      shown.emplace_back("...");
    }
  }
  return shown;
}

}  // namespace assay::diff
