// The edits that might add to a YAML file. yaml-cpp does not say where a value ends, so they
// are found from the layout, and only parsing the result can tell which of them is right.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "base/yaml_tree.h"

namespace assay {

struct TextEdit {
  size_t at = 0;
  size_t erased = 0;
  std::string inserted;  // with LF line ends
};

// Both give the most natural first.

// For new `entries` of the mapping whose own key is in that line, or with 0, of the document.
std::vector<TextEdit> edits_adding_entries(std::string_view text, int key_line,
                                           const Json& entries);

// For new `items` of a list. One that is written as its only item becomes a list.
std::vector<TextEdit> edits_adding_items(std::string_view text, const YamlNode::Entry& list,
                                         const Json& items);

}  // namespace assay
