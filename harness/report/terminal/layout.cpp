#include "report/terminal/layout.h"

namespace assay {

void add_line(std::string& text, size_t indent, std::string_view line) {
  while (line.ends_with(' ')) line.remove_suffix(1);
  text.append(line.empty() ? 0 : indent, ' ').append(line).append("\n");
}

std::string padded(std::string_view text, size_t width) {
  return fmt::format("{:<{}}", text, width);
}

std::string paint_grade(Grade grade, std::string_view text, const Palette& palette) {
  switch (grade) {
    case Grade::kFailed:
    case Grade::kUnjudged:
      return palette.bad(text);
    case Grade::kPassed:
      return palette.good(text);
    case Grade::kSkipped:
      return palette.faint(text);
    case Grade::kDrifted:
    case Grade::kExcused:
      break;
  }
  return palette.caution(text);
}

std::string verdict_column(std::string_view word, Grade grade, const Palette& palette) {
  return paint_grade(grade, padded(word, name_of(Verdict::kReferenceFailed).size()), palette);
}

std::string paint_change(Change change, std::string_view text, const Palette& palette) {
  if (change == Change::kFaster) return palette.good(text);
  return change == Change::kSlower ? palette.caution(text) : std::string(text);
}

}  // namespace assay
