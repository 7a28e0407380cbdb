#include "model/marked_text.h"

#include <algorithm>

namespace assay {

std::vector<TextPiece> pieces_of(const DiffLine& line) {
  std::vector<TextPiece> pieces;
  size_t done = 0;
  const auto take_until = [&](size_t end, bool marked) {
    end = std::min(end, line.text.size());
    if (end <= done) return;
    pieces.push_back({replace_all(printable(Span{done, end}.of(line.text)), "\n", "\\n"), marked});
    done = end;
  };
  for (const Span& mark : line.marks) {
    take_until(mark.begin, false);
    take_until(mark.end, true);
  }
  take_until(line.text.size(), false);
  return pieces;
}

}  // namespace assay
