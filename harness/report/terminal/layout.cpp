#include "report/terminal/layout.h"

namespace assay {

void add_line(std::string& text, size_t indent, std::string_view line) {
  while (line.ends_with(' ')) line.remove_suffix(1);
  text.append(line.empty() ? 0 : indent, ' ').append(line).append("\n");
}

std::string padded(std::string_view text, size_t width) {
  return fmt::format("{:<{}}", text, width);
}

std::string verdict_column(Verdict verdict, int status, const Palette& palette) {
  const std::string word = padded(name_of(verdict), name_of(Verdict::kReferenceFailed).size());
  switch (standing_of(verdict, status)) {
    case Standing::kFailed:
      return palette.bad(word);
    case Standing::kPassed:
      return palette.good(word);
    case Standing::kSkipped:
      return palette.faint(word);
    default:
      return palette.caution(word);
  }
}

std::string paint_change(Change change, std::string_view text, const Palette& palette) {
  if (change == Change::kFaster) return palette.good(text);
  return change == Change::kSlower ? palette.caution(text) : std::string(text);
}

}  // namespace assay
