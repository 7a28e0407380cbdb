// Reads and writes a JSON object with one long list, an item at a time. As one tree, a list of
// thousands would take many times the memory of its text.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/json.h"

namespace assay {

// Passes each item under the key `list` to `take`, and returns the object with that list empty. The
// value of "format" goes to `check_format` as soon as it is read. Throws a Json::exception if the
// text is not JSON.
Json parse_without_items(std::string_view bytes, const std::string& list,
                         const std::function<void(const Json&)>& check_format,
                         const std::function<void(const Json&)>& take);

// Writes `head`, which must not be empty, on one line. Its last key is `list`, which holds item(0)
// to item(count - 1).
std::string json_with_items(const Json& head, const std::string& list, size_t count,
                            const std::function<Json(size_t)>& item);

}  // namespace assay
