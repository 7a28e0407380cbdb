#include "base/json_guard.h"

#include <algorithm>

#include "base/text.h"

namespace assay {

BadJson::BadJson(const std::string& clause, std::string_view text, size_t offset)
    : Error(clause),
      line_(1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'))) {}

// The parser's own callback could bound the depth, but makes reading a list of objects take
// quadratic time.
void guard_json(std::string_view text, int deepest) {
  if (const size_t nul = text.find('\0'); nul != std::string_view::npos)
    throw BadJson("not valid JSON: it holds a NUL byte", text, nul);
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\';
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == '[' || c == '{') && ++depth > deepest) {
      throw BadJson(fmt::format("nested more than {} levels deep", deepest), text, at);
    }
  }
}

// The library writes "[json.exception.parse_error.101] parse error at line 1, column 2: cause".
void refuse_json(std::string_view text, size_t bytes_read, const std::exception& error) {
  std::string_view cause = error.what();
  cause.remove_prefix(cause.find("] ") + 2);
  if (cause.starts_with("parse error")) cause.remove_prefix(cause.find(": ") + 2);
  const size_t last_read = std::max<size_t>(std::min(bytes_read, text.size()), 1) - 1;
  throw BadJson("not valid JSON: " + one_line(cause), text, last_read);
}

}  // namespace assay
