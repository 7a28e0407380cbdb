// Reads and writes JSON text. json_reader.h and json_writing.h help with assay's own files.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/json_fwd.h"

namespace assay {

// The JSON as text that ends with a newline. Bytes that are not UTF-8 become U+FFFD. An indent of
// -1 gives one line.
std::string json_text(const Json& json, int indent = 2);

// Accepts a byte-order mark and UTF-16. `start` is where `bytes` begin, for the Error's FILE:LINE.
Json parse_json(std::string_view bytes, const Location& start);

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json(nullptr);
}

}  // namespace assay
