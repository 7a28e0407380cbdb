#include "compare/steps/mask_mark.h"

#include <fmt/format.h>

#include <array>

#include "base/encoding.h"
#include "base/text.h"

namespace assay {
namespace {

// A surrogate is these two bytes and one more, whose low bits hold the tag.
constexpr std::string_view kSurrogateStart = kReadableMark.substr(0, 2);

std::string readable_tag(char tag) {
  return tag == kMarkTag ? std::string(kReadableMark)
                         : std::string(kSurrogateStart) + static_cast<char>(0x80 | tag);
}

std::string shown_tag(char tag) {
  constexpr std::array kShown = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "‹", ":", "›"};
  return tag == kMarkTag ? std::string(kShownMark) : kShown.at(kRenameTags.find(tag));
}

std::string unescaped(std::string_view stored, std::string (*spell)(char tag)) {
  std::string text;
  for (size_t at = 0; at < stored.size(); ++at) {
    const bool escaped = stored[at] == kEscape && at + 1 < stored.size();
    at += escaped;
    if (escaped && (stored[at] == kMarkTag || is_rename_tag(stored[at]))) {
      text += spell(stored[at]);
    } else if (escaped && stored[at] == kNewlineTag) {
      text += "\\n";
    } else {
      text += stored[at];
    }
  }
  return text;
}

}  // namespace

std::string rename_mark(size_t step, uint64_t number) {
  constexpr std::string_view kSpelling = "0123456789<:>";
  std::string mark;
  for (const char c : fmt::format("<{}:{}>", step, number))
    mark += readable_tag(kRenameTags[kSpelling.find(c)]);
  return mark;
}

ReadableLine::ReadableLine(std::string_view stored) : text_(stored) {
  latin1_ = !is_ascii(stored) && !is_utf8(stored);
  if (!latin1_ && stored.find(kEscape) == std::string_view::npos) return;
  converted_ = unescaped(latin1_ ? latin1_to_utf8(stored) : stored, readable_tag);
  text_ = converted_;
}

std::string ReadableLine::to_stored(std::string_view edited) const {
  std::string stored;
  for (size_t at = 0; at < edited.size(); ++at) {
    if (edited[at] == kReadableMark[0] && edited.substr(at).starts_with(kSurrogateStart) &&
        at + 2 < edited.size()) {
      at += kSurrogateStart.size();
      const auto tag = static_cast<char>(edited[at] & 0x3f);
      stored += {kEscape, tag == 0 ? kMarkTag : tag};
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

std::string shown_line(std::string_view stored) { return printable(unescaped(stored, shown_tag)); }

}  // namespace assay
