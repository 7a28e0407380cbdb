#include "compare/steps/mask_mark.h"

#include "base/encoding.h"
#include "base/text.h"

namespace assay {
namespace {

std::string unescaped(std::string_view stored, std::string_view mark) {
  std::string text;
  for (size_t at = 0; at < stored.size(); ++at) {
    const bool escaped = stored[at] == kEscape && at + 1 < stored.size();
    at += escaped;
    if (escaped && stored[at] == kMarkTag) {
      text += mark;
    } else if (escaped && stored[at] == kNewlineTag) {
      text += "\\n";
    } else {
      text += stored[at];
    }
  }
  return text;
}

}  // namespace

ReadableLine::ReadableLine(std::string_view stored) : text_(stored) {
  latin1_ = !is_ascii(stored) && !is_utf8(stored);
  if (!latin1_ && stored.find(kEscape) == std::string_view::npos) return;
  converted_ = unescaped(latin1_ ? latin1_to_utf8(stored) : stored, kReadableMark);
  text_ = converted_;
}

std::string ReadableLine::to_stored(std::string_view edited) const {
  std::string stored;
  for (size_t at = 0; at < edited.size(); ++at) {
    if (edited[at] == kReadableMark[0] && edited.substr(at).starts_with(kReadableMark)) {
      stored += {kEscape, kMarkTag};
      at += kReadableMark.size() - 1;
    } else if (edited[at] == kEscape) {
      stored += {kEscape, kEscape};
    } else if (latin1_ && (edited[at] & 0x80) != 0 && at + 1 < edited.size()) {
      stored += static_cast<char>((edited[at] & 0x03) << 6 | (edited[at + 1] & 0x3f));
      ++at;
    } else {
      stored += edited[at];
    }
  }
  return stored;
}

std::string stored_line_of(std::string_view text) {
  std::string stored;
  for (const char c : text) {
    if (c == kEscape || c == '\n') stored += kEscape;
    stored += c == '\n' ? kNewlineTag : c;
  }
  return stored;
}

std::string shown_line(std::string_view stored) { return printable(unescaped(stored, kShownMark)); }

}  // namespace assay
