#include "base/json.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/json_guard.h"

namespace assay {
namespace {

Json parse_guarded(std::string_view text) {
  constexpr int kDeepest = 64;
  guard_json(text, kDeepest);
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    refuse_json(text, error.byte, error);
  } catch (const Json::exception& error) {
    refuse_json(text, 0, error);
  }
}

}  // namespace

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json parse_json(std::string_view bytes, const Location& start) {
  try {
    return parse_guarded(decode_document(bytes));
  } catch (const BadJson& bad) {
    const Location where = {start.file, std::max(start.line, 1) + bad.line() - 1};
    fail("{}: {}", to_string(where), bad.what());
  }
}

}  // namespace assay
