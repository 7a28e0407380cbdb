#include "base/json.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"

namespace assay {
namespace {

// Copying or comparing a value recurses, so depth is bounded. The parser's own callback could do
// it, but makes reading a list of objects take quadratic time. The parser also takes a NUL for the
// end of the text, and would ignore the rest.
void refuse_depth_and_nul(std::string_view text, Location where) {
  constexpr int kDeepest = 64;
  int depth = 0;
  bool quoted = false;
  bool escaped = false;
  for (const char c : text) {
    if (c == '\0') fail("{}: not valid JSON: it holds a NUL byte", to_string(where));
    where.line += c == '\n';
    if (c == '"' && !escaped) quoted = !quoted;
    escaped = c == '\\' && !escaped;
    if (!quoted) depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    if (depth > kDeepest) fail("{}: nested more than {} levels deep", to_string(where), kDeepest);
  }
}

}  // namespace

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json parse_json(std::string_view bytes, const Location& start) {
  const std::string text = decode_document(bytes);
  Location where = {start.file, std::max(start.line, 1)};
  refuse_depth_and_nul(text, where);
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    if (const auto* syntax = dynamic_cast<const Json::parse_error*>(&error)) {
      const size_t before = std::min(syntax->byte, text.size());
      where.line +=
          static_cast<int>(std::count(text.data(), text.data() + before - (before > 0), '\n'));
      cause.remove_prefix(cause.find(": ") + 2);
    }
    fail("{}: not valid JSON: {}", to_string(where), one_line(cause));
  }
}

}  // namespace assay
