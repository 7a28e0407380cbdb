// What the writers of assay's own JSON share.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/json.h"

namespace assay {

// JSON has no infinity, and a figure that overflowed must still be readable as a number.
inline double json_figure(double value) {
  return std::isnan(value) ? 0 : std::clamp(value, 0.0, std::numeric_limits<double>::max());
}

inline Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

// Leaves out an empty string or list, zero, false and null.
inline void put_unless_empty(Json& object, const char* key, Json value) {
  const bool blank = value.is_string() && value.get_ref<const std::string&>().empty();
  if (!blank && !value.empty() && value != 0 && value != false) object[key] = std::move(value);
}

template <class Values, class Write>
Json json_list(const Values& values, Write write) {
  Json list = Json::array();
  for (const auto& value : values) list.push_back(write(value));
  return list;
}

}  // namespace assay
