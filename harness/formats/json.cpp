#include "formats/json.h"

#include <algorithm>

#include "model/encoding.h"
#include "model/text.h"

namespace assay {

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json parse_json(std::string_view bytes, const Location& start) {
  // Copying or comparing a value recurses, so depth is bounded here.
  constexpr int kDeepest = 64;
  const std::string text = decode_document(bytes);
  Location where = {start.file, std::max(start.line, 1)};
  const auto bound_depth = [&](int depth, Json::parse_event_t, const Json&) {
    if (depth > kDeepest) fail("{}: nested more than {} levels deep", to_string(where), kDeepest);
    return true;
  };
  try {
    return Json::parse(text, bound_depth);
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
